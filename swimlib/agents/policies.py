"""How to choose an action, given the values of a state's actions."""

from math import inf

from swimlib.agents.types import Rng, Row


def epsilon_greedy(values: Row, epsilon: float, rng: Rng) -> int:
    """A random action with probability `epsilon`, or else the best.

    `values` is one row of a Q-table, and `rng` a numpy random generator.

    >>> rng = np.random.default_rng(0)
    >>> [epsilon_greedy([1.0, 3.0], 0.0, rng) for _ in range(3)]
    [1, 1, 1]
    """
    if rng.random() < epsilon:
        return random_action(values, rng)
    return greedy(values, rng)


def greedy(values: Row, rng: Rng) -> int:
    """The action of highest value, with ties broken at random.

    >>> rng = np.random.default_rng(0)
    >>> sorted({greedy([2.0, 1.0, 2.0], rng) for _ in range(50)})
    [0, 2]
    """
    best, ties, action = 0, 1, 1
    while action < len(values):
        if values[action] == values[best]:
            ties += 1
            if rng.random() < 1 / ties:  # reservoir sampling
                best = action
        elif values[action] > values[best]:
            best, ties = action, 1
        action += 1
    return best


def first_best(values: Row, rng: Rng) -> int:
    """Like `greedy`, but a tie goes to the first action, as it does with `np.argmax`."""
    best = 0
    for action in range(1, len(values)):
        if values[action] > values[best]:
            best = action
    return best


def random_action(values: Row, rng: Rng) -> int:
    """Any action that the state offers, each as likely as the next.

    One that is not offered has the value -inf. A row of nothing else offers them all.
    """
    while True:
        action = int(rng.random() * len(values))  # as rng.integers, at a fraction of the cost
        if values[action] != -inf or max(values) == -inf:
            return action
