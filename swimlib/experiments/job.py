"""A request to learn: checked, with its defaults filled in, and within the limits on its size."""

import math
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from swimlib.agents.double_q import double_q_learning
from swimlib.agents.planning import NOT_FOR_CHANCE, TOLERANCE, planning
from swimlib.agents.policies import greedy
from swimlib.agents.q_learning import q_learning
from swimlib.agents.sarsa import sarsa
from swimlib.agents.schedules import ByVisits, settling
from swimlib.arguments import number, one_of, takes, whole_number
from swimlib.arrays import Floats, frozen
from swimlib.exact.discount import STUDY_GAMMA, default_gamma
from swimlib.exact.markov_chain import links, reachable
from swimlib.experiments.own_rule import swaps_for
from swimlib.experiments.rates import checked_rate
from swimlib.worlds.known import Known
from swimlib.worlds.world import World

AGENTS = {"q": q_learning, "double-q": double_q_learning, "sarsa": sarsa, "planning": planning}
STEPS, EPISODES = 1000, 500
ALPHA_WITH_CHANCE = 0.1
TYPICAL_EPISODE = 30  # steps, for guessing a job's size
NO_LIMIT = 2**62  # the steps or episodes of a run that is counted in the other

MAX_STEPS = 10**8
MAX_RUNS = 10**7
MAX_TOTAL_STEPS = 10**12
MAX_KEPT = 2 * 10**8  # numbers held in the results
MAX_PLAN = 10**8  # Bellman updates in one plan, which cannot be interrupted


@dataclass
class Job:
    """The arguments of `learn`. Exactly one of `steps` and `episodes` ends up None."""

    world: Known
    algorithm: Any
    alpha: Any
    gamma: Any
    epsilon: Any
    steps: Any
    episodes: Any
    seed: int
    rule: Any
    ties: str
    q0: Any
    noise: float

    def __post_init__(self) -> None:
        self.algorithm = next((k for k, v in AGENTS.items() if v is self.algorithm), self.algorithm)
        if not self.is_readers_own:
            one_of("algorithm", self.algorithm, AGENTS)
        one_of("ties", self.ties, ("random", "first"))
        self.seed = whole_number("seed", self.seed, 0)
        self.noise = number("noise", self.noise, 0)
        self.epsilon = checked_rate("epsilon", self.epsilon)
        self._settle_length()
        self._settle_q0()
        table = self.world.table
        if self.alpha is None:
            self.alpha = self._default_alpha()
        elif isinstance(self.alpha, ByVisits):
            if not takes(self.alpha.schedule, ["visits"]):
                raise ValueError("ByVisits' schedule must be a function of the count of visits")
        else:
            self.alpha = checked_rate("alpha", self.alpha)
        if self.gamma is None:
            self.gamma = default_gamma(table) if table else STUDY_GAMMA
        self.gamma = number("gamma", self.gamma, 0, 1)
        if self.algorithm == "planning":
            self._check_planning()
        self.swaps = swaps_for(self.algorithm, self.rule, self.ties)

    @property
    def is_readers_own(self) -> bool:
        return callable(self.algorithm)

    @property
    def is_all_ours(self) -> bool:
        """Whether neither the agent nor its update rule is a reader's."""
        return not self.is_readers_own and self.swaps.keys() <= {greedy}

    @property
    def all_noise(self) -> float:
        """The noise that was asked for, with any that the environment adds to its table."""
        return math.hypot(self.noise, self.world.noise)

    @property
    def settings(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)[1:]}

    @property
    def length(self) -> int:
        """The run's length, in whichever unit it was given."""
        return int(self.steps if self.episodes is None else self.episodes)

    @property
    def most_episodes(self) -> int:
        """How many episodes one run may finish."""
        table = self.world.table
        if table and not table.has_ends and self.episodes is None and not self.is_readers_own:
            return self.length // table.time_limit if table.time_limit else 0
        return self.length

    @cached_property
    def first_q(self) -> Floats:
        table = self.world.table
        return table.blank_q(self.q0) if table else np.full(self.world.shape, self.q0)

    @cached_property
    def work(self) -> float:
        """About how many Bellman updates one run takes."""
        steps = self.length * (1 if self.episodes is None else TYPICAL_EPISODE)
        moves, plans = self.first_q.size, 0.0
        if self.algorithm == "planning":
            plans = moves * min(moves, steps) / 4
            if steps >= moves:
                plans += _updates_to_plan(moves, self.gamma) / 4 * (moves if self.noise else 1)
        return steps + plans + moves / 16

    def checked_runs(self, runs: int, curves: bool) -> int:
        """Return `runs`, if that many can be done and their results held."""
        runs = whole_number("runs", runs, 1, MAX_RUNS)
        if (total := runs * self.length) > MAX_TOTAL_STEPS:
            raise ValueError(f"runs × steps must be at most {MAX_TOTAL_STEPS:,}, not {total:,}")
        table, moves = self.world.table, self.first_q.size
        endless = table and not table.has_ends
        per_run = moves // 64 + (0 if endless and self.episodes is None else self.most_episodes)
        if (kept := runs * (per_run + curves * (moves + (self.steps or 0)))) > MAX_KEPT:
            raise ValueError(
                f"the results can keep at most {MAX_KEPT:,} numbers, not {kept:,}: ask for fewer"
                f" runs, steps or episodes{', or leave out curves=True' * curves}"
            )
        return runs

    def _default_alpha(self) -> Any:
        table = self.world.table
        # SARSA's target holds the next action, which exploring leaves to chance.
        explores_in_target = self.algorithm == "sarsa" and self.epsilon != 0
        if table and not (table.has_chance or self.all_noise or explores_in_target):
            return 1.0
        endless = table and not table.has_ends
        return ByVisits(settling) if endless and not self.is_readers_own else ALPHA_WITH_CHANCE

    def _settle_length(self) -> None:
        table = self.world.table
        if self.steps is not None and self.episodes is not None:
            raise ValueError("give steps or episodes, not both")
        if self.steps is None and self.episodes is None:
            if table and not (table.has_ends and _episodes_end(table)):
                self.steps = STEPS
            else:
                self.episodes = EPISODES
        if self.episodes is None:
            self.steps = whole_number("steps", self.steps, 0, MAX_STEPS)
            return
        self.episodes = whole_number("episodes", self.episodes, 0, MAX_STEPS)
        if table and not _episodes_end(table):
            raise ValueError(f"an episode of {table.name} may never end: give steps, not episodes")

    def _settle_q0(self) -> None:
        if not isinstance(self.q0, np.ndarray | list | tuple):
            self.q0 = number("q0", self.q0)
            return
        wanted = f"q0 must be a number, or a table of finite numbers of shape {self.world.shape}"
        try:
            self.q0 = frozen(np.asarray(self.q0, dtype=np.float64))
        except (TypeError, ValueError):
            raise ValueError(wanted) from None
        offered = self.world.table.offered if self.world.table else True
        if self.q0.shape != self.world.shape or not np.isfinite(self.q0).all(where=offered):
            raise ValueError(wanted)

    def _check_planning(self) -> None:
        if self.rule is not None or np.any(self.q0):
            raise ValueError("rule and q0 are not for planning, which makes its own table")
        if table := self.world.table:
            where_to = np.c_[table.next_state, table.ends]
            if np.diff(where_to, axis=0)[np.diff(table.move) == 0].any():
                raise ValueError(NOT_FOR_CHANCE)
            if not _all_in_time(table):
                raise ValueError(
                    f"planning tries every move before it plans, and {table.name}'s time limit of"
                    f" {table.time_limit:,} steps keeps some out of reach: raise the limit, or use"
                    " 'q', 'double-q' or 'sarsa'"
                )
        moves = self.first_q.size
        if _updates_to_plan(moves, self.gamma) > MAX_PLAN:
            raise ValueError(
                f"gamma must be at most about {1 - _updates_to_plan(moves, 0) / MAX_PLAN:.6f} for"
                f" planning on {moves:,} moves, not {self.gamma}: a plan takes ever longer as γ"
                " nears 1, and at 1 its values may never settle"
            )


def _episodes_end(world: World) -> bool:
    """Whether an episode can still end, wherever it has got to."""
    if world.time_limit:
        return True
    source, target = links(world)
    last_states = world.move[world.ends] // len(world.actions)
    can_end = reachable(np.isin(np.arange(len(world.states)), last_states), target, source)
    return bool(can_end[reachable(world.start > 0, source, target)].all())


def _all_in_time(world: World) -> bool:
    """Whether the time limit leaves a step to spare in every state that can be reached."""
    if world.time_limit is None:
        return True
    in_time = reachable(world.start > 0, *links(world), within=world.time_limit - 1)
    return np.array_equal(in_time, reachable(world.start > 0, *links(world)))


def _updates_to_plan(moves: int, gamma: float) -> float:
    """Each sweep over the moves shrinks the error by `gamma`."""
    return moves * -math.log(TOLERANCE) / (1 - gamma) if gamma < 1 else math.inf
