"""Checks for chapter 3."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from swimlib.agents.updates import q_update
from swimlib.arrays import Floats, Ints
from swimlib.book.checks.calling import as_numbers, call, quietly
from swimlib.book.checks.exercise import Praise, exercise
from swimlib.book.checks.matching import Slips, match_function, match_number, told_apart
from swimlib.book.checks.updates import (
    AHEAD_SLIPS,
    BLEND_SLIPS,
    NO_FUTURE,
    WHOLE_TABLE,
    WRONG_STATE,
    Formula,
    at_work,
    best_ahead,
    blend,
    numbers_used,
    slipped_halves,
    update_cases,
)
from swimlib.book.checks.verdict import Mistake
from swimlib.exact import optimal_q
from swimlib.files import load_swimmer
from swimlib.worlds.swimmer import REWARDS


@exercise("one-update")
def one_update(answer: Any) -> Praise:
    old, reward, ahead, alpha, gamma = 1.0, 1.53, 2.0, 0.5, 0.9
    slips = {why: slip(old, reward, ahead, alpha, gamma) for why, slip in BLEND_SLIPS.items()} | {
        WRONG_STATE: blend(old, reward, 3.0, alpha, gamma),
        "Use the larger of the next state's values.": blend(old, reward, -1.0, alpha, gamma),
        NO_FUTURE: blend(old, reward, 0.0, alpha, gamma),
        "The old value is the right arm's 1.0.": blend(3.0, reward, ahead, alpha, gamma),
    }
    match_number(answer, blend(old, reward, ahead, alpha, gamma), slips, within=0.005)
    return f"The target is {reward + gamma * ahead:.2f}, and α = 0.5 goes half-way there from 1."


@exercise("discounted-return")
def discounted_return(answer: Any) -> Praise:
    def discounted(rewards: list[float], gamma: float) -> float:
        return sum(reward * gamma**k for k, reward in enumerate(rewards))

    slips: Slips = {
        "γ is missing: that is the plain sum.": lambda r, g: sum(r),
        "The first reward counts in full: start from γ⁰.": lambda r, g: g * discounted(r, g),
        "That discounts the early rewards, not the late.": lambda r, g: discounted(r[::-1], g),
        "Each further step takes another factor of γ.": (
            lambda r, g: r[0] + g * sum(r[1:]),
            lambda r, g: g * sum(r),
        ),
        "That is the first reward alone. Is return inside the loop?": lambda r, g: r[0],
        "That is the last term alone. Add them all up.": lambda r, g: r[-1] * g ** (len(r) - 1),
        "The last reward is left out.": lambda r, g: discounted(r[:-1], g),
        "You multiply γ by the step. Raise it to that power, with **.": (
            lambda r, g: sum(reward * g * k for k, reward in enumerate(r))
        ),
        "A reward that comes twice is discounted as at its first place. Use enumerate.": (
            lambda r, g: sum(reward * g ** r.index(reward) for reward in r)
        ),
    }
    cases = [
        {"rewards": [2.0, 1.0], "gamma": 0.5},
        {"rewards": [3.0], "gamma": 0.5},
        {"rewards": [3.0, 1.0, 5.0], "gamma": 0.0},
        {"rewards": [-1.4, 1.53, 1.53, -1.0], "gamma": 0.9},
    ]
    match_function(answer, cases, discounted, slips)
    return "Q* is the largest such return that any future can give after a move."


@exercise("q-update")
def own_q_update(answer: Any) -> Praise:
    def update(ahead: Formula, mix: Formula) -> Formula:
        return lambda q, s, a, r, n, al, g: mix(q[s, a], r, ahead(q, s, a, n), al, g)

    slips = {why: update(*pair) for why, pair in slipped_halves(best_ahead, AHEAD_SLIPS).items()}
    cases = update_cases("q")
    match_function(answer, cases, q_update, slips, unchanged=["q"], describe=numbers_used)
    return at_work(answer, "q", "middle")


@exercise("value-iteration")
def value_iteration(answer: Any) -> Praise:
    for reward, point in REWARDS.items():
        swimmer = load_swimmer(reward=reward)
        rewards, next_states = np.array(swimmer.rewards), np.array(swimmer.next_states)
        case = {"rewards": rewards, "next_states": next_states}
        with quietly():
            tables = {
                gamma: as_numbers(call(answer, case | {"gamma": gamma}), rewards.shape)
                for gamma in (0.6, 0.95)
            }
        for gamma, q in tables.items():
            best = np.asarray(optimal_q(swimmer, gamma))
            if not np.abs(q - best).max() <= 0.001:
                state, action = divmod(int(np.abs(q - best).argmax()), swimmer.arms)
                got, want = told_apart(q[state, action], best[state, action])
                why = _why_not_solved(tables, gamma, rewards, next_states)
                raise Mistake(
                    f"{why}With the {point}'s rewards and gamma = {gamma} your"
                    f" q[{state}, {action}] is {got}, not {want}."
                )
    return "That is Q*. You needed the whole table to get it; the swimmer must manage without."


def _why_not_solved(
    tables: dict[float, Floats], gamma: float, rewards: Floats, next_states: Ints
) -> str:
    q = tables[gamma]
    for count, swept in _sweeps(rewards, next_states, gamma):
        if np.allclose(q, swept, 0, 1e-9):
            done = "one sweep" if count == 1 else f"{count} sweeps"
            return f"That is {done} from zero, which is too few. "
    if q.any() and np.array_equal(q, q.round()):
        return "Your table holds only whole numbers. Make it of floats, as np.zeros((4, 2)) is. "
    if q.any() and all(np.array_equal(q, other) for other in tables.values()):
        return "Your table is the same whatever gamma you are given. "
    for why, ahead in (WRONG_STATE, q.max(axis=1, keepdims=True)), (WHOLE_TABLE, q.max()):
        if np.allclose(q, rewards + gamma * ahead, 0, 0.001):
            return f"{why} "
    return ""


def _sweeps(rewards: Floats, next_states: Ints, gamma: float) -> Iterator[tuple[int, Floats]]:
    """The table after each sweep, whether it is replaced all at once or an entry at a time."""
    at_once, in_place = np.zeros((2, *rewards.shape))
    for count in range(1, 200):
        at_once = rewards + gamma * at_once.max(axis=1)[next_states]
        for move, after in np.ndenumerate(next_states):
            in_place[move] = rewards[move] + gamma * in_place[after].max()
        yield from ((count, at_once), (count, in_place))
