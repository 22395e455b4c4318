"""The yardsticks for `sl.learn_many`: the textbook numpy loop and tuned JAX.

All do Q-learning with random tie-breaks and return each run's total reward.
None tracks `learned_at`, which `sl.learn_many` does.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np

from swimlib.arrays import Floats
from swimlib.worlds.swimmer import Swimmer

ALPHA, GAMMA, EPSILON = 1.0, 0.95, 0.1


def textbook(swimmer: Swimmer, runs: int, steps: int) -> Floats:
    """One run after another, one numpy call after another."""
    rng = np.random.default_rng(0)
    rewards, next_states = swimmer.rewards, swimmer.next_states
    totals = np.zeros(runs)
    for run in range(runs):
        q, state = np.zeros(rewards.shape), 0
        for _ in range(steps):
            if rng.random() < EPSILON:
                action = rng.integers(swimmer.arms)
            else:
                action = rng.choice(np.flatnonzero(q[state] == q[state].max()))
            reward, next_state = rewards[state, action], next_states[state, action]
            q[state, action] += ALPHA * (reward + GAMMA * q[next_state].max() - q[state, action])
            totals[run] += reward
            state = next_state
    return totals


def textbook_gymnasium(name: str, steps: int) -> Floats:
    """The loop of Gymnasium's tutorials, for one run, at α = 0.1 and γ = 0.99."""
    env: Any = gymnasium.make(name)
    rng, q = np.random.default_rng(0), np.zeros((env.observation_space.n, env.action_space.n))
    (state, _), total = env.reset(seed=0), 0.0
    env.action_space.seed(0)
    for _ in range(steps):
        if rng.random() < EPSILON:
            action = env.action_space.sample()
        else:
            action = rng.choice(np.flatnonzero(q[state] == q[state].max()))
        next_state, reward, terminated, truncated, _ = env.step(action)
        target = reward + 0.99 * q[next_state].max() * (not terminated)
        q[state, action] += 0.1 * (target - q[state, action])
        total += reward
        state = env.reset()[0] if terminated or truncated else next_state
    return np.array([total])


def tuned_jax(swimmer: Swimmer, runs: int, steps: int, seed: int = 0) -> Floats:
    """One scan, runs on the last axis, float32, one random word a step, selects for indexing."""
    rewards = tuple(map(tuple, swimmer.rewards.tolist()))
    next_states = tuple(map(tuple, swimmer.next_states.tolist()))
    return np.asarray(_scan(rewards, next_states, runs, steps, seed), dtype=np.float64)


def sharded_jax(swimmer: Swimmer, runs: int, steps: int) -> Floats:
    """The same scan on half of the runs in each of two threads, which beats XLA's own sharing."""
    with ThreadPoolExecutor(2) as pool:
        return np.concatenate(list(pool.map(partial(tuned_jax, swimmer, runs // 2, steps), (0, 1))))


@partial(jax.jit, static_argnums=(0, 1, 2, 3))
def _scan(rewards: Any, next_states: Any, runs: int, steps: int, seed: Any) -> Any:
    def select(table: Any, state: Any, arm: int) -> Any:
        value = table[0][arm]
        for row in range(1, len(table)):
            value = jnp.where(state == row, table[row][arm], value)
        return value

    def step(carry: Any, key: Any) -> Any:
        q, state, total = carry
        word = jax.random.bits(key, (runs,), jnp.uint32)
        left, right = select(q, state, 0), select(q, state, 1)
        at_random = ((word >> 8) < int(EPSILON * 2**24)) | (left == right)
        arm = jnp.where(at_random, (word & 1) == 1, right > left)
        reward = jnp.where(arm, select(rewards, state, 1), select(rewards, state, 0))
        after = jnp.where(arm, select(next_states, state, 1), select(next_states, state, 0))
        old = jnp.where(arm, right, left)
        best = jnp.maximum(select(q, after, 0), select(q, after, 1))
        new = old + ALPHA * (reward + GAMMA * best - old)
        moves = jnp.arange(2 * len(rewards)).reshape(-1, 2, 1)
        return (jnp.where(moves == 2 * state + arm, new, q), after, total + reward), None

    q = jnp.zeros((len(rewards), 2, runs), jnp.float32)
    start = (q, jnp.zeros(runs, jnp.int32), jnp.zeros(runs, jnp.float32))
    (_, _, total), _ = jax.lax.scan(step, start, jax.random.split(jax.random.key(seed), steps))
    return total
