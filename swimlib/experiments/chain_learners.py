"""`learn_table`, `learn_linear` and `learn_dqn`: three ways to teach a long chain to swim."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from swimlib.agents.dqn import dqn
from swimlib.agents.linear import Features, linear_q_learning
from swimlib.agents.network import new_network, q_values
from swimlib.agents.q_learning import q_learning
from swimlib.agents.schedules import Epsilon
from swimlib.arguments import number, takes, whole_number
from swimlib.arrays import Floats
from swimlib.experiments.chain_run import ChainRun, TestedChain, Watch, stream
from swimlib.experiments.rates import checked_rate
from swimlib.worlds.arm_features import described, features_from
from swimlib.worlds.long_chain import LongChain

MAX_STEPS = 1_000_000
REWARD_SCALE = 10  # a network learns best from numbers near 1


def learn_table(
    chain: LongChain,
    *,
    steps: int = 3000,
    gamma: float = 0.95,
    epsilon: Epsilon = 0.3,
    q0: float = 0.0,
    seed: int = 0,
    watch: Watch = None,
) -> ChainRun:
    """`q_learning` at α = 1, with a table that gains a row of `q0` for each new state.

    `watch`, if given, is called with the run so far after each test of the greedy policy.

    >>> round(learn_table(sl.LongChain(4)).share, 2)
    1.0
    """
    settings = _settings(chain, steps, 1.0, gamma, epsilon, seed) | {"q0": number("q0", q0)}
    blank = [settings["q0"]] * chain.arms
    q: Any = defaultdict(blank.copy)
    run = ChainRun(chain, "table", settings, q, lambda s: np.array(q.get(_key(s), blank)))
    env = TestedChain(run, watch, observe=_key)
    return env.train(lambda steps, *rest: q_learning(env, q, steps, np.inf, *rest))


def learn_linear(
    chain: LongChain,
    features: Features | Sequence[str] = ("neighbours", "ends"),
    *,
    steps: int = 2000,
    alpha: float = 0.01,
    gamma: float = 0.5,
    epsilon: Epsilon = 0.3,
    seed: int = 0,
    watch: Watch = None,
) -> ChainRun:
    """`linear_q_learning`, from weights of 0.

    `features` is your function from a state to an array with a row for each arm. Or it lists any
    of chapter 16's groups, "lengths", "neighbours", "ends" and "position", which come with a
    constant. `watch` is as for `learn_table`.

    >>> round(learn_linear(sl.LongChain(20), ["neighbours", "ends"]).share, 2)
    1.0
    """
    settings = _settings(chain, steps, alpha, gamma, epsilon, seed)
    start = np.ones(chain.arms)
    if isinstance(features, list | tuple):
        names, function = tuple(described(start, features)), features_from(tuple(features))
    elif callable(features) and takes(features, ["state"]):
        function = _held_to_shape(features, chain.arms)
        names = ("",) * function(start).shape[1]
    else:
        raise ValueError(
            "features must be a function of the state, or a list such as ['neighbours', 'ends'],"
            f" not {features!r:.60}"
        )
    w = np.zeros(len(names))
    run = ChainRun(chain, "features", settings, w, lambda s: (function(s) * w).sum(1), names)
    env = TestedChain(run, watch, guarded=w)
    return env.train(lambda *rest: linear_q_learning(env, function, w, *rest))


def learn_dqn(
    chain: LongChain,
    *,
    steps: int = 3000,
    alpha: float = 0.003,
    gamma: float = 0.9,
    epsilon: Epsilon = 0.3,
    hidden: int = 64,
    memory: int = 10_000,
    batch: int = 32,
    refresh: int = 100,
    double: bool = False,
    noise: float = 0.0,
    seed: int = 0,
    watch: Watch = None,
) -> ChainRun:
    """`dqn`, on a new network of `hidden` units.

    The network is told ten times each reward, and `values` undoes that. `memory=1` switches
    replay off, and `refresh=1` the target network. `noise` is the standard deviation, in radii, of
    Gaussian noise on the rewards that it is told. `watch` is as for `learn_table`.

    >>> learn_dqn(sl.LongChain(5), steps=1000).share > 0.8
    True
    """
    if not isinstance(double, bool | np.bool_):
        raise ValueError(f"double must be True or False, not {double!r:.60}")
    parts: dict[str, Any] = {
        "memory": whole_number("memory", memory, 1, MAX_STEPS),
        "batch": whole_number("batch", batch, 1, 4096),
        "refresh": whole_number("refresh", refresh, 1),
        "double": bool(double),
    }
    settings = _settings(chain, steps, alpha, gamma, epsilon, seed) | parts
    settings["hidden"] = whole_number("hidden", hidden, 1, 4096)
    settings["noise"] = number("noise", noise, 0, 1000)
    net = new_network(chain.arms, settings["hidden"], chain.arms, stream(settings, "start"))
    run = ChainRun(chain, "DQN", settings, net, lambda s: q_values(net, s) / REWARD_SCALE)
    env = TestedChain(run, watch, scale=REWARD_SCALE, noise=settings["noise"])
    return env.train(lambda *rest: dqn(env, net, *rest, **parts))


def _settings(
    chain: LongChain, steps: int, alpha: float, gamma: float, epsilon: Epsilon, seed: int
) -> dict[str, Any]:
    if not isinstance(chain, LongChain):
        raise ValueError(f"chain must be a LongChain, such as LongChain(12), not {chain!r:.60}")
    if number("gamma", gamma, 0, 1) == 1:
        raise ValueError("gamma must be below 1: a swim that never ends has no finite return")
    return {
        "steps": whole_number("steps", steps, 1, MAX_STEPS),
        "alpha": number("alpha", alpha, 0, 1),
        "gamma": float(gamma),
        "epsilon": checked_rate("epsilon", epsilon),
        "seed": whole_number("seed", seed, 0),
    }


def _key(state: Floats) -> str:
    return "".join(["L" if sign > 0 else "S" for sign in np.asarray(state).tolist()])


def _held_to_shape(features: Features, arms: int) -> Features:
    def rows(state: Floats) -> Floats:
        x = np.asarray(features(state.copy()), dtype=float)
        if x.ndim != 2 or len(x) != arms or not x.size:
            raise ValueError(
                f"features must return a row for each of the {arms} arms and a column for each"
                f" feature, not an array of shape {x.shape}"
            )
        if not np.isfinite(x).all():
            raise ValueError(f"features must be finite, but are not in state {_key(state)}")
        return x

    return rows
