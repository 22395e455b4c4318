"""Runs big jobs through numba: the very same agents, simulation and watcher, compiled."""

import copy
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import numpy as np

from swimlib.agents.schedules import ByVisits, LinearSchedule
from swimlib.experiments.job import NO_LIMIT, TYPICAL_EPISODE, Job
from swimlib.experiments.kernels import THREADS, TabledAlpha, kernel
from swimlib.experiments.rates import tabulated
from swimlib.experiments.streams import Streams
from swimlib.experiments.watcher import Brief, Notes
from swimlib.worlds.simulation import Simulation, simulate_world

WORTH_SPECIALISING = 10**7  # updates


def is_ready(job: Job) -> bool:
    """Whether this process has compiled the job's general kernel, whose `width` is None."""
    return any(str(types[0]) == "none" for types in kernel(job.algorithm, job.ties).signatures)


class Compiler:
    """Does a job's runs, a block at a time. Several threads may each do a block."""

    threads = THREADS
    work_at_once = 2**23

    def __init__(self, job: Job, brief: Brief, advance: Callable[[int], None], runs: int) -> None:
        assert job.world.table
        self._job, self._brief, self._advance = job, brief, advance
        self._kernel = kernel(job.algorithm, job.ties)
        env = simulate_world(job.world.table, None, np.array)
        # All but `rng` and `now`, which each block makes afresh.
        self._env = [getattr(env, field.name) for field in fields(Simulation)[:-2]]
        self._by_visits = isinstance(job.alpha, ByVisits)
        self._alpha = job.alpha.schedule if self._by_visits else job.alpha
        self._tables = self._tabulated(job.length * TYPICAL_EPISODE + 1, needed=1)
        # What `_kernel` asserts when it is given a width.
        bare_swim = (
            env.one_outcome_each
            and brief.watched.shape[1] == 1
            and not brief.planning
            and not (env.time_limit or brief.recording or job.all_noise or callable(self._alpha))
        )
        # A tuple's length is part of its type, so each width gets a kernel of its own.
        special = bare_swim and runs * job.work >= WORTH_SPECIALISING
        self._width = (0,) * env.actions if special else None

    def begin(self, streams: Streams) -> Callable[[Notes], None]:
        """A function that does the next runs of the block with these streams."""
        job, env = self._job, (*self._env, streams.world)
        brief = self._brief._replace(noise=job.all_noise, rng=streams.noise)
        visits = np.zeros(job.world.shape if self._by_visits else (0, 0), np.int64)
        episodes = NO_LIMIT if job.episodes is None else job.episodes
        words = streams.agent.bit_generator.state["state"]["state"]

        def fill(notes: Notes) -> None:
            steps, alphas, epsilons = self._tables
            may_run_out = job.steps is None and steps < NO_LIMIT
            rewind = _bookmark((*notes, words), streams) if may_run_out else None
            alpha = TabledAlpha(alphas, visits)
            self._kernel(
                self._width, env, brief, notes, steps, episodes, alpha, job.gamma, epsilons, words
            )
            if rewind and notes.steps.max() == steps:
                # The episodes outlasted the schedules. Work those out further, and go again.
                self._tables = self._tabulated(4 * steps, needed=steps + 1)
                rewind()
                fill(notes)
            else:
                self._advance(len(notes.q) * job.length)

        return fill

    def _tabulated(self, guess: int, needed: int) -> tuple[int, Any, Any]:
        """The most steps that a run may take, and α and ε for each of them.

        For a run counted in episodes, that is the `guess`, or as far as its schedules go.
        """
        steps, rates = self._job.steps, {"alpha": self._alpha, "epsilon": self._job.epsilon}
        if steps is not None:
            needed = steps
        else:
            steps = guess if any(map(callable, rates.values())) else NO_LIMIT
        tables = []
        for name, rate in rates.items():
            tables.append(tabulated(name, rate, steps, needed))
            if callable(rate) and not isinstance(rate, LinearSchedule):
                steps = len(tables[-1]) - 1
        return steps, tables[0], tables[1]


def _bookmark(arrays: tuple[Any, ...], streams: Streams) -> Callable[[], None]:
    """A function that puts the arrays and the streams back as they are now."""
    saved, states = copy.deepcopy(arrays), [stream.bit_generator.state for stream in streams]

    def rewind() -> None:
        for array, values in zip(arrays, saved, strict=True):
            array[...] = values
        for stream, state in zip(streams, states, strict=True):
            stream.bit_generator.state = state

    return rewind
