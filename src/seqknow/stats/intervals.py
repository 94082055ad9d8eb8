"""Confidence intervals for means and proportions, the range of replications, and the one-sample t test."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.typing import SeriesGroupBy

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


class Spread(NamedTuple):
    median: float = math.nan
    low: float = math.nan
    high: float = math.nan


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

    Trials and empty cells are treated as in `anova`. One subject gives NaN half-widths.

    Args:
        frame, dv, subject, within: As for `anova`.
        confidence: Between 0 and 1.

    Returns:
        A row for each cell that occurs: its levels, `mean`, `n`, and `half_width`, from the subject x cell interaction
        (`mse_within`, `df_within`). `half_width_between` is from the pooled variance (`mse_between`, `df_between`).

    Example:
        >>> frame = pd.DataFrame({"id": [1, 1, 2, 2, 3, 3], "block": [1, 2] * 3, "rt": [420, 400, 450, 420, 510, 470]})
        >>> loftus_masson(frame, "rt", "id", "block")[["block", "mean", "half_width"]].round(1)
           block   mean  half_width
        0      1  460.0        17.6
        1      2  430.0        17.6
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
    """The mean of the finite values, and its t interval.

    Args:
        values: Numbers, such as one for each participant.
        confidence: Between 0 and 1.

    Returns:
        `mean`, `low` and `high`.

    Example:
        >>> [round(value, 1) for value in mean_interval([20, 30, 40])]
        [30.0, 5.2, 54.8]
    """
    mean, sd, _, df, _, n = one_sample_t(values)
    half_width = critical_t(confidence, df) * sd / math.sqrt(max(n, 1))
    return MeanInterval(mean, mean - half_width, mean + half_width)


def binomial_interval(successes: ArrayLike, n: ArrayLike, confidence: float = 0.95) -> Interval:
    """Wilson's score interval for each proportion; NaN where n is 0.

    Args:
        successes: A count, or an array of counts.
        n: The number of trials behind each.
        confidence: Between 0 and 1.

    Returns:
        `low` and `high`, in the shape of the counts.

    Example:
        >>> print("{:.2f} to {:.2f}".format(*binomial_interval(8, 10)))
        0.49 to 0.94
    """
    hits, trials = np.asarray(successes, float), np.asarray(n, float)
    if np.any((hits < 0) | (hits > trials)):
        raise InputError("The number of successes must lie between 0 and the number of trials.")
    trials = np.where(trials > 0, trials, np.nan)
    share = hits / trials
    z = critical_t(confidence, math.inf)
    centre = (hits + z**2 / 2) / (trials + z**2)
    half_width = z * np.sqrt(hits * (1 - share) + z**2 / 4) / (trials + z**2)
    # Rounding can leave an end beside 0 or 1, and so a proportion outside its own interval.
    return Interval(np.clip(centre - half_width, 0, share), np.clip(centre + half_width, share, 1))


def spread(values: ArrayLike) -> Spread:
    """The median and the central 95% of replications. Each is one of the values, so an infinite one does no harm.

    Args:
        values: A number for each replication. NaN is left out.

    Returns:
        `median`, `low` and `high`: the least values that 50%, 2.5% and 97.5% of all do not exceed.

    Example:
        >>> spread(range(1, 101))
        Spread(median=50.0, low=3.0, high=98.0)
    """
    sample = np.asarray(values, float)
    known = sample[~np.isnan(sample)]
    if not len(known):
        return Spread()
    return Spread(*np.quantile(known, [0.5, 0.025, 0.975], method="inverted_cdf").tolist())


def spread_of_groups(groups: SeriesGroupBy) -> pd.DataFrame:
    """`spread` for each group of a column, as the columns `low`, `median` and `high`."""
    table = pd.DataFrame([spread(values) for _, values in groups], groups.size().index, Spread._fields)
    return table[["low", "median", "high"]]


def one_sample_t(values: ArrayLike, mu: float = 0.0) -> TTest:
    """The two-sided test of the finite values' mean against `mu`. Without any variance, t and p are NaN.

    Args:
        values: Numbers, such as one for each participant.
        mu: The mean under the null hypothesis.

    Returns:
        `mean`, `sd`, `t`, `df`, `p` and `n`.

    Example:
        >>> test = one_sample_t([20, 30, 40])
        >>> round(test.t, 2), test.df, round(test.p, 3)
        (5.2, 2, 0.035)
    """
    sample = np.asarray(values, float)
    sample = sample[np.isfinite(sample)]
    n, df = len(sample), max(len(sample) - 1, 0)
    mean = float(sample.mean()) if n else math.nan
    sd = float((sample - sample[0]).std(ddof=1)) if df else math.nan
    t = (mean - mu) / sd * math.sqrt(n) if sd > 4 * math.ulp(mean) else math.nan
    return TTest(mean, sd, t, df, float(two_sided_p(t, df)), n)
