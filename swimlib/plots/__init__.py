"""The book's still figures and tables, made with matplotlib and pandas."""

from swimlib.experiments.labels import NAMES
from swimlib.plots.figures import axes, figure
from swimlib.plots.lines import lines
from swimlib.plots.palette import DOUBLE_Q, LEARNERS, NEUTRAL, OPTIMUM, OWN, PLANNING, SARSA, Q
from swimlib.plots.result_axes import distances, heat_map, learning_times
from swimlib.plots.scenes import curves, four_states, stroke_by_stroke, study_view
from swimlib.plots.svg.river import river_map
from swimlib.plots.text import compare, source

__all__ = [
    "DOUBLE_Q",
    "LEARNERS",
    "NAMES",
    "NEUTRAL",
    "OPTIMUM",
    "OWN",
    "PLANNING",
    "SARSA",
    "Q",
    "axes",
    "compare",
    "curves",
    "distances",
    "figure",
    "four_states",
    "heat_map",
    "learning_times",
    "lines",
    "river_map",
    "source",
    "stroke_by_stroke",
    "study_view",
]
