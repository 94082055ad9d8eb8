"""From a table of trials to the cells and the design matrices of a model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.stats.cells import check_table, is_numeric, ordered_codes, real_numbers
from seqknow.stats.mixed.formula import INTERCEPT, Formula, Term

MAX_COLUMNS = 500  # of a design matrix
MAX_VALUES = 100_000_000  # in a design matrix
COLLINEAR = 1e-10  # the share of a column's sum of squares that the earlier columns may not all but explain


@dataclass(frozen=True, eq=False)
class Cells:
    """The trials, gathered by person and by every predictor. A model needs no more of them than this."""

    predictors: pd.DataFrame  # a row for each cell, person by person. A factor is given as the number of its level
    levels: dict[str, pd.Index]  # of each factor. The other predictors are covariates
    person: np.ndarray  # counted from 0
    trials: np.ndarray  # how many each cell has
    means: np.ndarray  # of the response
    within_ss: float  # the sum of the squares of the trials about the means of their cells

    @property
    def people(self) -> int:
        return int(self.person[-1]) + 1

    def of_each_person(self, rows: np.ndarray) -> list[np.ndarray]:
        """Anything with a row for each cell, cut into people."""
        return np.split(rows, np.flatnonzero(np.diff(self.person)) + 1)


def cells_of(frame: pd.DataFrame, formula: Formula) -> Cells:
    """The one pass over the trials. A row without the response or without a predictor counts as absent."""
    check_table(frame, [formula.response, formula.subject, *formula.predictors])
    values = real_numbers(frame[formula.response])
    is_used = ~np.isnan(values) & frame[formula.predictors].notna().all(axis=1).to_numpy()
    if not is_used.any():
        raise InputError(
            f"No row has a value in each of {listing(map(repr, [formula.response, *formula.predictors]))}."
        )
    people, _ = pd.factorize(frame[formula.subject][is_used])
    if (people < 0).any():
        rows = frame.index[is_used][people < 0]
        raise InputError(f"Column {formula.subject!r} names no subject in row {listing(rows[:100], 5)}.")

    predictors = {}
    levels = {}
    for name in formula.predictors:
        column = frame[name][is_used]
        if is_numeric(column):
            predictors[name] = real_numbers(column)
        else:
            predictors[name], levels[name] = ordered_codes(column)
        if np.ptp(predictors[name]) == 0:
            raise InputError(f"The predictor {name!r} has the same value on every trial that is used.")

    values = values[is_used]
    cell_of_trial = pd.Series(values).groupby([people, *predictors.values()]).ngroup().to_numpy()
    trials = np.bincount(cell_of_trial)
    means = np.bincount(cell_of_trial, values) / trials
    one_trial = np.empty(len(trials), np.intp)  # of each cell
    one_trial[cell_of_trial] = np.arange(len(values))
    table = pd.DataFrame({name: column[one_trial] for name, column in predictors.items()}, range(len(trials)))
    within_ss = float(np.square(values - means[cell_of_trial]).sum())
    return Cells(table, levels, people[one_trial], trials, means, within_ss)


@dataclass(frozen=True, eq=False)
class Design:
    """Some terms as columns of numbers, in R's order and under R's names. Factors are coded to sum to zero."""

    codings: dict[Term, dict[str, np.ndarray]]  # for each term, each of its factors as levels x columns
    levels: dict[str, pd.Index]
    covariate_means: dict[str, float]

    def matrix(self, rows: pd.DataFrame) -> np.ndarray:
        """A factor that `rows` lacks is averaged over its levels, and a covariate that it lacks is at its mean."""
        return np.hstack([self._columns(term, rows) for term in self.codings])

    @property
    def names(self) -> list[str]:
        names = []
        for term, codings in self.codings.items():
            parts: list[list[str]] = [[]]
            for name in term:
                endings = self._endings(name, codings[name]) if name in codings else [""]
                parts = [[*earlier, f"{name}{ending}"] for ending in endings for earlier in parts]
            names += [":".join(part) or "(Intercept)" for part in parts]
        return names

    @property
    def places(self) -> dict[Term, slice]:
        """Where each term's columns are."""
        places = {}
        start = 0
        for term, codings in self.codings.items():
            places[term] = slice(start, start + math.prod(coding.shape[1] for coding in codings.values()))
            start = places[term].stop
        return places

    @property
    def size(self) -> int:
        return max(place.stop for place in self.places.values())

    def hypothesis(self, term: Term) -> np.ndarray:
        """The type III hypothesis of a term, as rows of weights on the coefficients.

        The rows set each level against the first. Any other rows would give the same F, but these give lmerTest's
        degrees of freedom.
        """
        weights = np.ones((1, 1))
        for coding in self.codings[term].values():
            has_every_level = coding.shape[0] == coding.shape[1]
            weights = np.kron(coding if has_every_level else coding[1:] - coding[0], weights)
        return weights @ np.eye(self.size)[self.places[term]]

    def _columns(self, term: Term, rows: pd.DataFrame) -> np.ndarray:
        columns = np.ones((len(rows), 1))
        for name in term:
            coding = self.codings[term].get(name)
            if coding is None:
                part = rows[name].to_numpy()[:, None] if name in rows else np.full((1, 1), self.covariate_means[name])
            else:
                part = coding[rows[name].to_numpy()] if name in rows else coding.mean(axis=0, keepdims=True)
            columns = (part[:, :, None] * columns[:, None, :]).reshape(len(rows), -1)
        return columns

    def _endings(self, factor: str, coding: np.ndarray) -> Sequence[object]:
        has_every_level = coding.shape[0] == coding.shape[1]
        return list(self.levels[factor]) if has_every_level else range(1, coding.shape[1] + 1)


def design_of(terms: Sequence[Term], cells: Cells) -> Design:
    """As in R, a factor has a column for every level in a term whose other part is not in the model, as in a/b."""
    codings: dict[Term, dict[str, np.ndarray]] = {}
    present = set(terms)
    size = 0
    for term in terms:
        widths = {}
        for factor in term:
            if factor in cells.levels:
                rest = tuple(name for name in term if name != factor)
                widths[factor] = len(cells.levels[factor]) - (1 if rest in present else 0)
        if len(term) == 1 and widths:
            present.add(INTERCEPT)  # since the first factor's levels span it
        size += math.prod(widths.values())
        if size > MAX_COLUMNS or size * len(cells.trials) > MAX_VALUES:
            raise InputError(
                f"The model is too large: the limits are {MAX_COLUMNS} coefficients, and {MAX_VALUES:,} for the "
                "coefficients times the different rows of predictors. Is a number being treated as a factor?"
            )
        codings[term] = {factor: _coding(len(cells.levels[factor]), width) for factor, width in widths.items()}
    covariates = cells.predictors.drop(columns=list(cells.levels))
    means = {name: float(np.average(column, weights=cells.trials)) for name, column in covariates.items()}
    return Design(codings, cells.levels, means)


def check_estimable(cross_products: np.ndarray, names: Sequence[str]) -> None:
    """Refuse a design in which some column follows from those before it."""
    left = cross_products.copy()
    for place, name in enumerate(names):
        if left[place, place] <= COLLINEAR * cross_products[place, place]:
            raise InputError(
                f"The effect {name} cannot be told apart from those before it. Some combination of the factors has no "
                "trial, one predictor follows from others, or a covariate needs to be centred."
            )
        left -= np.outer(left[place], left[place]) / left[place, place]


def _coding(levels: int, columns: int) -> np.ndarray:
    if columns == levels:
        return np.eye(levels)
    return np.vstack([np.eye(columns), -np.ones(columns)])
