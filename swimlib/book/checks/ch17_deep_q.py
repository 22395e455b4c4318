"""Checks for chapter 17."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from swimlib.agents.network import gradients, new_network, q_values
from swimlib.arrays import Floats
from swimlib.book.checks.calling import Case, as_numbers, call, quietly
from swimlib.book.checks.exercise import Praise, exercise
from swimlib.book.checks.matching import Slips, match_function, match_number
from swimlib.book.checks.verdict import Mistake


@exercise("network-by-hand")
def network_by_hand(answer: Any) -> Praise:
    slips = {
        "The second unit's sum is negative, so its output is 0.": -2.75,
        "A negative sum gives 0, not its size.": 9.25,
        "Add the output's bias, 0.25.": 3.0,
        "Each hidden unit adds its bias before the max.": 4.25,
        "That is the first hidden unit. Now weigh the two units' outputs.": 1.5,
    }
    match_number(answer, 3.25, slips, within=0.005)
    return "The second unit is silent in this state, so learning here would not change its weights."


def _arrays(**values: Any) -> Case:
    return {k: np.array(v) if isinstance(v, list) else v for k, v in values.items()}


@exercise("batch-targets")
def batch_targets(answer: Any) -> Praise:
    slips: Slips = {
        "That is the largest value in the whole batch. Each move needs its own row's: axis=1.": (
            lambda r, q, end, g: r + g * q.max() * ~end
        ),
        "axis=0 runs down the batch. The actions are along axis=1.": (
            lambda r, q, end, g: r + g * q.max(0) * ~end
        ),
        "argmax is the best action's number. The target needs its value.": (
            lambda r, q, end, g: r + g * q.argmax(1) * ~end
        ),
        "Where terminated is true, the target is the reward alone.": (
            lambda r, q, end, g: r + g * q.max(1)
        ),
        "A move that ends the episode still earns its reward.": (
            lambda r, q, end, g: (r + g * q.max(1)) * ~end
        ),
        "You keep the future where the episode ends, and drop it where it goes on.": (
            lambda r, q, end, g: r + g * q.max(1) * end
        ),
        "Discount the next value by gamma.": lambda r, q, end, g: r + q.max(1) * ~end,
    }
    # Square, so that the wrong axis gives a wrong answer that can be named, and not an error.
    cases = [
        _arrays(
            rewards=[1.0, 2], next_values=[[3.0, 8], [6, 4]], terminated=[False, True], gamma=0.5
        ),
        _arrays(
            rewards=[0.5, -1, 2],
            next_values=[[1.0, 2, 7], [-3, -2, -4], [5, 0, 1]],
            terminated=[True, False, False],
            gamma=0.9,
        ),
    ]
    match_function(answer, cases, lambda r, q, end, g: r + g * q.max(1) * ~end, slips)
    return "That is the target of chapter 4, a batch at a time."


def _valued(chooser: Floats, valuer: Floats) -> Floats:
    return np.asarray(valuer[np.arange(len(valuer)), chooser.argmax(1)])


@exercise("double-targets")
def double_targets(answer: Any) -> Praise:
    slips: Slips = {
        "That is plain DQN: the frozen network both chooses and values.": (
            lambda r, net, frozen, g: r + g * frozen.max(1)
        ),
        "The learning network both chooses and values. Read the value from the frozen one.": (
            lambda r, net, frozen, g: r + g * net.max(1)
        ),
        "The roles are swapped. The learning network chooses, and the frozen one values.": (
            lambda r, net, frozen, g: r + g * _valued(frozen, net)
        ),
        "That is the chosen action's number. Look up its value in frozen_values.": (
            lambda r, net, frozen, g: r + g * net.argmax(1)
        ),
        "Discount the next value by gamma.": lambda r, net, frozen, g: r + _valued(net, frozen),
    }
    cases = [
        _arrays(
            rewards=[1.0, 0, -1],
            net_values=[[2.0, 1], [0, 4], [5, 3]],
            frozen_values=[[0.5, 3], [6, 2], [7, 1]],
            gamma=0.5,
        ),
        _arrays(
            rewards=[0.5, 2],
            net_values=[[-1.0, -3, -2], [0, 1, 2]],
            frozen_values=[[-4.0, 1, 0], [3, 5, 4]],
            gamma=0.9,
        ),
    ]
    match_function(answer, cases, lambda r, net, frozen, g: r + g * _valued(net, frozen), slips)
    return "It can never exceed plain DQN's target, which takes the frozen network's largest value."


@dataclass(frozen=True)
class _Loss:
    """A function that a verdict can name, with its true gradient."""

    formula: str
    value: Callable[[Floats], Any]
    slope: Callable[[Floats], Any]

    def __call__(self, w: Floats) -> float:
        return float(self.value(np.asarray(w)))

    def __repr__(self) -> str:
        return f"lambda w: {self.formula}"


@exercise("check-gradient")
def check_gradient(answer: Any) -> Praise:
    slips: Slips = {
        "That is twice the slope. From w − h to w + h is a distance of 2h.": (
            lambda loss, w: 2 * loss.slope(w)
        ),
        "That is half the slope. From w to w + h is a distance of h.": (
            lambda loss, w: loss.slope(w) / 2
        ),
        "The sign is wrong: subtract the loss below from the loss above.": (
            lambda loss, w: -loss.slope(w)
        ),
        "You nudge every weight at once. Nudge one, and leave the others as they are.": (
            lambda loss, w: np.full(len(w), loss.slope(w).sum())
        ),
        "Python reads / 2 * h as halving, and then multiplying by h. Write / (2 * h).": (
            lambda loss, w: 1e-12 * loss.slope(w)
        ),
        "Divide the change in the loss by the change in the weight.": (
            lambda loss, w: 1e-6 * loss.slope(w),
            lambda loss, w: 2e-6 * loss.slope(w),
        ),
    }
    product = _Loss("w[0] * w[1]", lambda w: w[0] * w[1], lambda w: w[::-1])
    cubes = _Loss("sum(w**3)", lambda w: sum(w**3), lambda w: 3 * w**2)
    cases = [_arrays(loss=product, w=[2.0, 5]), _arrays(loss=cubes, w=[1.0, -2, 0.5])]
    match_function(answer, cases, lambda loss, w: loss.slope(w), slips, within=1e-3)

    loss, w = _network_loss()
    with quietly():
        hers = as_numbers(call(answer, {"loss": loss, "w": w}), w.shape)
    if not (gap := abs(hers - loss.slope(w)).max()) < 1e-3:
        raise Mistake(f"On a network's {len(w)} weights a slope is out by {gap:.2g}. Use h = 1e-6.")
    return f"On a network's {len(w)} weights, your slopes and backpropagation's agree within 0.001."


def _network_loss() -> tuple[_Loss, Floats]:
    """A small network's loss as a function of one flat array of weights, and such an array."""
    rng = np.random.default_rng(0)
    blank = new_network(3, 4, 3, rng)
    states, actions, targets = rng.normal(size=(8, 3)), rng.integers(3, size=8), rng.normal(size=8)
    ends = np.cumsum([part.size for part in blank])

    def net(w: Floats) -> list[Floats]:
        return [a.reshape(b.shape) for a, b in zip(np.split(w, ends[:-1]), blank, strict=True)]

    loss = _Loss(
        "a network's loss",
        lambda w: np.mean((q_values(net(w), states)[np.arange(8), actions] - targets) ** 2) / 2,
        lambda w: np.concatenate([g.ravel() for g in gradients(net(w), states, actions, targets)]),
    )
    return loss, rng.normal(size=ends[-1])
