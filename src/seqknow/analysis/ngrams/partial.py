"""Correlations between n-grams, beyond what their last move and their last key explain."""

import math

import numpy as np

from seqknow.stats.correlations import Comparison, Correlation, correlation, williams_test
from seqknow.stats.student import two_sided_p

NOTHING_LEFT = 1e-6  # of a column's size. Residuals below this are rounding, or an HMM's last steps of fitting


def adjusted(values: np.ndarray, controls: np.ndarray) -> tuple[np.ndarray, int]:
    """Each column of `values` less its regression on `controls`, about its own mean; and the degrees of freedom lost.

    Both have a row for each n-gram.
    """
    if not len(values):
        return values, 0
    predictors = np.column_stack([np.ones(len(values)), controls])
    weights, _, rank, _ = np.linalg.lstsq(predictors, values, rcond=1e-10)
    residuals = values - predictors @ weights
    is_explained = np.linalg.norm(residuals, axis=0) <= NOTHING_LEFT * np.linalg.norm(values, axis=0)
    residuals[:, is_explained] = 0
    return values.mean(axis=0) + residuals, int(rank) - 1


def compare_adjusted(outcome: np.ndarray, first: np.ndarray, second: np.ndarray, controls: int) -> Comparison:
    """`compare_predictors` for columns from `adjusted`: each of so many `controls` costs a degree of freedom."""
    with_first = _partial(outcome, first, controls)
    with_second = _partial(outcome, second, controls)
    between = _partial(first, second, controls)
    test = williams_test(with_first.r, with_second.r, between.r, len(outcome) - controls)
    return Comparison(with_first, with_second, between, test)


def _partial(x: np.ndarray, y: np.ndarray, controls: int) -> Correlation:
    df = len(x) - 2 - controls
    if df < 1:
        return Correlation(math.nan, len(x), math.nan)
    r = correlation(x, y).r
    t = r * math.inf if abs(r) == 1 else r * math.sqrt(df / (1 - r**2))
    return Correlation(r, len(x), float(two_sided_p(t, df)))
