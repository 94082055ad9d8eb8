"""Running the learner that the settings name."""

from importlib import import_module
from itertools import product
from types import ModuleType
from typing import Any

import numpy as np

from seqknow.errors import InputError, suggestion
from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings, is_network

# `sources.py` reads this, so that a result that was made here goes stale when any learner is edited.
LOADS_BY_NAME = "seqknow.learners"


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    """What the learner expects of every symbol on each of one person's trials, and what it generates."""
    return _file_of(settings.learner).learn(trials, settings, seed)


def predict(people: list[Trials], candidates: list[LearnerSettings], seeds: list[int]) -> list[np.ndarray]:
    """How much a learner expected each stimulus that each person saw. It starts afresh for each.

    Args:
        people: Each person's trials, from `interface.watched`.
        candidates: One or more settings of the same learner.
        seeds: One for each person.

    Returns:
        For each person, trials x candidates numbers from 0 to 1. They are NaN where the stimulus is missing, and where
        the learner has no expectation.

    Example:
        >>> from seqknow.learners.common.interface import watched
        >>> person = watched(symbols=2, stimuli=np.array([0, 0, 0, 1]), starts=np.array([True, False, False, False]))
        >>> [expected] = predict([person], [LearnerSettings(learner="frequency")], seeds=[0])
        >>> [f"{value:.2f}" for value in expected[:, 0]]
        ['0.50', '0.67', '0.75', '0.20']
    """
    learner = _file_of(candidates[0].learner)
    if hasattr(learner, "predict"):
        return learner.predict(people, candidates, seeds)
    predictions = []
    for trials, seed in zip(people, seeds, strict=True):
        expected = [learner.learn(trials, settings, seed).of_seen() for settings in candidates]
        predictions.append(np.array(expected, np.float32).T)
    return predictions


def search_of(learner: str, changes: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Each combination of the values in the learner's `SEARCH`. `changes` gives some settings other values to try."""
    search = getattr(_file_of(learner), "SEARCH", {})
    for setting in changes:
        if setting not in search and not is_network(learner):
            hint = suggestion(setting, search) if search else "It has none."
            raise InputError(f"{learner} has no setting {setting!r} to search. {hint}")
    search = search | changes
    return [dict(zip(search, values, strict=True)) for values in product(*search.values())]


def _file_of(learner: str) -> ModuleType:
    return import_module(f"{LOADS_BY_NAME}.{learner}")
