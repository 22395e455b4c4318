"""What the solver is asked for: a swimmer's table, one stroke's path, one instant's flow."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from swimlib.arguments import number, whole_number
from swimlib.arrays import Floats
from swimlib.progress import progress
from swimlib.stokes.chain import Chain, centred
from swimlib.stokes.fluids import Box2D, Fluid
from swimlib.worlds.swimmer import MAX_SPHERES, RADII, Swimmer, arm_moved, state_after, state_names

STUDY_BOX = Box2D(50, 20)
MAX_FRAMES = 1_000
MAX_POINTS = 1_000_000
BATCH_POINTS = 1_000


def simulate(
    spheres: int = 3,
    arm_length: float = 10,
    stroke: float = 4,
    fluid: Fluid = STUDY_BOX,
    reward: str | None = None,
) -> Swimmer:
    """Solve Stokes flow around a force-free chain of spheres, and return it as a swimmer.

    Lengths are in sphere radii. An arm runs from centre to centre, and is `arm_length` when
    long and `arm_length - stroke` when short. `fluid` is a `Box2D` or `Unbounded3D()`, and
    `reward` is as in `load_swimmer`. The solver chooses its own resolution.

    In a box, the swimmer's centroid is taken to be at the box's centre at every instant: the
    walls slow it, but it never comes nearer to them, so a move is worth the same every time.

    The limits are 2 to 12 spheres, gaps of at least 0.1 between spheres and 0.25 to a wall,
    lengths up to a million, and a chain up to 100 times as long as the box's `half_height`.

    >>> swimmer = simulate(spheres=3, arm_length=10, stroke=4, fluid=Box2D(50, 20))
    >>> round(swimmer.move("LL", "contract_left")[1], 5)
    -1.40097
    """
    chain = Chain.checked(spheres, arm_length, stroke, fluid)
    states, last = state_names(chain.spheres), chain.spheres - 2
    name = f"simulated-{2 if isinstance(fluid, Box2D) else 3}d-{chain.spheres}"
    dx = np.zeros((len(states), last + 1))
    Swimmer(None, dx, arm_length, stroke, reward)  # refuses a bad reward before the long part

    # Undoing a move or mirroring it changes only its sign, so a quarter of the table is solved.
    # A move that is its own mirror image leaves the centroid where it was.
    solved = [
        (state, arm)
        for state in states
        for arm in range(last + 1)
        if state[arm] == "L" and (state, arm) < (state[::-1], last - arm)
    ]
    if solved:
        before = np.array([chain.lengths(state) for state, _ in solved])
        travel = chain.travel(before, [arm for _, arm in solved], np.full(len(solved), chain.short))
        row = {state: index for index, state in enumerate(states)}
        for (state, arm), distance in zip(solved, travel, strict=True):
            after = state_after(state, arm)
            dx[row[state], arm] = dx[row[after[::-1]], last - arm] = distance
            dx[row[after], arm] = dx[row[state[::-1]], last - arm] = -distance
    return Swimmer(None, dx, arm_length, stroke, reward, name, RADII)


def stroke_positions(
    state: str,
    action: str,
    *,
    frames: int = 17,
    arm_length: float = 10,
    stroke: float = 4,
    fluid: Fluid = STUDY_BOX,
) -> Floats:
    """The x of every sphere along one stroke, with a row a frame and a column a sphere.

    The arm changes length at a steady rate, and the first and last of the `frames` (2 to 1,000)
    are the stroke's two ends. The middle sphere starts at 0, or the centroid if there is no
    middle. `state` sets the number of spheres; the other arguments are as in `simulate`.

    >>> stroke_positions("LL", "contract_left", frames=3).round(2).tolist()
    [[-10.0, 0.0, 10.0], [-8.71, -0.71, 9.29], [-7.4, -1.4, 8.6]]
    """
    chain, arm = _chain_and_arm(state, action, arm_length, stroke, fluid)
    frames = whole_number("frames", frames, 2, MAX_FRAMES)
    lengths = np.linspace(chain.lengths(state), chain.lengths(state_after(state, arm)), frames)
    steps = chain.travel(lengths[:-1], [arm] * (frames - 1), lengths[1:, arm])
    positions = centred(lengths) + np.cumsum([0, *steps])[:, None]
    return np.asarray(positions - chain.spheres % 2 * positions[0, chain.spheres // 2])


@dataclass(frozen=True, eq=False)
class Flow:
    """One instant of a stroke, from `flow_at`. Velocities are in units of the arm's speed."""

    u: Floats
    """The x velocity at each point."""
    v: Floats
    """The y velocity at each point."""
    centres: Floats
    """The x of each sphere."""
    speeds: Floats
    """The x velocity of each sphere."""


def flow_at(
    x: ArrayLike,
    y: ArrayLike,
    state: str,
    action: str,
    *,
    phase: float = 0.5,
    arm_length: float = 10,
    stroke: float = 4,
    fluid: Fluid = STUDY_BOX,
) -> Flow:
    """The fluid's velocity at the points (x, y), at one instant of a stroke.

    `x` and `y` are numbers or arrays that broadcast together, up to a million points. `phase`
    runs from 0 at the start of the stroke to 1 at its end. The arm changes length at unit speed,
    the centroid is at the origin, and velocities are as seen from the walls, or from far away.
    A point inside a sphere moves with it, and a point outside the box is at rest. In 3D the
    points lie in a plane through the swimmer's axis. The other arguments are as in `simulate`.

    The result has the velocity's parts `u` and `v`, and the spheres' `centres` and `speeds`.

    >>> flow = flow_at([0, 0], [3, 20], "LL", "contract_left", phase=0)
    >>> flow.centres.tolist(), flow.speeds.round(2).tolist()
    ([-10.0, 0.0, 10.0], [0.64, -0.36, -0.36])
    >>> abs(flow.u).round(2).tolist()  # dragged along near a sphere, still at the wall
    [0.05, 0.0]
    """
    chain, arm = _chain_and_arm(state, action, arm_length, stroke, fluid)
    x, y = _points(x, y)
    before, after = chain.lengths(state), chain.lengths(state_after(state, arm))
    centres = centred(before + number("phase", phase, 0, 1) * (after - before))[None]
    deformation = centred(np.sign(after - before))[None]
    solver = chain.solver()
    speed, strengths = solver.swim(centres, deformation)
    speeds = (deformation + speed)[0]

    z = (x + 1j * y).ravel()
    inside = abs(z[:, None] - centres) < 1
    velocity = (inside @ speeds).astype(np.complex128)
    wet = np.flatnonzero(~inside.any(axis=1) & solver.covers(z))
    with progress(len(wet), "Flow") as advance:
        for first in range(0, len(wet), BATCH_POINTS):
            part = wet[first : first + BATCH_POINTS]
            velocity[part] = solver.velocity(z[part], centres, strengths)
            advance(len(part))
    return Flow(velocity.real.reshape(x.shape), velocity.imag.reshape(x.shape), centres[0], speeds)


def _points(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    try:
        xs, ys = np.broadcast_arrays(np.asarray(x, np.float64), np.asarray(y, np.float64))
    except (TypeError, ValueError) as error:
        raise ValueError(f"x and y must be numbers that broadcast together: {error}") from None
    if xs.size > MAX_POINTS:
        raise ValueError(f"x and y give {xs.size:,} points, and the limit is {MAX_POINTS:,}")
    if not (np.isfinite(xs).all() and np.isfinite(ys).all()):
        raise ValueError("x and y must be finite")
    return xs, ys


def _chain_and_arm(
    state: str, action: str, arm_length: float, stroke: float, fluid: Fluid
) -> tuple[Chain, int]:
    if not (isinstance(state, str) and 0 < len(state) < MAX_SPHERES and set(state) <= {"L", "S"}):
        raise ValueError(f"state must be 1 to {MAX_SPHERES - 1} letters L or S, not {state!r}")
    return Chain.checked(len(state) + 1, arm_length, stroke, fluid), arm_moved(state, action)
