"""Time the Stokes solver: `python -m benchmarks.stokes`."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence

import numpy as np

from swimlib.stokes import Box2D, Unbounded3D, flow_at, simulate

REPEATS = 3
COLD = """
import time, numpy
started = time.perf_counter()
from swimlib.stokes import Box2D, Unbounded3D, simulate
simulate({})
print(time.perf_counter() - started)
"""


def cold(arguments: str) -> float:
    """Seconds to import swimlib and solve in a new process, at best."""
    command = [sys.executable, "-c", COLD.format(arguments)]
    return min(float(subprocess.check_output(command)) for _ in range(REPEATS))


def seconds(job: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - started


def slowest_slider(fluids: Sequence[Box2D | Unbounded3D]) -> float:
    """The slowest further geometry, down to gaps of half a radius, at its best over `fluids`."""
    geometries = [(arm, stroke) for arm in (6, 10, 20, 45) for stroke in (1, arm / 2, arm - 2.5)]
    sweeps = []
    for fluid in fluids:
        simulate(fluid=fluid)
        sweeps.append([seconds(simulate, 3, arm, stroke, fluid) for arm, stroke in geometries])
    return float(np.min(sweeps, axis=0).max())


def main() -> None:
    grid = np.meshgrid(np.linspace(-20, 20, 40), np.linspace(-10, 10, 20))
    picture = min(seconds(flow_at, *grid, "LL", "contract_left") for _ in range(REPEATS))
    # Boxes that differ by a hair, so that no repeat finds the last one's walls ready.
    boxes = [Box2D(50, 20 + 1e-9 * repeat) for repeat in range(1, REPEATS + 1)]
    spaces = [Unbounded3D()] * REPEATS
    results = [
        ("2D, three spheres, cold", cold("")),
        ("2D, three spheres, slowest further geometry", slowest_slider(boxes)),
        ("3D, three spheres, slowest further geometry", slowest_slider(spaces)),
        ("2D, six spheres, cold", cold("6")),
        ("3D, ten spheres, cold", cold("10, fluid=Unbounded3D()")),
        ("2D, flow at 800 points", picture),
    ]
    for label, taken in results:
        print(f"{label:<45}{taken * 1e3:>9,.1f} ms")


if __name__ == "__main__":
    main()
