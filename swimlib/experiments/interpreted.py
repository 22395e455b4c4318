"""Runs agents as plain Python: small jobs, the browser, real environments and readers' code."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from swimlib.agents.schedules import ByVisits
from swimlib.experiments.job import AGENTS, NO_LIMIT, Job
from swimlib.experiments.rates import checked_schedule, tabulated
from swimlib.experiments.streams import Batched, Streams
from swimlib.experiments.variants import variant
from swimlib.experiments.watcher import Brief, Notes, Tally, watch_runs
from swimlib.worlds.simulation import Position, simulate_world

LONG_RUN = 100_000  # updates; a longer run shows its progress as it goes


class Interpreter:
    """Does a job's runs, a block at a time."""

    threads = 1
    work_at_once = 2**14

    def __init__(self, job: Job, brief: Brief, advance: Callable[[int], None]) -> None:
        self._job, self._advance = job, advance
        self._brief = brief._replace(watched=brief.watched.tolist())
        self._env, self._simulation = job.world.env, None
        if job.is_readers_own:
            from swimlib.experiments.own_agent import adapted
            from swimlib.worlds.to_gymnasium import WorldEnv

            self._agent: Callable[..., Any] = adapted(job)
            if job.world.table and self._env is None:
                self._env = WorldEnv(job.world.table)
        else:
            agent = AGENTS[job.algorithm]
            # A copy runs more slowly than the original, so one is made only for a swap.
            self._agent = variant(agent, job.swaps) if job.swaps else agent
            if job.world.table:
                self._simulation = simulate_world(job.world.table, None, np.ndarray.tolist)
        self._alpha, self._epsilon = self._rate("alpha"), self._rate("epsilon")

    def begin(self, streams: Streams) -> Callable[[Notes], None]:
        """A function that does the next runs of the block with these streams."""
        job = self._job
        # Lists and batched draws are quicker, but a reader's code expects numpy's own objects.
        rng = Batched(streams.agent) if job.is_all_ours else streams.agent
        noise = job.all_noise if self._simulation else job.noise
        brief = self._brief._replace(noise=noise, rng=Batched(streams.noise))
        if self._simulation:
            env: Any = replace(self._simulation, rng=Batched(streams.world), now=Position())
        else:
            env = self._env
            env.reset(seed=int(streams.world.integers(2**31)))
            env.action_space.seed(int(streams.world.integers(2**31)))
        steps, episodes = (NO_LIMIT if most is None else most for most in (job.steps, job.episodes))

        def fill(notes: Notes) -> None:
            listed = Notes(*(array.tolist() for array in notes))
            listed = listed if job.is_all_ours else listed._replace(q=notes.q)
            reporting = _Reporting(env, job, self._advance)
            met = reporting if job.work > LONG_RUN and job.is_all_ours else env
            watch_runs(
                self._agent, met, brief, listed, Tally(),
                steps, episodes, self._alpha, job.gamma, self._epsilon, rng,
            )  # fmt: skip
            for array, values in zip(notes, listed, strict=True):
                array[...] = values
            self._advance(len(notes.q) * job.length - reporting.reported)

        return fill

    def _rate(self, name: str) -> Any:
        rate, job = getattr(self._job, name), self._job
        if isinstance(rate, ByVisits):
            return ByVisits(checked_schedule(name, rate.schedule))
        if not callable(rate):
            return rate
        if job.steps is None or job.is_readers_own:
            return checked_schedule(name, rate)
        table = tabulated(name, rate, job.steps)
        # SARSA chooses one action ahead, so it asks for one step more.
        return np.pad(table, (0, job.steps + 2 - len(table)), mode="edge").tolist().__getitem__


class _Reporting:
    """An environment that moves the progress bar."""

    def __init__(self, env: Any, job: Job, advance: Callable[[int], None]) -> None:
        self.reset, self._step, self._advance = env.reset, env.step, advance
        self._in_steps, self._done, self.reported = job.episodes is None, 0, 0
        self._every = max(1, job.length // 200)

    def step(self, action: int) -> Any:
        _, _, terminated, truncated, _ = outcome = self._step(action)
        self._done += self._in_steps or terminated or truncated
        if self._done - self.reported >= self._every:
            self._advance(self._every)
            self.reported += self._every
        return outcome
