"""From the trials to each person's score: a weighted sum of their means in some conditions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from seqknow.analysis.scores.settings import ScoreSettings
from seqknow.analysis.selection import aggregate_of
from seqknow.errors import InputError, listing, suggestion
from seqknow.progress import counted
from seqknow.stats.cells import aggregated, ordered_codes
from seqknow.stats.reliability import half_scores
from seqknow.symbols import label

EVERYONE = "All"


@dataclass(frozen=True, eq=False)
class Score:
    """A score's trials, sorted into people, cells and conditions.

    A cell is a combination of the within factors, and each person has a score in each. The conditions are the
    selections that a difference sets against each other. Without a difference there is one, of weight 1.
    """

    trials: pd.DataFrame  # `value`, and the numbers of the trial's `person`, `cell` and `condition`
    people: pd.DataFrame  # `subject` and the between factors, as text. The index is the number of the person's group
    cells: pd.DataFrame  # the within factors, as text
    weights: np.ndarray  # of the conditions
    aggregate: Literal["mean", "median"]

    @cached_property
    def values(self) -> np.ndarray:
        """People x cells, and NaN where a condition has no trial."""
        return self.computed_from(self.trials["value"].to_numpy())

    def computed_from(self, values: np.ndarray) -> np.ndarray:
        """The score of any `values`, of which there is one for each trial."""
        shape = (len(self.people), len(self.cells), len(self.weights))
        places = np.ravel_multi_index(tuple(self.trials[["person", "cell", "condition"]].to_numpy().T), shape)
        known = ~np.isnan(values)
        means = aggregated(values[known], places[known], int(np.prod(shape)), self.aggregate)
        return means.reshape(shape) @ self.weights

    def halves(self, cell: int, splits: int, rng: np.random.Generator) -> np.ndarray:
        """The scores of one cell in both halves of random splits, as people x 2 x splits."""
        trials = self.trials[self.trials["cell"] == cell]
        values = trials["value"].to_numpy()
        rows_of = trials.groupby(["person", "condition"]).indices
        halves = []
        for person in counted(range(len(self.people))):
            conditions = [values[rows_of.get((person, condition), [])] for condition in range(len(self.weights))]
            halves.append(half_scores(conditions, self.weights, self.aggregate, splits, rng))
        return np.array(halves)

    @cached_property
    def cell_names(self) -> list[str]:
        return level_names(self.cells)

    @cached_property
    def group_names(self) -> list[str]:
        """For each person."""
        return level_names(self.people.drop(columns="subject"))

    @cached_property
    def groups(self) -> list[tuple[str, np.ndarray]]:
        """Each group's name, and whether each person belongs to it."""
        numbers, first_members = np.unique(self.people.index, return_index=True)
        names = [self.group_names[member] for member in first_members]
        return [(name, np.asarray(self.people.index == number)) for name, number in zip(names, numbers, strict=True)]

    @cached_property
    def samples(self) -> list[tuple[str, np.ndarray]]:
        """Everyone, and then each group if there are several."""
        everyone = (EVERYONE, np.ones(len(self.people), bool))
        return [everyone, *self.groups] if len(self.groups) > 1 else [everyone]


def level_names(levels: pd.DataFrame) -> list[str]:
    """Each row in words, such as "session 1, epoch 2". These are the keys by which a score's tables go together."""
    names = []
    for row in levels.to_numpy(object):
        parts = [f"{factor} {level}" for factor, level in zip(levels.columns, row, strict=True)]
        names.append(", ".join(parts) or EVERYONE)
    return names


def score_of(trials: pd.DataFrame, settings: ScoreSettings) -> Score:
    """`trials` are those that `measured` gives for the settings' `selection`."""
    trials = trials.dropna()
    if trials.empty:
        raise InputError("no trial has both a value of the measure and a level of every factor.")
    conditions, weights = _conditions(trials, settings)
    trials = trials[conditions >= 0]
    person_of_trial, _ = pd.factorize(trials["subject"])
    cell_of_trial, cells = _combinations(trials, settings.within)
    numbered = {"person": person_of_trial, "cell": cell_of_trial, "condition": conditions[conditions >= 0]}
    score = Score(
        pd.DataFrame({"value": trials[settings.measure], **numbered}),
        _people(trials, settings.between),
        cells,
        weights,
        aggregate_of(settings),
    )
    if np.isnan(score.values).all():
        raise InputError(
            f"no participant has trials on both sides of the difference in {listing(map(repr, settings.difference))}. "
            "A factor that varies between people belongs under `between`."
        )
    return score


def place_of_level(level: str, levels: Sequence[object], factor: str) -> int:
    """Where a level that the config names stands among those of the trials."""
    names = [label(known) for known in levels]
    if level not in names:
        raise InputError(f"no trial that is used has {factor!r} {level!r}. {suggestion(level, names)}")
    return names.index(level)


def _conditions(trials: pd.DataFrame, settings: ScoreSettings) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's condition, or -1 if it is on no side of a difference, and the conditions' weights."""
    conditions = np.zeros(len(trials), np.intp)
    is_used = np.ones(len(trials), bool)
    weights = np.ones(1)
    for factor, (first, second) in settings.difference.items():
        codes, levels = ordered_codes(trials[factor])
        places = np.full(len(levels), -1)
        for place, level in enumerate([*first, *second]):
            places[place_of_level(level, list(levels), factor)] = place
        level_weights = np.concatenate([np.full(len(first), 1 / len(first)), np.full(len(second), -1 / len(second))])
        is_used &= places[codes] >= 0
        conditions = conditions * len(level_weights) + places[codes]
        weights = np.kron(weights, level_weights)
    return np.where(is_used, conditions, -1), weights


def _combinations(trials: pd.DataFrame, factors: Sequence[str]) -> tuple[np.ndarray, pd.DataFrame]:
    """The number of each trial's combination of levels, and the combinations that occur, in order and as text."""
    codes = np.zeros(len(trials), np.intp)
    for factor in factors:
        level_codes, levels = ordered_codes(trials[factor])
        codes = codes * len(levels) + level_codes
    _, first_rows, numbers = np.unique(codes, return_index=True, return_inverse=True)
    columns = {factor: [label(level) for level in trials[factor].iloc[first_rows]] for factor in factors}
    return numbers, pd.DataFrame(columns, index=range(len(first_rows)))


def _people(trials: pd.DataFrame, between: Sequence[str]) -> pd.DataFrame:
    members = trials[["subject", *between]].drop_duplicates()
    in_several = members["subject"][members["subject"].duplicated()]
    if len(in_several):
        raise InputError(
            f"the between factors ({listing(map(repr, between))}) are not the same on all the trials of subject "
            f"{listing(in_several.unique())}. A factor that varies within a person belongs under `within`."
        )
    group_of_person, groups = _combinations(members, between)
    people = groups.iloc[group_of_person]
    return people.assign(subject=[label(subject) for subject in members["subject"]])[["subject", *between]]
