"""Checks α and ε, and works out their schedules beforehand, in Python."""

from array import array
from numbers import Real
from typing import Any

import numpy as np

from swimlib.agents.schedules import LinearSchedule
from swimlib.agents.types import Schedule
from swimlib.arguments import number, takes
from swimlib.arrays import Floats


def checked_rate(name: str, value: Any) -> Any:
    """Return `value`, if it is a number from 0 to 1 or a function of the step."""
    if isinstance(value, Real):
        return number(name, value, 0, 1)
    if callable(value) and takes(value, ["step"]):
        return value
    raise ValueError(
        f"{name} must be a number from 0 to 1, a LinearSchedule or a function of the step,"
        f" not {value!r:.60}"
    )


def checked_schedule(name: str, schedule: Schedule) -> Schedule:
    """The schedule, held to giving numbers from 0 to 1."""

    def value_at(step: int) -> float:
        value: Any = schedule(step)
        if isinstance(value, float) and 0 <= value <= 1:  # the usual case, kept quick
            return value
        return number(f"{name}({step})", np.asarray(value).tolist(), 0, 1)

    return value_at


def tabulated(name: str, rate: float | Schedule, steps: int, needed: float = np.inf) -> Floats:
    """Entry `i` is the value at step `i`, up to `steps`. The last entry holds from there on.

    No run may ever go past step `needed`, so a schedule that fails there only ends the table.
    """
    if isinstance(rate, LinearSchedule):
        return np.asarray(rate(np.arange(min(steps, rate.steps) + 1.0)))
    if not callable(rate):
        return np.array([rate])
    values = array("d", [0.0])
    try:
        values.extend(map(checked_schedule(name, rate), range(1, steps + 1)))
    except Exception:
        if len(values) <= needed:
            raise
    return np.array(values)
