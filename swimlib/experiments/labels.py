"""Settings in words, for summaries, labels and tables."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from swimlib.agents.schedules import ByVisits, LinearSchedule, one_over, settling

NAMES = {"q": "Q-learning", "double-q": "double Q", "sarsa": "SARSA", "planning": "planning"}
SYMBOLS = {"alpha": "α", "gamma": "γ", "epsilon": "ε"}
FORMULAS: dict[Any, str] = {one_over: "1/visits", settling: "min(0.1, 20/visits)"}
UNREMARKABLE = {"seed": 0, "rule": None, "ties": "random", "q0": 0.0, "noise": 0.0}


def cell(value: Any) -> Any:
    """A setting as a number, or as short text."""
    match value:
        case LinearSchedule(start=start, end=end, steps=steps):
            return f"{start:g} → {end:g} over {steps:,.0f} steps"
        case ByVisits(schedule=schedule):
            return FORMULAS.get(schedule, f"{cell(schedule)}(visits)")
        case np.ndarray():
            return "a table"
    return getattr(value, "__name__", type(value).__name__) if callable(value) else value


def name_of(algorithm: Any) -> str:
    return str(NAMES.get(algorithm, algorithm) if isinstance(algorithm, str) else cell(algorithm))


def in_words(settings: Mapping[str, Any]) -> str:
    """Such as "α = 1, γ = 0.95, ε = 0.1", with whatever else is not at its default."""
    planning = settings["algorithm"] == "planning"
    shown = [name for name in SYMBOLS if not (planning and name == "alpha")]
    shown += [name for name, usual in UNREMARKABLE.items() if cell(settings[name]) != usual]
    return ", ".join(_phrase(name, settings[name]) for name in shown)


def telling_apart(group: Sequence[Mapping[str, Any]]) -> list[str]:
    """A label for each set of settings: its algorithm, and how it differs from its namesakes."""
    labels = []
    for one in group:
        alike = [
            other for other in group if name_of(other["algorithm"]) == name_of(one["algorithm"])
        ]
        differing = [k for k in one if any(cell(other[k]) != cell(one[k]) for other in alike)]
        labels.append(
            ", ".join([name_of(one["algorithm"]), *(_phrase(k, one[k]) for k in differing)])
        )
    return numbered_if_alike(labels)


def numbered_if_alike(labels: Sequence[Any]) -> list[Any]:
    """Two lambdas have one name, and so may two worlds."""
    return [
        f"{label} ({labels[: place + 1].count(label)})" if labels.count(label) > 1 else label
        for place, label in enumerate(labels)
    ]


def as_text(value: Any) -> str:
    value = cell(value)
    return f"{value:g}" if isinstance(value, float) else str(value)


def _phrase(name: str, value: Any) -> str:
    return f"{SYMBOLS.get(name, name)} = {as_text(value)}"
