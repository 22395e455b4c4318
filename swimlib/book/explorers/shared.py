"""Controls and swimmers that several explorers use."""

from dataclasses import replace
from functools import cache

from swimlib.book.explorers.controls import Choice, Slider
from swimlib.files import load_swimmer
from swimlib.worlds.swimmer import REWARDS

ALPHA = Slider("alpha", "α, learning rate", 0, 1, 0.05, 1.0)
GAMMA = Slider("gamma", "γ, discount", 0, 1, 0.01, 0.95)
EPSILON = Slider("epsilon", "ε, exploration", 0, 1, 0.01, 0.1)
SEED = Slider("seed", "seed", 0, 50, 1, 0)
# With this seed, runs on the three spheres and in the backwater are near the median of many.
TYPICAL_SEED = replace(SEED, default=15)
RUNS = Choice("runs", "runs", {1: "1", 20: "20", 100: "100"}, 1)
# Two learners share the hundred runs that a slider can afford.
PAIRED_RUNS = Choice("runs", "runs of each", {1: "1", 20: "20", 50: "50"}, 1)
REWARD = Choice("reward", "reward", dict(REWARDS.items()), "middle")
SPHERES = Slider("spheres", "spheres", 3, 8, 1, 4)
STEPS = 1000

shipped = cache(load_swimmer)


def switch(name: str, label: str, default: str) -> Choice:
    return Choice(name, label, {"on": "on", "off": "off"}, default)
