"""The trials that a model is fitted to, and the random effects that they call for."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.confounds import confound_column, has_uneven_shares
from seqknow.analysis.mixed_models.settings import MixedModelSettings
from seqknow.analysis.selection import COLUMNS, measured_with_notes, people_lost
from seqknow.errors import InputError
from seqknow.stats.cells import is_numeric
from seqknow.stats.mixed.formula import INTERCEPT, Formula, RandomEffects, Term
from seqknow.trials.schema import changes, require_columns

PRACTICE = ("session", "epoch", "block")
MOST_CORRELATED = 10  # random effects. More are fitted term by term, which leaves each term's own covariances free


class ModelTrials(NamedTuple):
    trials: pd.DataFrame  # `subject`, the predictors and the response. Factors are categories, and rates are shares
    covariates: list[str]
    notes: list[str]


def model_trials(flagged: pd.DataFrame, settings: MixedModelSettings) -> ModelTrials:
    """The selected trials, freed of confounds as they are for an ANOVA."""
    predictors = settings.parsed.predictors
    require_columns(flagged, predictors)
    listed = [*settings.within, *settings.between]
    covariates = [name for name in predictors if name not in listed and is_numeric(flagged[name])]
    # The control of confounds must know of every predictor that sorts the trials into kinds or stages.
    plain = [name for name in covariates if name not in PRACTICE and confound_column(name) not in flagged]
    factors = [name for name in predictors if name not in plain]
    controlled = [name for name in factors if confound_column(name) in flagged]
    if "probability" in predictors and not controlled and confound_column("regularity") in flagged:
        controlled = ["regularity"]  # the unlikely trials are the irregular ones, and have the same confounds
        factors += controlled
    selection = settings.model_copy(update={"within": factors, "between": []})

    if settings.log:  # before any correction, which must be on the scale of the model
        column = COLUMNS.get(settings.measure, settings.measure)
        require_columns(flagged, [column])
        flagged = flagged.assign(**{settings.response: np.log(flagged[column].where(flagged[column] > 0))})
        selection = selection.model_copy(update={"measure": settings.response})
    trials, notes = measured_with_notes(flagged, selection)
    trials = trials.rename(columns={selection.measure: settings.response}).join(flagged[plain])
    complete = trials.dropna()
    if len(complete) < len(trials):
        lost = len(trials) - len(complete)
        notes.append(f"Trials without a predictor, or without a value that can be modelled, were left out ({lost:,}).")
    notes += people_lost(trials, complete)
    _check_practice(complete, covariates, controlled)

    trials = complete.astype({name: "category" for name in listed if is_numeric(complete[name])})
    if settings.is_logistic:
        trials[settings.response] /= 100
    if settings.centre:
        trials[covariates] = trials[covariates] - trials[covariates].mean()
    return ModelTrials(trials, covariates, notes)


def with_random_effects(formula: Formula, trials: pd.DataFrame) -> Formula:
    """The formula as it is if it has random effects, and else with all the `needed_slopes`."""
    if formula.random:
        return formula
    terms = [INTERCEPT, *needed_slopes(formula, trials)]
    columns = {name: 1 if is_numeric(trials[name]) else trials[name].nunique() - 1 for name in formula.predictors}
    effects = sum(math.prod(columns[name] for name in term) for term in terms)
    return replace(formula, random=[RandomEffects(terms, correlated=effects <= MOST_CORRELATED)], subject="subject")


def needed_slopes(formula: Formula, trials: pd.DataFrame) -> list[Term]:
    """The part of each fixed effect that varies within people (Barr, Levy, Scheepers & Tily, 2013).

    Without that slope, the test of the effect takes the trials, and not the people, to be what was sampled.
    """
    same_person = ~changes(trials, ["subject"])
    within = [name for name in formula.predictors if changes(trials, [name])[same_person].any()]
    slopes = [tuple(name for name in term if name in within) for term in formula.fixed]
    return sorted(dict.fromkeys(slope for slope in slopes if slope), key=len)


def _check_practice(trials: pd.DataFrame, covariates: list[str], controlled: list[str]) -> None:
    """A straight line does not take up all of practice, and the rest would pass for learning."""
    for unit in PRACTICE:
        for factor in controlled:
            if unit in covariates and has_uneven_shares(trials, factor, unit):
                raise InputError(
                    f"the levels of {factor!r} have different shares from one {unit!r} to another, as when some are "
                    "random, and a straight line over them would let practice pass for learning. List it under "
                    "`within`, or leave out the random blocks with `where`."
                )
