"""When a swimmer learned: the definition of `learned_at`."""

from collections.abc import Callable

import numpy as np

from swimlib.arrays import Floats, Ints
from swimlib.exact.gait import best_gait, best_moves
from swimlib.worlds.swimmer import Swimmer

UNTIMED = -1  # in place of a step, for a table that could not be watched
LAST_SHARE = 0.1  # of a run: a gait taken up later than this may be luck, and does not count


def judge(swimmer: Swimmer) -> Callable[[Ints, Ints, Ints], Floats]:
    """A function that works out `learned_at` from the `favourites`, `since` and `steps` of Notes.

    A state's favourite is its strictly greedy action. A run has learned once its favourites trace
    a best gait (any one, if there are several) and never change on it again. If no gait moves
    forward, every run gets inf.
    """
    best = best_moves(swimmer.world)
    rows = np.flatnonzero(best.any(axis=1))
    places = np.arange(len(rows))
    # Indexed by a state's place in `rows` and by its favourite. TIE indexes the last column.
    right = np.zeros((len(rows), swimmer.arms + 1), dtype=bool)
    right[:, :-1] = best[rows] & (best_gait(swimmer).speed > 0)
    onward = np.zeros(right.shape, dtype=np.int64)
    onward[:, :-1] = np.searchsorted(rows, swimmer.next_states[rows]) * best[rows]

    def learned_at(favourites: Ints, since: Ints, steps: Ints) -> Floats:
        chosen = favourites[:, rows]
        latest = np.where(right[places, chosen], since[:, rows], np.inf).ravel()
        ahead = (onward[places, chosen] + len(rows) * np.arange(len(chosen))[:, None]).ravel()
        # Follow the favourites from every state, twice as far each time, to the latest change.
        for _ in range((len(rows) - 1).bit_length()):
            latest, ahead = np.maximum(latest, latest[ahead]), ahead[ahead]
        step = latest.reshape(chosen.shape).min(axis=1)
        step[step > (1 - LAST_SHARE) * steps] = np.inf
        return np.where(step == UNTIMED, np.nan, step)

    return learned_at
