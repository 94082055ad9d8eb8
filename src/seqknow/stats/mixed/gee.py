"""Logistic regression of errors or other events, by generalised estimating equations (GEE) over participants."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.linalg import eigvalsh
from scipy.special import expit

from seqknow.errors import InputError
from seqknow.stats.mixed.design import Cells, cells_of, check_estimable, design_of
from seqknow.stats.mixed.effects import FixedEffects
from seqknow.stats.mixed.formula import parse_formula

MOST_LOG_ODDS = 15  # beyond this, a fit is on its way to a rate of none or all
MAX_STEPS = 60
CLOSE_ENOUGH = 1e-8  # what the last step may have added to the log odds of a cell


def logistic_gee(frame: pd.DataFrame, formula: str, subject: str) -> FixedEffects:
    """The fixed effects of `formula` on the log odds of its response, which is 1 for an event and 0 for none.

    The covariance comes from how the participants differ, with the correction of Mancl and DeRouen (2001). The degrees
    of freedom are the participants less the coefficients that vary only between them, as in an ANOVA.
    """
    parsed = replace(parse_formula(formula), subject=subject)
    cells = cells_of(frame, parsed)
    design = design_of(parsed.fixed, cells)
    x = design.matrix(cells.predictors)
    cross_products = x.T @ x
    check_estimable(cross_products, design.names)
    x_of_each = cells.of_each_person(x)
    varies_within = np.any([np.ptp(rows, axis=0) > 0 for rows in x_of_each], axis=0)
    df = cells.people - max(1, int(np.sum(~varies_within)))
    for rows in x_of_each:
        greatest_share = eigvalsh(rows.T @ rows, cross_products)[-1]  # this person's, of the trials behind any effect
        if df < 1 or np.isclose(greatest_share, 1):
            raise InputError("Some effect rests on a single participant, so its uncertainty cannot be estimated.")

    coefficients, converged = _fit(cells, x)
    return FixedEffects(
        n=cells.people,
        trials=int(cells.trials.sum()),
        converged=converged,
        design=design,
        coefficients=coefficients,
        covariance=_corrected_covariance(cells, x, coefficients),
        df_of=lambda weights: np.full(len(weights), float(df)),
    )


def _fit(cells: Cells, x: np.ndarray) -> tuple[np.ndarray, bool]:
    """The coefficients, and whether Newton's method converged. They are those of an ordinary logistic regression."""
    coefficients = np.zeros(x.shape[1])
    for _ in range(MAX_STEPS):
        residuals, variances = _residuals_and_variances(cells, x @ coefficients)
        step = np.linalg.solve(x.T * variances @ x, x.T @ residuals)
        coefficients += step
        if np.abs(x @ coefficients).max() > MOST_LOG_ODDS:
            raise InputError(
                "In some cell the rate is 0% or 100% for all participants, so its log odds are infinite. Use fewer "
                "factors."
            )
        if np.abs(x @ step).max() < CLOSE_ENOUGH:
            return coefficients, True
    return coefficients, False


def _corrected_covariance(cells: Cells, x: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """Mancl and DeRouen's estimate, by Woodbury's identity, so that it needs no matrix of a person's trials by trials.

    It sums the squares of each person's pull on the coefficients: their score, over the information of all the others.
    """
    residuals, variances = _residuals_and_variances(cells, x @ coefficients)
    information = x.T * variances @ x
    people = zip(cells.of_each_person(x), cells.of_each_person(residuals), cells.of_each_person(variances), strict=True)
    covariance = np.zeros(information.shape)
    for person_x, person_residuals, person_variances in people:
        information_of_others = information - person_x.T * person_variances @ person_x
        pull = np.linalg.solve(information_of_others, person_x.T @ person_residuals)
        covariance += np.outer(pull, pull)
    return covariance


def _residuals_and_variances(cells: Cells, log_odds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of each cell's count of events."""
    rates = expit(log_odds)
    return cells.trials * (cells.means - rates), cells.trials * rates * (1 - rates)
