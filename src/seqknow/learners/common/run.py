"""Running the learner that the settings name."""

from importlib import import_module
from types import ModuleType

import numpy as np

from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings

# `sources.py` reads this, so that a result that was made here goes stale when any learner is edited.
LOADS_BY_NAME = "seqknow.learners"


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    """What the learner expects of every symbol on each of one person's trials, and what it generates."""
    return _learner(settings).learn(trials, settings, seed)


def predict(people: list[Trials], settings: LearnerSettings, seeds: list[int], threads: int = 1) -> list[np.ndarray]:
    """How much the learner expected each stimulus that each person saw. It starts afresh for each.

    Args:
        people: Each person's trials, from `interface.watched`.
        settings: The learner's name and settings.
        seeds: One for each person.
        threads: The number of cores that the learner may use.

    Returns:
        For each person, a number from 0 to 1 for each trial. It is NaN where the stimulus is missing, and where the
        learner has no expectation.

    Example:
        >>> from seqknow.learners.common.interface import watched
        >>> person = watched(symbols=2, stimuli=np.array([0, 0, 0, 1]), starts=np.array([True, False, False, False]))
        >>> predict([person], LearnerSettings(learner="frequency"), seeds=[0])[0].round(2).tolist()
        [0.5, 0.67, 0.75, 0.2]
    """
    learner = _learner(settings)
    if hasattr(learner, "predict"):
        return learner.predict(people, settings, seeds, threads)
    return [learner.learn(trials, settings, seed).of_seen() for trials, seed in zip(people, seeds, strict=True)]


def _learner(settings: LearnerSettings) -> ModuleType:
    return import_module(f"{LOADS_BY_NAME}.{settings.learner}")
