"""`learn` and `learn_many`: let an agent teach itself."""

from collections.abc import Callable
from typing import Any

from swimlib.agents.schedules import Alpha, Epsilon
from swimlib.experiments.job import Job
from swimlib.experiments.results import Run, Runs
from swimlib.experiments.runner import run_job
from swimlib.worlds.known import known


def learn(
    world: Any,
    algorithm: str | Callable[..., Any] = "q",
    *,
    alpha: Alpha | None = None,
    gamma: float | None = None,
    epsilon: Epsilon = 0.1,
    steps: int | None = None,
    episodes: int | None = None,
    seed: int = 0,
    rule: Callable[..., float] | None = None,
    ties: str = "random",
    q0: Any = 0.0,
    noise: float = 0.0,
) -> Run:
    """Let one agent learn in one world.

    Args:
        world: a swimmer, a `World`, or a Gymnasium environment with discrete spaces.
        algorithm: "q", "double-q", "sarsa", "planning", or an agent of your own. That is a function
            of `env` and any of `q`, `steps`, `episodes`, `alpha`, `gamma`, `epsilon` and `rng`,
            which it is given by name, whatever its own defaults. It updates `q` in place, or
            returns its own table.
        alpha: the learning rate: a number from 0 to 1, a schedule as for `epsilon`, or `ByVisits`.
            Left out, it is 1 where nothing in the target is left to chance, and 0.1 with chance,
            noise or SARSA's exploring. If the world never ends, our agents then let it fall, as
            min(0.1, 20/visits).
        gamma: the discount factor, from 0 to 1. Left out, it is 0.95, or higher in a world that
            never ends and needs more patience. Planning needs it below 1.
        epsilon: the chance of a random action: a number from 0 to 1, a `LinearSchedule`, or any
            function of the step. Steps count from 1, and on through every episode.
        steps: how many moves to make. The default in a world that never ends is 1,000.
        episodes: how many episodes to finish, in place of `steps`. Other worlds default to 500.
        seed: the same seed gives the same run, in the browser too.
        rule: your own update in place of `q_update` or `double_q_update`, with the same arguments.
            It is given read-only numpy tables, and γ = 0 on an episode's last move.
        ties: "random", or "first" to always take the first of equally good actions.
        q0: the value that every entry of the Q-table starts with, or a whole table.
        noise: the standard deviation of Gaussian noise on the rewards that the agent is told.

    >>> run = learn(sl.load_swimmer(), epsilon=0.5, steps=1000)
    >>> run.gait.route
    'LL → SL → SS → LS → LL'
    """
    settings = alpha, gamma, epsilon, steps, episodes, seed, rule, ties, q0, noise
    job = Job(known(world), algorithm, *settings)
    return Run.of(job, run_job(job, runs=1, curves=True, moves=True))


def learn_many(
    world: Any,
    algorithm: str | Callable[..., Any] = "q",
    *,
    runs: int = 100,
    alpha: Alpha | None = None,
    gamma: float | None = None,
    epsilon: Epsilon = 0.1,
    steps: int | None = None,
    episodes: int | None = None,
    seed: int = 0,
    rule: Callable[..., float] | None = None,
    ties: str = "random",
    q0: Any = 0.0,
    noise: float = 0.0,
    curves: bool = False,
) -> Runs:
    """Let many agents learn independently, with the arguments of `learn`.

    Run 0 is the run that `learn` gives for the same seed, and no run depends on how many were
    asked for. `curves=True` keeps every run's final Q-table and, given `steps`, its cumulative
    reward. A big job is compiled, which takes some seconds the first time. Code of your own never
    is, so it runs at Python's pace.

    >>> learn_many(sl.load_swimmer(), runs=100, epsilon=0.0).share_learned
    0.0
    """
    settings = alpha, gamma, epsilon, steps, episodes, seed, rule, ties, q0, noise
    job = Job(known(world), algorithm, *settings)
    return Runs.of(job, run_job(job, runs, bool(curves)))
