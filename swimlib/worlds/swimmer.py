"""A chain of spheres: its states, its moves, and how far each move carries it."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from swimlib.arguments import number, one_of, whole_number
from swimlib.arrays import Floats, Ints, frozen
from swimlib.display import Drawn
from swimlib.worlds.world import World

if TYPE_CHECKING:
    import pandas as pd


MAX_SPHERES = 12
RADII = "radii"  # the unit of our own tables
ROUND_OFF = 1e-9  # of the largest reward: a sum that is smaller still is zero
REWARDS = {"middle": "middle sphere", "centroid": "centroid"}  # the point that each one follows
# The column that names the reward. Not "reward", which people use for numbers of their own.
REWARD_POINT = "reward_point"


def state_names(spheres: int) -> tuple[str, ...]:
    """Every state, in the order of a Q-table's rows: neighbours differ in one arm.

    >>> state_names(3)
    ('LL', 'SL', 'SS', 'LS')
    """
    names = [""]
    for _ in range(whole_number("spheres", spheres, 2, MAX_SPHERES) - 1):
        names = [name + "L" for name in names] + [name + "S" for name in reversed(names)]
    return tuple(names)


def state_after(state: str, arm: int) -> str:
    """The state after moving `arm`, counted from 0 like a Q-table's columns."""
    return state[:arm] + ("S" if state[arm] == "L" else "L") + state[arm + 1 :]


def action_name(state: str, arm: int) -> str:
    """The one valid action of `arm` in `state`, such as `contract_left` or `extend_3`."""
    verb = "contract" if state[arm] == "L" else "extend"
    return f"{verb}_{('left', 'right')[arm] if len(state) == 2 else arm + 1}"


def arm_moved(state: str, action: str) -> int:
    """The arm, counted from 0, that `action` moves in `state`. `contract_1` is `contract_left`."""
    actions = [action_name(state, arm) for arm in range(len(state))]
    numbered = {f"{name.split('_')[0]}_{arm + 1}": name for arm, name in enumerate(actions)}
    return actions.index(one_of(f"action in {state}", numbered.get(action, action), actions))


def centroid_shift(spheres: int, stroke: float) -> Floats:
    """For each move, how much further the centroid goes than the middle sphere."""
    arms = np.arange(spheres - 1)
    # A contracting arm pulls the spheres beyond it towards the middle one.
    pulled = np.where(arms < spheres // 2, arms + 1, arms + 1 - spheres)
    sign = np.array([[1 if arm == "L" else -1 for arm in name] for name in state_names(spheres)])
    return np.asarray(sign * pulled * stroke / spheres, dtype=np.float64)


@dataclass(frozen=True, eq=False, repr=False)
class Swimmer(Drawn):
    """A table of displacements, with a row a state and a column an arm.

    Give `dx_middle`, `dx_centroid` or both; with `stroke`, either gives the other. `reward`
    says which of the two is the reward. Left out, it is "middle" for three spheres and
    "centroid" for more, or the only one that the table holds. Lengths may be in any one unit;
    `unit` is what pictures call it.

    >>> swimmer = Swimmer(dx_middle=[[-1.4, 1.4], [1.4, 1.53], [1.53, -1.53], [-1.53, -1.4]])
    >>> swimmer.move("LL", "contract_left")
    ('SL', -1.4)
    """

    dx_middle: Floats | None = None
    dx_centroid: Floats | None = None
    arm_length: float | None = None
    stroke: float | None = None
    reward: str | None = None
    name: str = "swimmer"
    unit: str = ""
    # `dataclasses.replace` hands these on, which shows which of the two tables it has changed.
    _former: tuple[Any, Any] = field(default=(None, None), kw_only=True)

    def __post_init__(self) -> None:
        self._drop_outdated_table()
        for name, value in {**self._checked_sizes(), **self._checked_tables()}.items():
            object.__setattr__(self, name, value)
        object.__setattr__(self, "_former", (self.dx_middle, self.dx_centroid))
        held = [point for point in REWARDS if getattr(self, f"dx_{point}") is not None]
        if self.reward is None:
            object.__setattr__(self, "reward", held[0] if self.spheres == 3 else held[-1])
        one_of("reward", self.reward, REWARDS)
        if self.reward == "middle" and self.spheres % 2 == 0:
            raise ValueError(f"reward must be 'centroid': {self.spheres} spheres have no middle")
        if self.reward not in held:
            raise ValueError(f"reward {self.reward!r} needs dx_{self.reward}, or the stroke")

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy goes through the constructor, so that it is read-only too.
        return Swimmer, tuple(getattr(self, f.name) for f in fields(self) if not f.kw_only)

    def _drop_outdated_table(self) -> None:
        """When one table is replaced, the other no longer describes the same swimmer."""
        tables = {"dx_middle": self.dx_middle, "dx_centroid": self.dx_centroid}
        kept = [name for name, old in zip(tables, self._former, strict=True) if tables[name] is old]
        if len(kept) == 1 and all(dx is not None for dx in (*tables.values(), *self._former)):
            object.__setattr__(self, kept[0], None)

    def _checked_sizes(self) -> dict[str, float]:
        given = {"arm_length": self.arm_length, "stroke": self.stroke}
        sizes = {name: number(name, size) for name, size in given.items() if size is not None}
        too_long = sizes.get("stroke", 0) >= sizes.get("arm_length", np.inf)
        if too_long or any(size <= 0 for size in sizes.values()):
            raise ValueError(f"stroke must be above 0 and less than arm_length, not {given}")
        return sizes

    def _checked_tables(self) -> dict[str, Floats]:
        given = {"dx_middle": self.dx_middle, "dx_centroid": self.dx_centroid}
        tables = {name: np.array(dx, np.float64) for name, dx in given.items() if dx is not None}
        if not tables:
            raise ValueError("a swimmer needs dx_middle, dx_centroid or both")
        arms = np.atleast_2d(next(iter(tables.values()))).shape[-1]
        shape = (len(state_names(arms + 1)), arms)
        for name, dx in tables.items():
            if dx.shape != shape or not np.isfinite(dx).all():
                raise ValueError(f"{name} must hold finite numbers, {shape[0]} rows by {arms}")
        if arms % 2 and "dx_middle" in tables:
            raise ValueError(f"dx_middle is impossible: {arms + 1} spheres have no middle")
        if arms % 2 == 0 and len(tables) == 1 and self.stroke is not None:
            shift = centroid_shift(arms + 1, self.stroke)
            if "dx_middle" in tables:
                tables["dx_centroid"] = tables["dx_middle"] + shift
            else:
                tables["dx_middle"] = tables["dx_centroid"] - shift
        return {name: frozen(dx) for name, dx in tables.items()}

    @property
    def spheres(self) -> int:
        """How many spheres the chain has."""
        return next(len(dx.T) for dx in (self.dx_middle, self.dx_centroid) if dx is not None) + 1

    @property
    def arms(self) -> int:
        """How many arms the chain has, which is also how many actions each state offers."""
        return self.spheres - 1

    @cached_property
    def states(self) -> tuple[str, ...]:
        """The names of the states, in the order of the table's rows."""
        return state_names(self.spheres)

    @property
    def rewards(self) -> Floats:
        """`rewards[state, arm]` is the reward for moving that arm in that state."""
        return np.asarray(getattr(self, f"dx_{self.reward}"))

    @cached_property
    def next_states(self) -> Ints:
        """`next_states[state, arm]` is the row of the state that the move leads to."""
        row = {state: index for index, state in enumerate(self.states)}
        rows = [[row[state_after(state, arm)] for arm in range(self.arms)] for state in row]
        return frozen(np.array(rows, dtype=np.int64))

    @property
    def round_trips(self) -> Floats:
        """For each move, its reward plus that of the move back. In Stokes flow all are zero."""
        return np.asarray(self.rewards + self.rewards[self.next_states, np.arange(self.arms)])

    @cached_property
    def caution(self) -> str:
        """Says by how much, if a move and its reverse do not cancel; otherwise it is empty."""
        sizes = abs(self.round_trips)
        if sizes.max() <= ROUND_OFF * abs(self.rewards).max():
            return ""
        row, arm = divmod(int(sizes.argmax()), self.arms)
        there, back = self.states[row], state_after(self.states[row], arm)
        return (
            f"Moves and their reverses do not cancel: at worst, {there} → {back} → {there} leaves"
            f" {self.round_trips[row, arm]:+.3g} over."
        )

    @cached_property
    def world(self) -> World:
        """The swimmer as a table of outcomes, in which an action is the arm to move."""
        numbered = tuple(f"arm {arm + 1}" for arm in range(self.arms))
        moves = self.rewards.size
        return World(
            self.states,
            ("left arm", "right arm") if self.arms == 2 else numbered,
            move=np.arange(moves),
            next_state=self.next_states.ravel(),
            reward=self.rewards.ravel(),
            probability=np.ones(moves),
            ends=np.zeros(moves, dtype=bool),
            start=np.eye(1, len(self.states))[0],
            name=self.name,
            swimmer=self,
        )

    def actions(self, state: str) -> tuple[str, ...]:
        """The valid actions in `state`, one an arm."""
        one_of("state", state, self.states)
        return tuple(action_name(state, arm) for arm in range(self.arms))

    def move(self, state: str, action: str) -> tuple[str, float]:
        """Take `action` in `state`; return the next state and the reward."""
        arm = arm_moved(one_of("state", state, self.states), action)
        return state_after(state, arm), float(self.rewards[self.states.index(state), arm])

    def rows(self) -> list[dict[str, str | float]]:
        """The rows of the displacement file, one a valid move."""
        tables = {"dx_middle": self.dx_middle, "dx_centroid": self.dx_centroid}
        unusual = self.reward if self.reward != replace(self, reward=None).reward else None
        fixed = {"arm_length": self.arm_length, "stroke": self.stroke, REWARD_POINT: unusual}
        return [
            {"state": state, "action": action_name(state, arm)}
            | {name: float(dx[row, arm]) for name, dx in tables.items() if dx is not None}
            | {name: value for name, value in fixed.items() if value is not None}
            for row, state in enumerate(self.states)
            for arm in range(self.arms)
        ]

    def table(self) -> pd.DataFrame:
        """The displacement file as a DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.rows())

    def __repr__(self) -> str:
        summary = f"{self.spheres} spheres, reward={self.reward!r}. {self.caution}"
        return f"<Swimmer {self.name!r}: {summary.removesuffix('. ')}>"


def checked_swimmer(swimmer: object) -> Swimmer:
    """Return `swimmer`, if it is one."""
    if isinstance(swimmer, Swimmer):
        return swimmer
    raise ValueError(
        f"swimmer must be a Swimmer, such as load_swimmer() gives, not {swimmer!r:.60}"
    )
