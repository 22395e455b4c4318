"""Worksheets, and the plans that use them."""

import re

import nbformat
import pytest

from publish import ROOT
from publish.course import notebooks

CHAPTERS = sorted((ROOT / "chapters").glob("*.ipynb"))


def code(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize(
    "path", [path for path in CHAPTERS if path.name[0].isdigit()], ids=lambda path: path.stem
)
def test_a_worksheet_has_every_check_and_no_solution_and_runs(path):
    chapter = notebooks.read(path)
    sheet = notebooks.worksheet(notebooks.read(path))
    nbformat.validate(sheet)
    exercises = [c.source for c in chapter.cells if "exercise" in notebooks.tags(c)]
    assert [source for source in code(sheet) if source in exercises] == exercises != []
    assert not any("# Solution" in c.source or ".ipynb" in c.source for c in sheet.cells)
    names = {}
    for source in code(sheet):
        exec(re.sub(r"(?m)^sl\.check", "verdict = sl.check", source), names)
        assert source not in exercises or not names.pop("verdict")


def test_every_meeting_in_the_plans_takes_ninety_minutes():
    plans = "\n".join(cell.source for cell in notebooks.chapter("teaching").cells)
    meetings = [re.findall(r"\((\d+)\)", row) for row in re.findall(r"(?m)^\| Week .*", plans)]
    assert [sum(map(int, minutes)) for minutes in meetings if minutes] == [90] * 13
    starts, ends = zip(*re.findall(r"(?m)^\| (\d+)–(\d+) \|", plans), strict=True)
    assert (*starts, "90") == ("0", *ends)
