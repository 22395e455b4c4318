"""A reader's own update rule, run exactly as written and held to its contract."""

import inspect
import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from swimlib.agents.policies import first_best, greedy
from swimlib.agents.updates import double_q_update, q_update
from swimlib.arguments import takes

UPDATES: dict[str, Callable[..., float]] = {"q": q_update, "double-q": double_q_update}


def swaps_for(algorithm: Any, rule: Any, ties: str) -> dict[Any, Any]:
    """The functions that `rule` and `ties` exchange in one of our agents."""
    swaps: dict[Any, Any] = {greedy: first_best} if ties == "first" else {}
    if rule is not None:
        if callable(algorithm) or algorithm not in UPDATES:
            raise ValueError("rule is only for 'q' and 'double-q': pass a whole agent instead")
        names = list(inspect.signature(ours := UPDATES[algorithm]).parameters)
        if not takes(rule, names):
            raise ValueError(f"rule must be a function of ({', '.join(names)}) for {algorithm!r}")
        if rule is not ours:
            swaps[ours] = _guarded(rule)
    if swaps and callable(algorithm):
        raise ValueError("ties is for our agents: your own breaks ties as it is written to")
    return swaps


def _guarded(rule: Callable[..., Any]) -> Callable[..., float]:
    """The rule, unable to write to the tables and held to returning a finite number."""

    def call(*arguments: Any) -> float:
        try:
            value = rule(*map(_read_only, arguments[:2]), *arguments[2:])
        except ValueError as error:
            if "read-only" in str(error):
                raise ValueError("rule must return the new value, not write it into q") from error
            raise
        if isinstance(value, float | Real) and math.isfinite(value):
            return float(value)
        raise ValueError(f"rule must return the new value as a finite number, not {value!r}")

    return call


def _read_only(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        value = value.view()
        value.setflags(write=False)
    return value
