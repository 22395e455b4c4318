import os

import numpy as np
import pytest

import swimlib as sl

os.environ["CHECK_PROSE"] = "1"  # nbval's kernels inherit it, and so run the notebooks' assertions


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep on one of xdist's workers the tests that share a kernel, a page or a built course."""
    for item in items:
        if "course" in getattr(item, "fixturenames", ()):
            group = "course"
        elif item.path.name == "test_every_page.py":
            group = item.callspec.params["name"]
        else:
            group = item.path.parent.name + "-" + item.path.name
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(autouse=True, scope="session")
def names_that_examples_assume(doctest_namespace):
    doctest_namespace.update(np=np, sl=sl)
