"""A result's learning curve, label and colour, for the SVG pictures and matplotlib alike."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from swimlib.arrays import Floats
from swimlib.exact import best_gait
from swimlib.experiments import Run, Runs
from swimlib.experiments.labels import name_of, telling_apart
from swimlib.plots import palette

MOST_POINTS = 1000
SHARE = "runs that have learned (%)"


class Curve(NamedTuple):
    """One run's path, or the middle of many, perhaps with their 10% to 90% band."""

    steps: Floats
    middle: Floats
    band: tuple[Floats, Floats] | None
    x_name: str
    y_name: str


def check_alike(curves: Sequence[Curve]) -> None:
    """Refuse curves that one pair of axes cannot describe."""
    if len({(curve.x_name, curve.y_name == SHARE) for curve in curves}) > 1:
        names = " and ".join(dict.fromkeys(curve.y_name for curve in curves))
        raise ValueError(
            f"these results have different kinds of curve, {names}, so they cannot share a chart"
        )


def check_groups(groups: object) -> None:
    results = groups.values() if isinstance(groups, Mapping) else ()
    if not (results and all(isinstance(runs, Runs) for runs in results)):
        raise ValueError(
            f"groups must be a dictionary from labels to results of learn_many, not {groups!r:.60}"
        )


class Series(NamedTuple):
    result: Run | Runs
    label: str
    colour: str


def series(result: Run | Runs, label: str | None = None, colour: str | None = None) -> Series:
    """A result, by default under its algorithm's own name and colour."""
    return Series(result, label or name_of(result.algorithm), colour or colour_of(result))


def several(results: Sequence[Run | Runs]) -> list[Series]:
    """Results under labels and colours that tell them apart."""
    labels = telling_apart([{"world": result.name} | result.settings for result in results])
    shown: list[Series] = []
    for result, label in zip(results, labels, strict=True):
        shown.append(Series(result, label, colour_of(result, [one.colour for one in shown])))
    return shown


def colour_of(result: Run | Runs, taken: Collection[str] = ()) -> str:
    """Its algorithm's colour if that is free, or else the next that is."""
    choices = [palette.LEARNERS.get(result.algorithm, palette.OWN), *palette.SPARE]
    return next((one for one in choices if one not in taken), choices[len(taken) % len(choices)])


def curve_of(result: Run | Runs) -> Curve:
    """Returns where episodes end; else the reward so far; else the share that has learned."""
    if result.returns.size and not (result.swimmer and result.steps):
        return _returns(result)
    if result.cumulative_reward is not None:
        return _cumulative(result, np.atleast_2d(result.cumulative_reward))
    if not result.swimmer or np.isnan(result.learned_at).any():
        raise ValueError("these runs kept no curves: pass curves=True to learn_many")
    steps, learned_at = (
        np.linspace(0, result.steps or 0, 400),
        np.sort(result.learned_at, axis=None),
    )
    share = np.searchsorted(learned_at, steps, side="right") / len(learned_at)
    return Curve(steps, 100 * share, None, "step", SHARE)


def _returns(result: Run | Runs) -> Curve:
    """Means over runs and over neighbouring episodes: one episode's return is mostly luck."""
    returns = np.atleast_2d(result.returns)
    width = -(-returns.shape[1] // 100)
    firsts = np.arange(0, returns.shape[1], width)
    counts = np.add.reduceat(np.isfinite(returns).sum(axis=0), firsts)
    means = np.add.reduceat(np.nansum(returns, axis=0), firsts) / counts
    middles = (firsts + 1 + np.minimum(firsts + width, returns.shape[1])) / 2
    name = "mean return" + f" over {width:,} episodes" * (width > 1)
    return Curve(middles, means, None, "episode", name if returns.size > len(means) else "return")


def _cumulative(result: Run | Runs, paths: Floats) -> Curve:
    """From step 0, thinned to what a screen can show."""
    count = paths.shape[1]
    if count <= (MOST_POINTS if len(paths) == 1 else 100):
        steps = np.arange(1, count + 1)
    else:
        # A gait rocks to and fro. Sampling whole cycles keeps that from showing as a false ripple.
        cycle = len(best_gait(result.swimmer).states) if result.swimmer else 1
        stride = cycle * -(-count // (cycle * (MOST_POINTS if len(paths) == 1 else 125)))
        steps = np.r_[np.arange(stride, count, stride), count]
    sampled = np.sort(np.c_[np.zeros(len(paths)), paths[:, steps - 1]], axis=0)
    low, middle, high = (sampled[int(np.ceil(share * len(paths))) - 1] for share in (0.1, 0.5, 0.9))
    band = (low, high) if len(paths) > 1 else None
    swum = f" ({result.swimmer.unit or 'distance'} swum)" if result.swimmer else ""
    return Curve(np.r_[0.0, steps], middle, band, "step", f"cumulative reward{swum}")
