"""t tests as a paper reports them: with an interval, Cohen's d and a Bayes factor."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from seqknow.stats.bayes import log_bayes_factor
from seqknow.stats.intervals import mean_interval, one_sample_t
from seqknow.stats.student import Alternative, critical_t, p_of_t

CONFIDENCE = 0.95


class ChanceTest(NamedTuple):
    n: int
    mean: float
    sd: float
    low: float
    high: float
    t: float
    df: int
    p: float
    d: float
    log_bf10: float


class GroupTest(NamedTuple):
    n_first: int
    n_second: int
    difference: float = math.nan
    low: float = math.nan
    high: float = math.nan
    t: float = math.nan
    df: float = math.nan
    p: float = math.nan
    d: float = math.nan
    log_bf10: float = math.nan
    welch_t: float = math.nan
    welch_df: float = math.nan
    welch_p: float = math.nan


def against_chance(values: ArrayLike, chance: float = 0.0, alternative: Alternative = "two-sided") -> ChanceTest:
    """The t test of the finite values' mean against `chance`.

    Args:
        values: A number for each participant.
        chance: The mean under the null hypothesis.
        alternative: "two-sided", "greater" or "less". It governs `p` and the Bayes factor, but not the interval.

    Returns:
        `n`, `mean`, `sd`, the mean's 95% interval `low` and `high`, `t`, `df`, `p`, Cohen's `d`, and `log_bf10`.

    Example:
        >>> test = against_chance([31, 28, 35, 24, 33], chance=25, alternative="greater")
        >>> round(test.t, 2), round(test.p, 3), round(test.d, 2)
        (2.69, 0.027, 1.2)
    """
    mean, sd, t, df, _, n = one_sample_t(values, chance)
    _, low, high = mean_interval(values, CONFIDENCE)
    d = t / math.sqrt(n) if n else math.nan
    return ChanceTest(
        n, mean, sd, low, high, t, df, p_of_t(t, df, alternative), d, log_bayes_factor(t, n, 0, alternative)
    )


def between_groups(first: ArrayLike, second: ArrayLike, alternative: Alternative = "two-sided") -> GroupTest:
    """Student's and Welch's tests of the first group's mean minus the second's. Each needs two finite values.

    Args:
        first, second: A number for each member of a group.
        alternative: "two-sided", or whether the first mean is predicted to be "greater" or "less".

    Returns:
        `n_first`, `n_second`, and the `difference`. From the pooled variance come its 95% interval `low` and `high`,
        `t`, `df`, `p`, Cohen's `d` and `log_bf10`. `welch_t`, `welch_df` and `welch_p` allow unequal variances.

    Example:
        >>> test = between_groups([31, 28, 35, 24, 33], [22, 27, 25, 20])
        >>> round(test.difference, 1), round(test.t, 2), test.df, round(test.d, 2)
        (6.7, 2.59, 7, 1.74)
    """
    groups = [one_sample_t(first), one_sample_t(second)]
    sizes = np.array([group.n for group in groups])
    variances = np.array([group.sd**2 for group in groups])
    n_first, n_second = sizes.tolist()
    difference = groups[0].mean - groups[1].mean
    if not variances.sum() > 0:
        return GroupTest(n_first, n_second, difference)

    df = n_first + n_second - 2
    pooled_sd = math.sqrt((sizes - 1) @ variances / df)
    se = pooled_sd * math.sqrt(1 / n_first + 1 / n_second)
    t = difference / se
    half_width = critical_t(CONFIDENCE, df) * se

    variances_of_means = variances / sizes
    welch_t = difference / math.sqrt(variances_of_means.sum())
    welch_df = float(variances_of_means.sum() ** 2 / (variances_of_means**2 / (sizes - 1)).sum())
    return GroupTest(
        n_first,
        n_second,
        difference,
        low=difference - half_width,
        high=difference + half_width,
        t=t,
        df=df,
        p=p_of_t(t, df, alternative),
        d=difference / pooled_sd,
        log_bf10=log_bayes_factor(t, n_first, n_second, alternative),
        welch_t=welch_t,
        welch_df=welch_df,
        welch_p=p_of_t(welch_t, welch_df, alternative),
    )
