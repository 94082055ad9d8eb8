"""Who takes part in a contest, and what each expects of each stimulus."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.learners.people import Person
from seqknow.analysis.learners.settings import FITTED, IDEAL_OBSERVER, ContestSettings
from seqknow.errors import InputError, located, suggestion
from seqknow.learners.common.run import predict, search_of
from seqknow.learners.common.settings import LearnerSettings, learner_names, settings_of
from seqknow.seeds import derive
from seqknow.symbols import label

MATERIALS_PROBABILITY = "probability"  # the column that is the ideal observer
MAX_CANDIDATES = 1000


class Learner(NamedTuple):
    """A contestant that learns from the stimuli, once at each of its candidate settings."""

    name: str
    searched: list[dict[str, Any]]  # for each candidate, its values of the settings in which they differ
    candidates: list[LearnerSettings]

    def expectations(self, people: list[Person], seed: int) -> list[np.ndarray]:
        """Trials x candidates, for each person."""
        seeds = [derive(seed, "network", label(person.subject)) for person in people]
        return predict([person.seen for person in people], self.candidates, seeds)


class Column(NamedTuple):
    """A contestant whose expectations stand in the trial table."""

    name: str
    probabilities: np.ndarray
    searched: tuple[dict[str, Any]] = ({},)

    def expectations(self, people: list[Person], seed: int) -> list[np.ndarray]:
        return [self.probabilities[person.rows, None] for person in people]


def contestants_of(trials: pd.DataFrame, settings: ContestSettings) -> list[Learner | Column]:
    names = settings.contestants
    if names is None:
        names = list(FITTED)
        if MATERIALS_PROBABILITY in trials and _holds_probabilities(trials[MATERIALS_PROBABILITY]):
            names.append(IDEAL_OBSERVER)
    for name in settings.search:
        if name not in names:
            raise InputError(f"search has {name}, which is not among the contestants.")

    contestants: list[Learner | Column] = []
    for name in names:
        if name in learner_names():
            with located("search"):
                contestants.append(_learner(name, settings.search.get(name, {})))
        else:
            contestants.append(_column(name, trials))
    return contestants


def _learner(name: str, changes: dict[str, list[Any]]) -> Learner:
    search = search_of(name, changes)
    if len(search) > MAX_CANDIDATES:
        raise InputError(f"{name} has {len(search):,} combinations of settings, and the limit is {MAX_CANDIDATES:,}.")
    varying = [setting for setting in search[0] if any(values[setting] != search[0][setting] for values in search)]
    searched = [{setting: values[setting] for setting in varying} for values in search]
    return Learner(name, searched, [settings_of(name, values) for values in search])


def _column(name: str, trials: pd.DataFrame) -> Column:
    column = MATERIALS_PROBABILITY if name == IDEAL_OBSERVER else name
    if name == IDEAL_OBSERVER and column not in trials:
        raise InputError(f"The ideal observer needs the column {column}, which a study gets from its `material`.")
    if column not in trials:
        known = [*learner_names(), IDEAL_OBSERVER, *trials.columns]
        raise InputError(f"{name!r} is neither a learner nor a column. {suggestion(name, known)}")
    if not _holds_probabilities(trials[column]):
        raise InputError(
            f"To be a contestant, the column {column!r} must hold the probability of each trial's stimulus, from 0 "
            "to 1. A surprise in bits becomes one as `2 ** -surprise`."
        )
    return Column(name, trials[column].to_numpy(float, na_value=np.nan))


def _holds_probabilities(column: pd.Series) -> bool:
    if not pd.api.types.is_numeric_dtype(column):
        return False
    known = column.dropna().astype(float)
    return len(known) > 0 and bool(known.between(0, 1).all())
