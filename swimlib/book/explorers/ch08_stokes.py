"""Chapter 8's explorer: the flow around a stroke."""

from swimlib.book.explorers.controls import Choice, Slider
from swimlib.book.explorers.explorer import explorer
from swimlib.exact import best_gait
from swimlib.plots.amounts import figures
from swimlib.plots.svg.flow import flow_field
from swimlib.plots.svg.graph import state_graph
from swimlib.plots.svg.picture import Picture
from swimlib.stokes import Box2D, Unbounded3D, simulate
from swimlib.stokes.fluids import Fluid

FLUIDS: dict[str, Fluid] = {"box": Box2D(50, 20), "channel": Box2D(50, 5), "3d": Unbounded3D()}
USUAL = "LL → SL → SS → LS → LL"


@explorer(
    "stokes",
    "Solve the flow",
    Slider("arm_length", "arm length", 8, 20, 0.5, 10.0),
    Slider("stroke", "stroke", 0.5, 5.5, 0.5, 4.0),
    Choice("fluid", "fluid", {"box": "2D box", "channel": "2D channel", "3d": "3D"}, "box"),
)
def stokes(arm_length: float, stroke: float, fluid: str) -> Picture:
    swimmer = simulate(3, arm_length, stroke, FLUIDS[fluid])
    gait = best_gait(swimmer)
    moves = list(zip(map(swimmer.states.index, gait.states), gait.arms, strict=True))
    graph = state_graph(swimmer, swimmer.rewards, "displacement (radii)", moves)
    gain = gait.speed * len(moves)
    note = f"The best gait gains {figures(gain, sign=True)} radii a cycle."
    if gait.route != USUAL:
        note += (
            " It goes round the other way. Along a channel the flow dies away in eddies that turn"
            " in alternate directions, so this far apart a sphere nudges the next backwards."
        )
    return Picture((flow_field(arm_length, stroke, FLUIDS[fluid]), graph), note=note)
