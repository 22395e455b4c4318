"""What `learn` and `learn_many` give back."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np

from swimlib.arguments import number
from swimlib.arrays import Floats, Ints
from swimlib.display import Drawn, drawing
from swimlib.exact.discount import best_score, default_gamma, is_patient_enough
from swimlib.exact.gait import Gait, greedy_gait, has_gaits
from swimlib.exact.markov_chain import TooLargeError
from swimlib.exact.policy_values import score
from swimlib.experiments.job import Job
from swimlib.experiments.labels import cell, in_words, name_of
from swimlib.experiments.runner import Record
from swimlib.worlds.qtable import QTable, labelled
from swimlib.worlds.swimmer import Swimmer
from swimlib.worlds.world import World

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MEASURES = ("learned_at", "total_reward", "score")


@dataclass(frozen=True, eq=False, repr=False)
class Result(Drawn):
    """What one run and many have in common."""

    name: str
    world: World | None
    settings: dict[str, Any]
    total_reward: Any

    @property
    def swimmer(self) -> Swimmer | None:
        """The swimmer, if the world is one."""
        return self.world.swimmer if self.world else None

    @property
    def algorithm(self) -> str:
        """The algorithm's name."""
        return str(cell(self.settings["algorithm"]))

    @property
    def steps(self) -> Any:
        """The steps in a run, or None if its length was given in episodes."""
        return self.settings["steps"]

    @property
    def caution(self) -> str:
        """Says so if γ rules out the best long-run reward, or a swimmer's moves do not cancel."""
        return f"{self._doubt_of_gamma()} {self.swimmer.caution if self.swimmer else ''}".strip()

    @cached_property
    def best_score(self) -> float:
        """The most that any policy can `score`, or NaN where that cannot be worked out."""
        with suppress(ValueError):  # too many states, or rewards that add up without end
            if self.world:
                return best_score(self.world, self.settings["gamma"])
        return np.nan

    def _doubt_of_gamma(self) -> str:
        gamma, world = self.settings["gamma"], self.world
        if not world or world.has_ends or (gamma < 1 and is_patient_enough(world, gamma)):
            return ""
        best = "gait" if self.swimmer else "long-run reward"
        if gamma == 1:
            return f"At γ = 1 the values grow without end, and need not settle on the best {best}."
        return (
            f"γ = {gamma:g} is too low: even a perfect learner would not choose the best {best}."
            f" At {default_gamma(world):g} it would."
        )

    def plot(self, ax: Axes | None = None, label: str | None = None, **style: Any) -> Axes:
        """Draw the learning curve on `ax`, or on pyplot's current axes, and return them.

        It is the mean return where episodes end. Otherwise it is the reward so far, for many runs
        their median in a 10% to 90% band, which needs `curves=True`. Without that, a swimmer's
        runs show the share that has learned. `style` goes to matplotlib's `plot`.
        """
        return cast("Axes", drawing("result_axes").plot_result(self, ax, label, **style))

    def table(self) -> pd.DataFrame:
        """A DataFrame with a row a run: the settings, `learned_at`, `total_reward` and `score`."""
        import pandas as pd

        settings = {name: cell(value) for name, value in self.settings.items()}
        columns = {name: np.atleast_1d(getattr(self, name)) for name in MEASURES}
        runs = np.arange(len(columns["total_reward"]))
        return pd.DataFrame({"world": self.name, **settings, "run": runs, **columns})

    def _score_of(self, q: Any) -> float:
        with suppress(TooLargeError):  # the rest of a table or a sweep is still worth having
            if self.world:
                return score(self.world, q, self.settings["gamma"])
        return np.nan

    def _summary(self, what: str, findings: list[str]) -> str:
        unit = "episodes" if self.steps is None else "steps"
        heading = f"{name_of(self.settings['algorithm'])} on {self.name}, {in_words(self.settings)}"
        found = f"{', '.join(findings)}. {self.caution}".removesuffix(". ")
        return f"<{what} of {self.settings[unit]:,} {unit} ({heading}): {found}>"


def is_quick_to_score(result: Result) -> bool:
    """Whether a summary can afford to work out the score unasked."""
    states = len(result.world.states) if result.world else np.inf
    return bool(states <= 1000 and states * np.size(result.total_reward) <= 50_000)


def of_a_possible(result: Result) -> str:
    """The words to follow a score, which alone does not show whether a run was long enough."""
    return f" of a possible {result.best_score:z,.4g}" if np.isfinite(result.best_score) else ""


@dataclass(frozen=True, eq=False, repr=False)
class Run(Result):
    """One agent's life.

    `settings` holds the arguments of `learn` as they were used, and `q` the final Q-table.
    `returns` and `lengths` give each finished episode's undiscounted reward and its steps. Given
    `steps`, entry `i` of `states` and `actions` is the row and column of move `i + 1`, and of
    `cumulative_reward` the sum so far. No reward here includes any noise.

    For a swimmer, `learned_at` is the first step after which the best gait's action stays strictly
    the greedy one in every state of that gait. It is inf if there is none, or if that step falls
    in the run's last tenth and so may be luck. Where several gaits are best, any one counts. It is
    NaN in other worlds, and for an agent of your own that finds the gait in a table of its own.

    >>> run = sl.learn(sl.load_swimmer(), steps=500)
    >>> run.cumulative_reward.shape, run.q.shape, run.settings["gamma"]
    ((500,), (4, 2), 0.95)
    """

    q: QTable
    learned_at: float
    total_reward: float
    returns: Floats
    lengths: Ints
    states: Ints
    actions: Ints
    cumulative_reward: Floats

    @classmethod
    def of(cls, job: Job, record: Record) -> Run:
        states, actions = np.divmod(record.moves[0], job.world.shape[1])
        return cls(
            name=job.world.name,
            world=job.world.table,
            settings=job.settings,
            q=labelled(record.q[0], job.world.table),
            learned_at=float(record.learned_at[0]),
            total_reward=float(record.total[0]),
            returns=record.returns[0],
            lengths=record.lengths[0],
            states=states,
            actions=actions,
            cumulative_reward=record.curves[0],
        )

    @property
    def arms(self) -> Ints:
        """A swimmer's `actions`: the arm moved at each step."""
        return self.actions

    @cached_property
    def score(self) -> float:
        """What the final greedy policy earns, as `sl.score` gives it, or NaN where that cannot.

        It needs a known table of outcomes, and a policy that reaches at most 5,000 states.
        """
        return self._score_of(self.q)

    @cached_property
    def gait(self) -> Gait | None:
        """The cycle that the final greedy policy leads to, or None if a state of it has a tie.

        In a world with chance or ends it is None too.
        """
        return greedy_gait(self.world, self.q) if self.world and has_gaits(self.world) else None

    def __repr__(self) -> str:
        findings = [f"total reward {self.total_reward:z,.5g}"]
        if np.isfinite(self.learned_at):
            findings.insert(0, f"learned at step {self.learned_at:,.0f}")
        elif self.learned_at == np.inf:
            findings.insert(0, "did not learn the best gait")
        elif is_quick_to_score(self):
            findings.append(f"score {self.score:z.4g}{of_a_possible(self)}")
        return self._summary("Run", findings)


@dataclass(frozen=True, eq=False, repr=False)
class Runs(Result):
    """Many independent runs, with the fields of a `Run` indexed by run first.

    `learned_at`, `total_reward` and `score` hold one value a run. `returns[run, episode]` is NaN,
    and `lengths` 0, where a run finished fewer episodes than another. `cumulative_reward` and `q`
    are None unless `curves=True`.

    >>> runs = sl.learn_many(sl.load_swimmer(), runs=20, epsilon=0.5)
    >>> runs.share_learned, runs.learned_by(0.5) < 200
    (1.0, True)
    """

    learned_at: Floats
    total_reward: Floats
    returns: Floats
    lengths: Ints
    cumulative_reward: Floats | None
    q: Floats | None
    _greedy: Any

    @classmethod
    def of(cls, job: Job, record: Record) -> Runs:
        return cls(
            name=job.world.name,
            world=job.world.table,
            settings=job.settings,
            learned_at=record.learned_at,
            total_reward=record.total,
            returns=record.returns,
            lengths=record.lengths,
            cumulative_reward=record.curves if len(record.q) else None,
            q=record.q if len(record.q) else None,
            _greedy=record.greedy,
        )

    @cached_property
    def score(self) -> Floats:
        """What each final greedy policy earns, as `Run.score` gives it."""
        if not (world := self.world):
            return np.full(len(self), np.nan)
        policies, which = np.unique(self._greedy, axis=0, return_inverse=True)
        tables = (np.unpackbits(p, count=world.offered.size).reshape(world.shape) for p in policies)
        scores = np.array([self._score_of(table) for table in tables])
        return np.asarray(scores[which.ravel()])

    @property
    def share_learned(self) -> float:
        """The share of a swimmer's runs that learned. In other worlds, go by `score`."""
        return float(np.where(np.isnan(self.learned_at), np.nan, self.learned_at < np.inf).mean())

    def learned_by(self, share: float) -> float:
        """The step by which that share of all the runs had learned, or inf if too few ever did."""
        shares = np.arange(1, len(self) + 1) / len(self)
        needed = np.searchsorted(shares, number("share", share, 0, 1) - 1e-12)
        return np.nan if np.isnan(self.share_learned) else float(np.sort(self.learned_at)[needed])

    def __len__(self) -> int:
        return len(self.learned_at)

    def __repr__(self) -> str:
        findings = [f"mean total reward {self.total_reward.mean():z,.5g}"]
        if not np.isnan(self.share_learned):
            if (half := self.learned_by(0.5)) < np.inf:
                findings.insert(0, f"half by step {half:,.0f}")
            findings.insert(0, f"{self.share_learned:.1%} learned")
        elif is_quick_to_score(self):
            findings.append(f"mean score {self.score.mean():z.4g}{of_a_possible(self)}")
        return self._summary(f"{len(self):,} run{'s' * (len(self) != 1)}", findings)
