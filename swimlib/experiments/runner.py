"""Takes a job through its runs, a few at a time, so that memory stays small."""

import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from swimlib.arrays import Floats, Ints
from swimlib.exact.gait import best_moves
from swimlib.experiments.interpreted import Interpreter
from swimlib.experiments.job import Job
from swimlib.experiments.learned_at import judge
from swimlib.experiments.streams import blocks, streams
from swimlib.experiments.watcher import MOVES, REWARDS, TIE, Brief, Notes
from swimlib.progress import progress

# Below this many updates the interpreter finishes before numba would have loaded.
WORTH_COMPILING = 500_000
# A job of this many keeps a slider waiting. Such jobs add up, for each agent and tie rule.
NOTICEABLE = 50_000
_updates_waited_for: defaultdict[tuple[str, str], float] = defaultdict(float)


class Record(NamedTuple):
    """What is kept of a job. Each field has a row a run; one that was not wanted has none."""

    learned_at: Floats
    total: Floats
    greedy: Any  # a bit for each move: whether it is among its state's best at the end
    returns: Floats
    lengths: Ints
    q: Floats
    curves: Floats
    moves: Ints


def run_job(job: Job, runs: int, curves: bool, moves: bool = False) -> Record:
    """Do the job by the quickest means at hand. Every means gives the same numbers."""
    runs, first_q = job.checked_runs(runs, curves), job.first_q
    steps_kept = (job.steps or 0) if curves else 0
    recording = (MOVES if moves else REWARDS) if steps_kept else 0
    brief = Brief(
        watched=_watched(job),
        planning=job.algorithm == "planning",
        recording=recording,
        episodes_must_end=job.episodes is not None,
        noise=job.noise,
        rng=None,  # each block brings its own
    )
    learned_at = judge(job.world.swimmer) if job.world.swimmer else None
    record = Record(
        learned_at=np.full(runs, np.nan),
        total=np.empty(runs),
        greedy=np.empty((runs, -(-first_q.size // 8)), np.uint8),
        returns=np.empty(0),
        lengths=np.empty(0, np.int64),
        q=np.empty((runs * curves, *first_q.shape)),
        curves=np.empty((runs * curves, steps_kept)),
        moves=np.empty((runs * moves, steps_kept), np.int64),
    )
    episodes: dict[int, tuple[Floats, Ints]] = {}
    stop = threading.Event()

    def keep(rows: slice, notes: Notes) -> None:
        if not np.array_equal(np.isfinite(notes.q).all(axis=0), np.isfinite(first_q)):
            raise ValueError("the Q-table overflowed or became NaN: check the update, q0 and noise")
        record.total[rows] = notes.total
        # As q.max(axis=2), which is slow along so short an axis.
        best = np.maximum.reduce(notes.q.transpose(2, 0, 1).copy())[:, :, None]
        record.greedy[rows] = np.packbits((notes.q == best).reshape(len(notes.q), -1), axis=1)
        if learned_at:
            record.learned_at[rows] = learned_at(notes.favourites, notes.since, notes.steps)
        finished = np.count_nonzero(notes.lengths, axis=1).max()
        episodes[rows.start] = (
            notes.returns[:, :finished].copy(),
            notes.lengths[:, :finished].copy(),
        )
        if curves:
            record.q[rows] = notes.q
            np.cumsum(notes.rewards, axis=1, out=record.curves[rows])
        if moves:
            record.moves[rows] = notes.moves

    with progress(runs * job.length, "learning") as advance:
        engine = _engine(job, brief, advance, runs)
        at_once = max(1, int(engine.work_at_once / (job.work + first_q.size)))

        def do_block(block: range) -> None:
            fill = engine.begin(streams(job.seed, block))
            for first in block[::at_once]:
                if stop.is_set():
                    return
                rows = slice(first, min(first + at_once, block.stop))
                fill(notes := _blank_notes(job, rows.stop - first, steps_kept, moves))
                keep(rows, notes)

        _for_each(do_block, list(blocks(runs)), engine.threads, stop)
    returns, lengths = _joined(episodes, runs)
    return record._replace(returns=returns, lengths=lengths)


def _engine(job: Job, brief: Brief, advance: Callable[[int], None], runs: int) -> Any:
    if job.is_all_ours and job.world.table and _worth_compiling(job, runs) and _compiler():
        return _compiler()(job, brief, advance, runs)
    return Interpreter(job, brief, advance)


def _worth_compiling(job: Job, runs: int) -> bool:
    updates = runs * job.work
    if updates >= NOTICEABLE:
        _updates_waited_for[job.algorithm, job.ties] += updates
        updates = _updates_waited_for[job.algorithm, job.ties]
    loaded = sys.modules.get("swimlib.experiments.compiled")
    return updates >= WORTH_COMPILING or bool(loaded and loaded.is_ready(job))


@cache
def _compiler() -> Any:
    try:
        from swimlib.experiments.compiled import Compiler
    except ImportError:  # the browser has no numba, and elsewhere it may be broken
        return None
    return Compiler


def _watched(job: Job) -> Any:
    """For each state, the rows of Q to look at after a move from it."""
    states = np.arange(job.world.shape[0], dtype=np.uint32)
    if not job.world.swimmer:
        return np.empty((len(states), 0), np.uint32)
    if job.is_readers_own or job.algorithm == "planning":  # these may change any row
        on_a_best_gait = best_moves(job.world.swimmer.world).any(axis=1)
        return np.tile(states[on_a_best_gait], (len(states), 1))
    return states.reshape(-1, 1)


def _blank_notes(job: Job, runs: int, steps: int, moves: bool) -> Notes:
    best = job.first_q == job.first_q.max(axis=1, keepdims=True)
    favourites = np.where(best.sum(axis=1) == 1, best.argmax(axis=1), TIE).astype(np.int64)
    return Notes(
        q=np.tile(job.first_q, (runs, 1, 1)),
        total=np.zeros(runs),
        steps=np.zeros(runs, np.int64),
        favourites=np.tile(favourites, (runs, 1)),
        since=np.zeros((runs, len(favourites)), np.int64),
        rewards=np.zeros((runs, steps)),
        moves=np.zeros((runs, steps * moves), np.int32),
        returns=np.zeros((runs, job.most_episodes)),
        lengths=np.zeros((runs, job.most_episodes), np.int64),
    )


def _joined(parts: dict[int, tuple[Floats, Ints]], runs: int) -> tuple[Floats, Ints]:
    """Returns and lengths by run and episode. An episode that a run lacks has NaN and 0."""
    most = max(part.shape[1] for part, _ in parts.values())
    returns, lengths = np.empty((runs, most)), np.zeros((runs, most), np.int64)
    while parts:
        first, (some_returns, some_lengths) = parts.popitem()
        place = slice(first, first + len(some_returns)), slice(some_returns.shape[1])
        returns[place], lengths[place] = some_returns, some_lengths
    returns[lengths == 0] = np.nan
    return returns, lengths


def _for_each(
    task: Callable[[range], None], todo: list[range], threads: int, stop: threading.Event
) -> None:
    if threads == 1 or len(todo) == 1:  # the browser has no threads
        for block in todo:
            task(block)
        return
    from concurrent.futures import ThreadPoolExecutor, wait

    with ThreadPoolExecutor(threads) as pool:
        try:
            # Largest first, so that the small blocks even out the threads' finishing times.
            for future in [pool.submit(task, b) for b in sorted(todo, key=len, reverse=True)]:
                # On Windows, Ctrl-C cannot break into a wait that has no timeout.
                while not wait([future], timeout=0.1).done:
                    pass
                future.result()
        finally:
            stop.set()  # after Ctrl-C or an error, the blocks under way give up
