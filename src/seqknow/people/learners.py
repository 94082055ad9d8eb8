"""Which learner predicts a sample's RTs best? Each study's own contest has scored them, person by person."""

from itertools import permutations

import pandas as pd

from seqknow.people.samples import Estimate, estimates_table, trials_of
from seqknow.stats.intervals import mean_interval
from seqknow.tables import Tables


def compare_gains(flagged: pd.DataFrame, learner_people: pd.DataFrame, sample: str, where: str | None) -> Tables:
    """Each learner's mean gain in points of held-out R-squared, and its paired advantage over each other one."""
    subjects = trials_of(flagged, where)["subject"]
    scores = learner_people[learner_people["subject"].isin(subjects)]
    gains = scores.pivot(index="subject", columns="learner", values="gain").dropna(how="all")
    estimates = [Estimate(learner, "", *mean_interval(gains[learner])) for learner in gains]
    for learner, rival in permutations(gains, 2):
        estimates.append(Estimate(learner, rival, *mean_interval(gains[learner] - gains[rival])))
    return estimates_table(sample, len(gains), estimates)
