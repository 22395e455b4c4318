"""The best discounted values Q*, and which γ makes them the best in the long run too."""

from functools import lru_cache
from typing import Any

import numpy as np

from swimlib.arguments import number
from swimlib.arrays import Ints
from swimlib.exact.gait import MOST_STATES, best_gait, best_moves, endless
from swimlib.exact.markov_chain import as_chances
from swimlib.exact.policy_iteration import first_policy, improve
from swimlib.exact.policy_values import earnings, score
from swimlib.worlds.known import table_needed
from swimlib.worlds.qtable import QTable, labelled
from swimlib.worlds.world import World

STUDY_GAMMA = 0.95
PATIENT_GAMMAS = (STUDY_GAMMA, 0.98, 0.99, 0.995, 0.998, 0.999, 0.9995, 0.9998, 0.9999)
ALMOST_ONE = 1 - 1e-6


def optimal_q(world: Any, gamma: float | None = None) -> QTable:
    """The exact Q* of any world whose table is known, laid out like `run.q`.

    A row's largest entry marks the state's best action, and −inf one that it does not offer. With
    no `gamma`, it takes the one that `learn` would. A time limit is left out of account.

    >>> optimal_q(sl.load_swimmer(), gamma=0.95)[0].round(4)
    array([1.2615, 1.2085])
    """
    table = table_needed(world)
    gamma = default_gamma(table) if gamma is None else number("gamma", gamma, 0, 1)
    policy = first_policy(table)
    q = improve(table, ALMOST_ONE if gamma == 1 else gamma, policy)
    if gamma == 1:  # it had to start from a policy that ends its episodes where that pays
        q = improve(table, gamma, policy) if table.has_ends else np.full(table.shape, np.inf)
    if np.isposinf(q).any():
        raise ValueError(
            "gamma must be below 1 for optimal_q here: undiscounted, rewards that never end add up"
            " to no finite value. Leave gamma out for one that is patient enough."
        )
    return labelled(q, table)


def critical_gamma(swimmer: Any) -> float:
    """The γ above which Q* takes a best gait's action in every state of that gait.

    `swimmer` is as for `best_gait`. The search scans down from 1 − 10⁻⁶, in steps of 3% of 1 − γ,
    and bisects the first failure.

    >>> round(critical_gamma(sl.load_swimmer()), 4)
    0.9182
    """
    world = table_needed(swimmer)
    if best_gait(world).speed <= 0:
        raise ValueError(f"{world.name} has no gait that moves forward, so no γ makes Q* swim")
    high, policy = 1.0, first_policy(world)
    for low in (1 - np.geomspace(1 - ALMOST_ONE, 1, 460)).tolist():
        if not _swims(world, low, policy):
            while high - low > 1e-10:
                middle = (low + high) / 2
                low, high = (low, middle) if _swims(world, middle, policy) else (middle, high)
            return high
        high = low
    return 0.0


def best_score(world: World, gamma: float) -> float:
    """The most that any policy can score. `gamma` counts only where episodes end."""
    if world.has_ends:
        return score(world, optimal_q(world, gamma), gamma)
    return _long_run_reward(world, ALMOST_ONE)


@lru_cache(maxsize=8)
def default_gamma(world: World) -> float:
    """The study's γ, or else the least that is patient enough with some to spare.

    Just above the critical γ, the best action wins by too little to be learned. So a γ must still
    do with its horizon, 1/(1 − γ), cut by a third.
    """
    safe = (
        gamma
        for gamma in PATIENT_GAMMAS
        if is_patient_enough(world, gamma) and is_patient_enough(world, 1 - 1.5 * (1 - gamma))
    )
    return next(safe, PATIENT_GAMMAS[-1])


def is_patient_enough(world: World, gamma: float) -> bool:
    """False if the world never ends, and Q* at this γ earns less a step than could be earned."""
    if world.has_ends or len(world.states) > MOST_STATES:
        return True
    if world.swimmer:
        return best_gait(world).speed <= 0 or _swims(world, gamma, first_policy(world))
    shortfall = _long_run_reward(world, ALMOST_ONE) - _long_run_reward(world, gamma)
    return bool(shortfall <= 1e-9 * np.abs(world.reward).max())


def _swims(world: World, gamma: float, policy: Ints) -> bool:
    q = improve(world, gamma, policy)
    greedy = q == q.max(axis=1, keepdims=True)
    return bool(endless(best_moves(world) & greedy, world).any())


@lru_cache(maxsize=8)
def _long_run_reward(world: World, gamma: float) -> float:
    improve(world, gamma, policy := first_policy(world))
    return earnings(world, as_chances(world, policy), gamma)
