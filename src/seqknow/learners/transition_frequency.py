"""A learner that counts pairs: it expects each symbol by its share of those that have followed the last one."""

import numpy as np

from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings
from seqknow.learners.frequency import count
from seqknow.symbols import MISSING


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    return Learned(*count(trials, by_last_symbol=True))


def predict(people: list[Trials], candidates: list[LearnerSettings], seeds: list[int]) -> list[np.ndarray]:
    """A stimulus that follows no other has no transition, and so no prediction."""
    predictions = []
    for trials, seed in zip(people, seeds, strict=True):
        follows_none = trials.starts | np.append(True, trials.stimuli[:-1] == MISSING)
        expected = [learn(trials, settings, seed).of_seen() for settings in candidates]
        predictions.append(np.where(follows_none, np.nan, expected).T)
    return predictions
