"""How much real people differ in their learning effect. tests/study/power/test_real_people.py recomputes this."""

from statistics import median
from typing import NamedTuple


class RealSet(NamedTuple):
    name: str
    people: int
    effect_ms: float  # mean RT on irregular trials minus that on regular ones, over the whole training
    true_sd_ms: float  # over people, net of trial noise


# Every sample among the examples that had regular and irregular trials, and was faster on the regular ones.
REAL_SETS = [
    RealSet("Barth et al. (2019), Experiment 1", 147, 34.8, 14.1),
    RealSet("Barth et al. (2019), Experiment 2, first order", 61, 26.9, 14.7),
    RealSet("Barth et al. (2019), Experiment 3, second order", 120, 8.0, 7.5),
    RealSet("Oliveira et al. (2024), Experiment 2", 47, 33.1, 8.5),
]
USUAL_EFFECT_MS = median(sample.effect_ms for sample in REAL_SETS)
USUAL_SPREAD = median(sample.true_sd_ms / sample.effect_ms for sample in REAL_SETS)  # as a share of the mean effect
