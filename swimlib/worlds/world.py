"""A finite world: for every move, the outcomes that it can have. Sutton and Barto's finite MDP."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from swimlib.arguments import number, whole_number
from swimlib.arrays import Floats, Ints, Mask, frozen
from swimlib.display import Drawn

if TYPE_CHECKING:
    import pandas as pd

MAX_MOVES = 10**7  # states × actions: the size of a Q-table
ROUNDING = 0.0105  # people write a third as 0.33, so a move's probabilities may be this far from 1
ONE_EACH = ". With no `probability`, a move can have only one outcome"


class OutcomeError(ValueError):
    """What is wrong with a world, and the place of the outcome that shows it."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


class Outcome(NamedTuple):
    """One thing that can come of taking `action` in `state`."""

    state: Hashable
    action: Hashable
    next_state: Hashable
    reward: float
    probability: float = 1.0
    ends: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class World(Drawn):
    """A world whose table of outcomes is known. Make one with `World.of` or `load_world`.

    `states` and `actions` name the rows and columns of its Q-tables. The next five fields hold an
    entry an outcome, in the order of `move`, which is `state * len(actions) + action`. `start` is
    the chance of starting in each state, and `time_limit` the most steps in an episode.

    >>> world = sl.World.of([("bank", "cross", "goal", 1.0, 0.8, True),
    ...                      ("bank", "cross", "bank", -0.1, 0.2),
    ...                      ("bank", "wait", "bank", 0.0)])
    >>> world.states, world.actions, world.has_chance, world.has_ends
    (('bank', 'goal'), ('cross', 'wait'), True, True)
    """

    states: tuple[Hashable, ...]
    actions: tuple[Hashable, ...]
    move: Ints
    next_state: Ints
    reward: Floats
    probability: Floats
    ends: Mask
    start: Floats
    time_limit: int | None = None
    name: str = "world"
    swimmer: Any = None  # the Swimmer that it stands for, if any

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            if isinstance(value, np.ndarray):
                object.__setattr__(self, name, frozen(value))
        if self.time_limit is not None:
            object.__setattr__(self, "time_limit", whole_number("time_limit", self.time_limit, 1))

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy goes through the constructor, so that it is read-only too.
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    @classmethod
    def of(
        cls,
        outcomes: Iterable[tuple[Any, ...]],
        *,
        start: Hashable | Mapping[Any, float] = None,
        states: Iterable[Hashable] = (),
        time_limit: int | None = None,
        name: str = "world",
    ) -> World:
        """The world of these (state, action, next_state, reward, probability=1, ends=False).

        States are numbered as in `states`, then as they first act, then as they are first reached.
        Episodes start in the first, unless `start` names another, or maps several to probabilities.
        """
        rows = list(map(_checked, outcomes))
        if not rows:
            raise ValueError(f"{name} has no outcomes")
        state, action, after, reward, probability, ends = zip(*rows, strict=True)
        row, column = _numbered([*states, *state, *after]), _numbered(action)
        if len(row) * len(column) > MAX_MOVES:
            raise ValueError(
                f"{name} has {len(row):,} states and {len(column):,} actions,"
                f" and a Q-table may have at most {MAX_MOVES:,} entries"
            )
        move = np.array([row[s] * len(column) + column[a] for s, a, *_ in rows])
        totals = np.bincount(move, probability)[move]
        for wrong in np.flatnonzero(abs(totals - 1) > ROUNDING)[:1]:
            raise OutcomeError(
                f"{name}: the probabilities of {action[wrong]!r} in {state[wrong]!r}"
                f" add up to {totals[wrong]:.6g}, not 1"
                + (ONE_EACH if min(probability) == 1 else ""),
                int(wrong),
            )
        acting, start = set(state), _start_chances(start, row)
        entered = [(i, o.next_state) for i, o in enumerate(rows) if o.probability and not o.ends]
        for index, stuck in [*((0, s) for s in start if start[s]), *entered]:
            if stuck not in acting:
                raise OutcomeError(
                    f"{name}: {stuck!r} can be reached but offers no action."
                    " Check its spelling, give it one, or let the outcomes that lead there end the"
                    " episode",
                    index,
                )
        starts = np.array([number("start", start.get(s, 0), 0, 1) for s in row])
        if abs(starts.sum() - 1) > ROUNDING:
            raise ValueError(f"{name}: start's probabilities add up to {starts.sum():.6g}, not 1")
        kept = np.flatnonzero(probability)
        kept = kept[np.argsort(move[kept], kind="stable")]
        return cls(
            tuple(row),
            tuple(column),
            move[kept],
            np.array([row[s] for s in after])[kept],
            np.array(reward)[kept],
            (probability / totals)[kept],
            np.array(ends)[kept],
            starts / starts.sum(),
            time_limit,
            name,
        )

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of its Q-tables: states by actions."""
        return len(self.states), len(self.actions)

    @cached_property
    def offered(self) -> Mask:
        """`offered[state, action]` is whether that state offers that action."""
        return frozen(self.expected(np.ones(len(self.move))) > 0)

    @cached_property
    def has_chance(self) -> bool:
        """Whether any move can turn out in more than one way."""
        same_move = np.diff(self.move) == 0
        outcomes = np.c_[self.next_state, self.reward, self.ends]
        return bool(np.diff(outcomes, axis=0)[same_move].any())

    @property
    def has_ends(self) -> bool:
        """Whether any outcome ends the episode."""
        return bool(self.ends.any())

    def blank_q(self, value: Any = 0.0) -> Floats:
        """A Q-table of `value`, with −inf for each action that a state does not offer.

        A state that only ends episodes has no future, so its row is zero.
        """
        acts = self.offered.any(axis=1, keepdims=True)
        return np.where(self.offered, value, np.where(acts, -np.inf, 0.0))

    def expected(self, values: Floats) -> Floats:
        """For each state and action, the mean of `values`, which has an entry an outcome."""
        size = len(self.states) * len(self.actions)
        sums = np.bincount(self.move, self.probability * values, size)
        return np.asarray(sums, dtype=np.float64).reshape(self.shape)

    def table(self) -> pd.DataFrame:
        """A row an outcome, as `load_world` reads it."""
        import pandas as pd

        state, action = np.divmod(self.move, len(self.actions))
        columns = (
            [self.states[row] for row in state],
            [self.actions[column] for column in action],
            [self.states[row] for row in self.next_state],
            *(self.reward, self.probability, self.ends),
        )
        return pd.DataFrame(dict(zip(Outcome._fields, columns, strict=True)))

    def __repr__(self) -> str:
        return f"<World {self.name!r}: {len(self.states):,} states, {len(self.actions):,} actions>"


def _checked(given: Iterable[Any]) -> Outcome:
    if isinstance(given, str | Mapping) or not 4 <= len(given := tuple(given)) <= 6:
        raise ValueError(
            "an outcome is (state, action, next_state, reward, probability=1, ends=False),"
            f" not {given!r:.60}. load_world reads a DataFrame"
        )
    outcome = Outcome(*given)
    if outcome.ends not in (True, False):
        raise ValueError(f"ends must be True or False, not {outcome.ends!r:.60}")
    return Outcome(
        *outcome[:3],
        number("reward", outcome.reward),
        number("probability", outcome.probability, 0, 1),
        bool(outcome.ends),
    )


def _start_chances(start: Any, states: Mapping[Hashable, int]) -> Mapping[Any, float]:
    chances = {next(iter(states)): 1.0} if start is None else start
    if isinstance(chances, Hashable):
        chances = {chances: 1.0}
    if not (isinstance(chances, Mapping) and chances.keys() <= states.keys()):
        raise ValueError(
            f"start must be a state, or a dictionary from states to chances, not {start!r:.60}"
        )
    return chances


def _numbered(names: Iterable[Hashable]) -> dict[Hashable, int]:
    return {name: index for index, name in enumerate(dict.fromkeys(names))}
