"""A run on a long chain, whose greedy policy is tested from outside as it learns."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from swimlib.agents.policies import greedy
from swimlib.arguments import takes
from swimlib.arrays import Floats
from swimlib.display import Drawn
from swimlib.experiments.rates import checked_schedule
from swimlib.progress import progress
from swimlib.worlds.long_chain import LongChain, Route

TESTS = 20  # of the greedy policy, evenly spread over a run
RUNAWAY = 1e9  # a weight this large has diverged, and is still far from overflowing


@dataclass(frozen=True)
class Trial:
    """The greedy policy after `step` steps: where it leads, and what the learner expects of it."""

    step: int
    route: Route
    expected: float


@dataclass(frozen=True, eq=False)
class ChainRun(Drawn):
    """What `learn_table`, `learn_linear` and `learn_dqn` return. It draws itself.

    `weights` is what was learned, and `values(state)` gives each arm's value in radii.
    `diverged_at` is the step at which the weights ran away and the run was stopped, or None.
    Where values tie, the greedy policy picks an arm at random and keeps to it in that state.

    >>> run = sl.learn_linear(sl.LongChain(10), steps=1000)
    >>> run.tested_at[:3], run.shares.shape
    (array([  0,  50, 100]), (21,))
    """

    chain: LongChain
    learner: str
    settings: dict[str, Any]
    weights: Any = field(repr=False)
    values: Callable[[Floats], Floats] = field(repr=False)
    names: tuple[str, ...] = field(default=(), repr=False)
    trials: tuple[Trial, ...] = field(default=(), repr=False)
    diverged_at: int | None = None

    @property
    def share(self) -> float:
        """The final greedy policy's exact speed as a share of the wave's; 0 if it diverged."""
        return 0.0 if self.diverged_at else float(self.shares[-1])

    @property
    def tested_at(self) -> Any:
        """The steps at which the greedy policy was tested."""
        return np.array([trial.step for trial in self.trials])

    @property
    def shares(self) -> Floats:
        """Its share of the wave's speed at each test."""
        return np.array([trial.route.speed / self.chain.wave.speed for trial in self.trials])

    @property
    def expected(self) -> Floats:
        """At each test, the highest value in the starting state: the return that it expects."""
        return np.array([trial.expected for trial in self.trials])

    @property
    def earned(self) -> Floats:
        """At each test, the discounted return that the greedy policy really earns from there."""
        return np.array([trial.route.value(self.settings["gamma"]) for trial in self.trials])

    @property
    def route(self) -> Route:
        """The last tested policy's `arms` and `rewards` until it repeats itself, and `speed`."""
        return self.trials[-1].route


Watch = Callable[[ChainRun], None] | None


class _DivergedError(Exception):
    pass


@dataclass
class TestedChain:
    """A chain of the run's own, which stops now and then to test the greedy policy."""

    run: ChainRun
    watch: Watch
    guarded: Floats | None = None  # weights that may run away
    scale: float = 1  # of the rewards that the agent is told
    noise: float = 0
    observe: Callable[[Floats], Any] = lambda state: state
    done: int = 0

    def __post_init__(self) -> None:
        if not (self.watch is None or takes(self.watch, ["run"])):
            raise ValueError(f"watch must be a function of the run, not {self.watch!r:.60}")
        self.chain, steps = LongChain(self.run.chain.spheres), self.run.settings["steps"]
        self.due = {steps * test // TESTS for test in range(TESTS)}
        self.ties, self.luck = (stream(self.run.settings, use) for use in ("ties", "noise"))

    def train(self, agent: Callable[..., object]) -> ChainRun:
        """`agent` takes steps, alpha, gamma, epsilon and rng."""
        names = "steps", "alpha", "gamma", "epsilon"
        steps, alpha, gamma, epsilon = (self.run.settings[name] for name in names)
        epsilon = checked_schedule("epsilon", epsilon) if callable(epsilon) else epsilon
        with progress(steps, "learning") as self.advance, suppress(_DivergedError):
            agent(steps, alpha, gamma, epsilon, stream(self.run.settings, "agent"))
            self._guard()
            self._test()
        return self.run

    def reset(self) -> tuple[Any, Any]:
        state, info = self.chain.reset()
        return self.observe(state), info

    def step(self, action: int) -> tuple[Any, float, bool, bool, Any]:
        self._guard()
        if self.done in self.due:
            self._test()
        self.done += 1
        self.advance(1)
        state, reward, terminated, truncated, info = self.chain.step(action)
        if self.noise:
            reward += self.noise * self.luck.standard_normal()
        return self.observe(state), self.scale * reward, terminated, truncated, info

    def _guard(self) -> None:
        if self.guarded is not None and not abs(self.guarded).max() < RUNAWAY:
            self.run = replace(self.run, diverged_at=self.done)
            raise _DivergedError

    def _test(self) -> None:
        values = self.run.values
        route = self.chain.route(lambda state: greedy(values(state).tolist(), self.ties))
        trial = Trial(self.done, route, float(values(np.ones(self.chain.arms)).max()))
        self.run = replace(self.run, trials=(*self.run.trials, trial))
        if self.watch:
            self.watch(self.run)


def stream(settings: dict[str, Any], use: str) -> np.random.Generator:
    """Kept apart, so that testing a policy leaves the learner's luck as it was."""
    return np.random.default_rng([settings["seed"], ("agent", "start", "ties", "noise").index(use)])
