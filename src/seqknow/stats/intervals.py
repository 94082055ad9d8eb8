"""Confidence intervals for means and proportions, and the one-sample t test."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from seqknow.errors import InputError
from seqknow.stats.cells import labelled, tabulate
from seqknow.stats.student import critical_t, two_sided_p


class MeanInterval(NamedTuple):
    mean: float
    low: float
    high: float


class Interval(NamedTuple):
    """Numbers, or arrays of the inputs' shape."""

    low: Any
    high: Any


class TTest(NamedTuple):
    mean: float
    sd: float
    t: float
    df: int
    p: float
    n: int


def loftus_masson(
    frame: pd.DataFrame, dv: str, subject: str, within: str | Sequence[str], confidence: float = 0.95
) -> pd.DataFrame:
    """Each cell's mean over subjects, with the within-subject half-width of Loftus and Masson (1994).

    The error is the subject x cell interaction, over the cells that occur; `half_width_between` has the ordinary pooled
    variance in its place. Trials and empty cells are treated as in `anova`. One subject gives NaN half-widths.
    """
    table = tabulate(frame, dv, subject, within, (), "mean")
    n, cells = table.values.shape
    means = table.values.mean(axis=0)
    residuals = table.values - means

    def error(deviations: np.ndarray, df: int) -> tuple[float, int, float]:
        mse = float(np.square(deviations).sum()) / df if df else math.nan
        return mse, df, critical_t(confidence, df) * math.sqrt(mse / n)

    errors = (
        *error(residuals - residuals.mean(axis=1, keepdims=True), (n - 1) * (cells - 1)),
        *error(residuals, (n - 1) * cells),
    )
    names = ("mse_within", "df_within", "half_width", "mse_between", "df_between", "half_width_between")
    return labelled(table.within.labels(table.cells), {"mean": means, "n": n, **dict(zip(names, errors, strict=True))})


def mean_interval(values: ArrayLike, confidence: float = 0.95) -> MeanInterval:
    """The mean of the finite values, and its t interval."""
    mean, sd, _, df, _, n = one_sample_t(values)
    half_width = critical_t(confidence, df) * sd / math.sqrt(max(n, 1))
    return MeanInterval(mean, mean - half_width, mean + half_width)


def binomial_interval(successes: ArrayLike, n: ArrayLike, confidence: float = 0.95) -> Interval:
    """Wilson's score interval for each proportion; NaN where n is 0."""
    hits, trials = np.asarray(successes, float), np.asarray(n, float)
    if np.any((hits < 0) | (hits > trials)):
        raise InputError("The number of successes must lie between 0 and the number of trials.")
    trials = np.where(trials > 0, trials, np.nan)
    z = critical_t(confidence, math.inf)
    reach = z**2 / 2 + z * np.sqrt(hits * (trials - hits) / trials + z**2 / 4)
    # In this form the ends are exactly 0 with no successes and exactly 1 with no failures.
    low, short = (count**2 / (trials * (count + reach)) for count in (hits, trials - hits))
    return Interval(low, 1 - short)


def one_sample_t(values: ArrayLike, mu: float = 0.0) -> TTest:
    """The two-sided test of the finite values' mean against `mu`. Without any variance, t and p are NaN."""
    sample = np.asarray(values, float)
    sample = sample[np.isfinite(sample)]
    n, df = len(sample), max(len(sample) - 1, 0)
    mean = float(sample.mean()) if n else math.nan
    sd = float((sample - sample[0]).std(ddof=1)) if df else math.nan
    t = (mean - mu) / sd * math.sqrt(n) if sd > 4 * math.ulp(mean) else math.nan
    return TTest(mean, sd, t, df, float(two_sided_p(t, df)), n)
