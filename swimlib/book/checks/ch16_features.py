"""Checks for chapter 16."""

from typing import Any

import numpy as np

from swimlib.arrays import Floats
from swimlib.book.checks.calling import as_numbers, call, quietly, shown
from swimlib.book.checks.exercise import Praise, exercise
from swimlib.book.checks.matching import Slips, match_function
from swimlib.book.checks.verdict import Mistake
from swimlib.experiments.chain_learners import learn_linear
from swimlib.plots.svg.long_chain import run_picture
from swimlib.worlds.long_chain import LongChain

SPHERES, RUNS, STEPS = 12, 5, 1000


@exercise("weights-by-hand")
def weights_by_hand(answer: Any) -> Praise:
    got = as_numbers(answer, (3,))
    w, x = np.array([0.2, 0.3, -0.1]), np.array([1, 0, 1])
    if np.allclose(got, w + 0.09 * x, atol=1e-3):
        return "The move's value has gone from 0.1 to 0.28, and every other move's has changed too."
    slips: dict[str, Any] = {
        "A weight whose feature is 0 had no part in the value, so it stays as it is.": w + 0.09,
        "That is the change. Add it to the old weights.": 0.09 * x,
        "Multiply the error by α.": w + 0.9 * x,
        "Your error is 1. Did you discount by γ, and subtract the move's own value?": w + 0.1 * x,
        "The target needs the best value in the next state, as well as the reward.": w + 0.05 * x,
        "The value was too low, so the weights should rise.": w - 0.09 * x,
        "Use the features of the move just made, not of the next one.": [0.29, 0.39, -0.1],
    }
    named = [why for why, slip in slips.items() if np.allclose(got, slip, atol=1e-3)]
    raise Mistake(named[0] if named else f"{shown(got)} is not it. Find the error δ first.")


def _error(w: Floats, x: Floats, r: float, later: Floats, end: bool, gamma: float) -> float:
    return float(r + (0 if end else gamma * max(later @ w)) - x @ w)


def _updated(
    w: Floats, x: Floats, r: float, later: Floats, end: bool, alpha: float, gamma: float
) -> Floats:
    return w + alpha * _error(w, x, r, later, end, gamma) * x


@exercise("semi-gradient")
def semi_gradient(answer: Any) -> Praise:
    slips: Slips = {
        "Each weight moves in proportion to its own feature: multiply by x.": (
            lambda w, x, r, n, end, a, g: w + a * _error(w, x, r, n, end, g)
        ),
        "That is the change. Add it to w.": lambda w, *move: _updated(w, *move) - w,
        "The weights move the wrong way. The error is the target less the value.": (
            lambda w, *move: 2 * w - _updated(w, *move)
        ),
        "When terminated is true there is no future, and the target is the reward alone.": (
            lambda w, x, r, n, end, a, g: _updated(w, x, r, n, False, a, g)
        ),
        "Discount the next state's value by gamma.": (
            lambda w, x, r, n, end, a, g: _updated(w, x, r, n, end, a, 1)
        ),
        "Subtract the move's present value, x @ w, from the target.": (
            lambda w, x, *move: _updated(w, x, *move) + move[-2] * (x @ w) * x
        ),
        "The move's value is one number, x @ w. x * w leaves the products unsummed.": (
            lambda w, x, *move: _updated(w, x, *move) + move[-2] * (x @ w - x * w) * x
        ),
        "Take the largest of the values next_x @ w, not of the features.": (
            lambda w, x, r, n, end, a, g: _updated(w, x, r, n.max(0)[None], end, a, g),
            lambda w, x, r, n, end, a, g: w + a * (r + g * n.max() * (not end) - x @ w) * x,
        ),
        "That follows the target's gradient too. A semi-gradient holds the target fixed.": (
            lambda w, x, r, n, end, a, g: (
                w + a * _error(w, x, r, n, end, g) * (x - g * (not end) * n[np.argmax(n @ w)])
            )
        ),
    }
    names = "w", "x", "reward", "next_x", "terminated", "alpha", "gamma"
    moves = [
        ([1.0, 2], [1.0, 0], 1.0, [[1.0, 0], [0, 1]], False, 0.5, 0.5),
        ([1.0, 2], [1.0, 0], 3.0, [[1.0, 0], [0, 1]], True, 0.5, 0.5),
        ([0.5, -1, 2], [1.0, -2, 0.5], -1.0, [[1.0, 3, 0], [1, 1, -1]], False, 0.1, 0.9),
    ]
    cases = [
        {k: np.array(v) if isinstance(v, list) else v for k, v in zip(names, move, strict=True)}
        for move in moves
    ]
    match_function(answer, cases, _updated, slips)
    return "Put a network's gradient in place of x, and this is the update of chapter 17."


@exercise("three-features")
def three_features(answer: Any) -> Praise:
    chain = LongChain(SPHERES)
    first = np.array(call(answer, {"state": np.ones(chain.arms)}), dtype=object)
    if first.ndim != 2 or len(first) != chain.arms or not first.size:
        raise Mistake(
            f"For {chain.arms} arms you return an array of shape {first.shape}. It needs a row"
            " for each arm and a column for each feature, as np.column_stack gives."
        )
    if first.shape[1] > 3:
        raise Mistake(f"That is {first.shape[1]} features. Make do with three.")

    def features(state: Floats) -> Floats:
        x: Floats = as_numbers(call(answer, {"state": state}), first.shape)
        if not np.isfinite(x).all():
            raise Mistake(f"With state = {shown(state)} a feature is not a finite number.")
        return x

    known: dict[bytes, Floats] = {}  # checking each answer takes longer than learning from it

    def remembered(state: Floats) -> Floats:
        if (key := state.tobytes()) not in known:
            known[key] = features(state)
        return known[key]

    with quietly():
        runs = [learn_linear(chain, remembered, steps=STEPS, seed=seed) for seed in range(RUNS)]
    runs.sort(key=lambda run: run.share)
    middle = runs[RUNS // 2]
    said = f"The runs reach {', '.join(f'{run.share:z.2f}' for run in runs)} of the wave's speed"
    if middle.diverged_at:
        raise Mistake("The weights diverge. Keep each feature between about −1 and 1.")
    if middle.share < 0.9:
        cycle = list(middle.route.arms[middle.route.opening :])
        hint = (
            f"The median run goes round arms {shown(cycle)}, counted from 0."
            if np.ptp(first.astype(float), axis=0).any()
            else "When every arm is long your rows are all alike, so a wave may start anywhere."
        )
        raise Mistake(f"{said}, and the median must be 0.9. {hint}")
    return f"{said}.", run_picture(middle)


@exercise("runaway")
def runaway(answer: Any) -> Praise:
    slips: Slips = {
        "That is the relative change in w. The factor is 1 more.": (
            lambda x, y, a, g: a * x * (g * y - x)
        ),
        "The update multiplies the error by the feature x, as well as by α.": (
            lambda x, y, a, g: 1 + a * (g * y - x)
        ),
        "Discount the next value by γ.": lambda x, y, a, g: 1 + a * x * (y - x),
        "The error is the target less the value, not the other way round.": (
            lambda x, y, a, g: 1 - a * x * (g * y - x)
        ),
        "The update uses the feature of the move just made, x, and not next_x.": (
            lambda x, y, a, g: 1 + a * y * (g * y - x)
        ),
    }
    cases = [
        dict(zip(("x", "next_x", "alpha", "gamma"), case, strict=True))
        for case in ((1.0, 2.0, 0.1, 0.9), (2.0, 1.0, 0.1, 0.5), (0.5, 3.0, 0.4, 0.8))
    ]
    match_function(answer, cases, lambda x, y, a, g: 1 + a * x * (g * y - x), slips)
    return "For x > 0 it exceeds 1 whenever γ × next_x > x. A smaller α only slows the runaway."
