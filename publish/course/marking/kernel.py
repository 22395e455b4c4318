"""Runs a student's cells in a Jupyter kernel, and outlives any that hang or take the kernel down.

nbclient would do most of this, but it turns Ctrl-C into a dead kernel, for which the cell that
happened to be running would lose its marks.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from nbformat import NotebookNode
from nbformat.v4 import output_from_msg

from publish import ROOT
from publish.course.marking.submissions import Unmarkable
from publish.execution import ENCRYPTED

SECONDS = 60  # a cell: twice what the assignments allow, for a marker's slower computer
START_UP, GRACE = 300, 5  # seconds for our own first cell, and for a cell to heed an interrupt
RESTARTS = 16
OUTPUTS, CHARACTERS = 100, 10_000  # what is kept of a cell that prints for ever
TOO_SLOW, FATAL = "ran out of time", "stopped the kernel"


@dataclass
class Outcome:
    outputs: list[NotebookNode] = field(default_factory=list)
    reports: list[dict[str, Any]] = field(default_factory=list)  # from the examiner
    error: str = ""  # as the last line of a traceback gives it
    mishap: str = ""  # TOO_SLOW, FATAL or nothing
    finished: bool = False


def run(
    first: str,
    cells: Sequence[str],
    desk: Callable[[], AbstractContextManager[Path]],
    seconds: int,
) -> list[Outcome]:
    """Run our own code `first`, then the cells, in a folder that `desk` makes.

    If a cell kills the kernel or ignores an interrupt, all starts afresh without that cell.
    """
    left_out: dict[int, Outcome] = {}
    while len(left_out) <= RESTARTS:
        with desk() as folder, _kernel(folder) as (manager, client):
            start = _execute(manager, client, first, START_UP)
            if start.error or start.mishap:
                raise SystemExit(f"The marking's set-up failed: {start.error or start.mishap}")
            outcomes = []
            for place, cell in enumerate(cells):
                outcomes.append(left_out.get(place) or _execute(manager, client, cell, seconds))
                if not outcomes[-1].finished and place not in left_out:
                    left_out[place] = outcomes[-1]
                    break
            else:
                return outcomes
    raise Unmarkable(f"stopped the kernel more than {RESTARTS} times")


@contextmanager
def _kernel(folder: Path) -> Iterator[tuple[KernelManager, BlockingKernelClient]]:
    # With no folders to search, the kernel is this very Python, whatever else is called python3.
    this_python = KernelSpecManager(kernel_dirs=[])
    manager = KernelManager(kernel_spec_manager=this_python, config=ENCRYPTED)
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        environment = {
            "IPYTHONDIR": profile,  # none of the marker's start-up scripts
            "PYTHONPATH": str(ROOT),
            "PYTHONSAFEPATH": "1",  # a student's random.py or numpy.py is not to be the real one
            "OPENBLAS_NUM_THREADS": "1",  # on a busy machine, more could run out of time
            "PIP_DRY_RUN": "1",  # nor may her `%pip install` change what marks the rest
        }
        manager.start_kernel(
            extra_arguments=["--InteractiveShellApp.ignore_cwd=True"],
            cwd=str(folder),
            env=os.environ | environment,
            stdout=DEVNULL,
            stderr=DEVNULL,
        )
        client = manager.blocking_client()
        try:
            client.start_channels(hb=False)
            client.wait_for_ready(START_UP)
            yield manager, client
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def _execute(
    manager: KernelManager, client: BlockingKernelClient, code: str, seconds: int
) -> Outcome:
    request = client.execute(code, allow_stdin=False, stop_on_error=False)
    outcome, deadline = Outcome(), time.monotonic() + seconds
    while not outcome.finished:
        if time.monotonic() > deadline:
            if outcome.mishap:
                return outcome
            manager.interrupt_kernel()
            outcome.mishap, deadline = TOO_SLOW, time.monotonic() + min(seconds, GRACE)
        try:
            message = client.get_iopub_msg(timeout=0.1)
        except Empty:
            if not manager.is_alive():
                outcome.mishap = outcome.mishap or FATAL
                return outcome
        else:
            if message["parent_header"].get("msg_id") == request:
                _record(message, outcome)
    return outcome


def _record(message: dict[str, Any], outcome: Outcome) -> None:
    kind, content = message["msg_type"], message["content"]
    if kind == "status":
        outcome.finished = content["execution_state"] == "idle"
    elif kind == "report":
        outcome.reports.append(content)
    elif kind == "error":
        outcome.error = f"{content['ename']}: {content['evalue']}".removesuffix(": ")
        outcome.outputs.append(output_from_msg(message))
    elif kind in ("stream", "display_data", "execute_result") and len(outcome.outputs) < OUTPUTS:
        if kind == "stream":
            content["text"] = content["text"][:CHARACTERS]
        outcome.outputs.append(output_from_msg(message))
