"""Still pictures of the swimmer, its runs and its Q-table."""

import numpy as np

from swimlib.arrays import Floats
from swimlib.exact import Gait
from swimlib.experiments import Run, Runs
from swimlib.plots import palette
from swimlib.plots.amounts import distance
from swimlib.plots.learning_curve import several
from swimlib.plots.svg.body import chain, shape, sizes, track
from swimlib.plots.svg.curves import curves_picture
from swimlib.plots.svg.picture import Panel, Picture
from swimlib.plots.svg.shapes import canvas, line, text
from swimlib.plots.svg.tables import by_action
from swimlib.worlds.swimmer import Swimmer, checked_swimmer


def curves(*results: Run | Runs) -> Picture:
    """Learning curves on one chart, labelled with whatever tells the results apart."""
    return curves_picture(several(results))


def study_view(q: Floats) -> Picture:
    """A swimmer's Q-table with a column for each action, as the study lays it out."""
    if world := getattr(q, "world", None):
        checked_swimmer(world.swimmer or world)
    return Picture((by_action(np.asarray(q)),))


def four_states(swimmer: Swimmer) -> Picture:
    """Every state of three spheres, drawn to scale with its arms' lengths."""
    radius, arm, _ = sizes(swimmer)
    parts, scale = [], min(10.0, 120 * radius / arm)
    for row, state in enumerate(swimmer.states):
        centres, y = shape(swimmer, state), 28.0 + 48 * row
        pixels = 180 + scale * (centres - centres[1])
        parts += [
            text(10, y + 5, state, "start", font_weight=600),
            chain(pixels, y, scale, palette.INK),
        ]
        for x, length in zip((pixels[1:] + pixels[:-1]) / 2, np.diff(centres), strict=True):
            parts.append(text(x, y - 8, f"{length * radius:g}"))
    alt = "The four states LL, SL, SS and LS: each of the two arms is long or short."
    return Picture((Panel(canvas("".join(parts), alt, 192, 320)),))


def stroke_by_stroke(gait: Gait) -> Picture:
    """One cycle of a gait from top to bottom, each row where that stroke leaves the swimmer."""
    swimmer = checked_swimmer(gait.swimmer)
    swum, centres = track(swimmer, gait.arms, swimmer.states.index(gait.states[0]))
    labels = [distance(swimmer, x, sign=True, unit=False) for x in swum]
    scale = (210 - 8 * max(map(len, labels))) / (np.ptp(centres) + 2)
    pixels, pitch = 100 + scale * (centres - centres.min() + 1), max(22.0, 4.8 * scale)
    height, start = pitch * len(swum), 100 + scale * (1 - centres.min())
    parts = [line(start, 0, start, height, stroke_dasharray="2 3", opacity=0.7)]
    for row, action in enumerate(["start", *gait.actions]):
        y = pitch * (row + 0.5)
        parts += [
            text(0, y + 4, action.replace("_", " "), "start"),
            chain(pixels[row], y, scale, palette.OPTIMUM),
            text(320, y + 4, labels[row], "end"),
        ]
    gain = distance(swimmer, swum[-1], sign=True)
    alt = f"One cycle, {', '.join(gait.actions)}, moves the swimmer {gain}."
    return Picture((Panel(canvas("".join(parts), alt, height, 320)),))
