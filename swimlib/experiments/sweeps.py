"""`sweep`: the same experiment over every combination of some settings."""

from __future__ import annotations

import inspect
from collections.abc import Collection
from itertools import product
from typing import TYPE_CHECKING, Any

import numpy as np

from swimlib.arguments import one_of
from swimlib.experiments.job import Job
from swimlib.experiments.labels import cell, numbered_if_alike
from swimlib.experiments.learning import learn
from swimlib.experiments.results import Runs
from swimlib.experiments.runner import run_job
from swimlib.progress import progress
from swimlib.worlds.known import known

if TYPE_CHECKING:
    import pandas as pd


def sweep(world: Any, algorithm: Any = "q", *, runs: int = 100, **settings: Any) -> pd.DataFrame:
    """`learn_many` for every combination of settings, as one DataFrame with a row a run.

    Give any argument of `learn`, the world and the algorithm too, as a list of values to try.
    Every combination uses the same seed, unless that is a list as well. The columns are `world`,
    the settings, `run`, and the `learned_at`, `total_reward` and `score` of a `Run`. Where episodes
    end, each score is discounted by its own γ, so compare scores at one γ only.

    >>> table = sweep(sl.load_swimmer(), runs=50, epsilon=[0.0, 0.5], alpha=[0.5, 1])
    >>> table.groupby("epsilon")["score"].median().round(3).to_dict()
    {0.0: 0.0, 0.5: 0.065}
    """
    import pandas as pd

    defaults = {name: p.default for name, p in inspect.signature(learn).parameters.items()}
    for name in settings:
        one_of("a setting's name", name, list(defaults)[2:])
    given = defaults | {"world": world, "algorithm": algorithm} | settings
    axes = {name: _choices(name, value) for name, value in given.items()}
    # Every job is checked before any starts, so that a slip in the last costs no waiting.
    combinations = [dict(zip(axes, chosen, strict=True)) for chosen in product(*axes.values())]
    jobs = [Job(**{name: value for name, (value, _) in one.items()}) for one in combinations]
    for job in jobs:
        job.checked_runs(runs, curves=False)
    tables = []
    with progress(len(jobs), "sweeping") as advance:
        for job, one in zip(jobs, combinations, strict=True):
            labels = {name: label for name, (_, label) in one.items() if label is not None}
            tables.append(Runs.of(job, run_job(job, runs, curves=False)).table().assign(**labels))
            advance(1)
    return pd.concat(tables, ignore_index=True)


def _choices(name: str, given: Any) -> list[tuple[Any, str | None]]:
    """Each value to try, with a label if its own would not tell it from another."""
    several = isinstance(given, Collection) and not isinstance(given, str)
    is_one_table = name == "q0" and several and np.ndim(next(iter(given), 0)) == 1
    values = list(given) if several and not is_one_table else [given]
    if not values:
        raise ValueError(f"{name} must have at least one value to try")
    if name == "world":
        values = list(map(known, values))
    own = [value.name if name == "world" else str(cell(value)) for value in values]
    labels = numbered_if_alike(own)
    return [
        (v, new if new != old else None) for v, old, new in zip(values, own, labels, strict=True)
    ]
