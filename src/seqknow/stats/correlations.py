"""Pearson correlations, straight-line fits, and tests of the difference between two correlations.

What the data cannot determine (too few pairs, a constant variable) is NaN.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr

from seqknow.errors import InputError, listing
from seqknow.stats.student import critical_t, two_sided_p


class Correlation(NamedTuple):
    r: float
    n: int
    p: float


class Regression(NamedTuple):
    """The least-squares line. `se`, `t`, `df` and the two-sided `p` are those of its slope."""

    slope: float
    intercept: float
    r: float
    n: int
    p: float
    se: float
    t: float
    df: int


class Difference(NamedTuple):
    """The first correlation minus the second. `p_less` tests first < second. A z statistic has NaN df."""

    difference: float
    statistic: float
    df: float
    p_two_sided: float
    p_less: float
    p_greater: float


class Comparison(NamedTuple):
    """How two predictors correlate with an outcome and with each other, and whether the first two differ."""

    first: Correlation
    second: Correlation
    between: Correlation
    test: Difference


def correlation(x: ArrayLike, y: ArrayLike) -> Correlation:
    """Pearson's r and its two-sided p, over the pairs in which both values are finite.

    Args:
        x, y: Numbers, as many of one as of the other.

    Returns:
        `r`, the number of pairs `n`, and `p`.

    Example:
        >>> r, n, p = correlation([1, 2, 3, 4, 5], [9, 7, 8, 4, 2])
        >>> round(r, 2), n, round(p, 3)
        (-0.92, 5, 0.026)
    """
    line = regression(x, y)
    return Correlation(line.r, line.n, line.p)


def correlation_interval(r: float, n: int, confidence: float = 0.95) -> tuple[float, float]:
    """The interval of a correlation, by Fisher's z.

    Args:
        r, n: The correlation and its number of pairs. Fewer than four give NaN.
        confidence: Between 0 and 1.

    Returns:
        The lower and the upper limit.

    Example:
        >>> [round(limit, 2) for limit in correlation_interval(0.5, 30)]
        [0.17, 0.73]
    """
    if n < 4:
        return math.nan, math.nan
    if abs(r) >= 1:
        return r, r
    half_width = critical_t(confidence, math.inf) / math.sqrt(n - 3)
    return math.tanh(math.atanh(r) - half_width), math.tanh(math.atanh(r) + half_width)


def regression(x: ArrayLike, y: ArrayLike) -> Regression:
    """The regression of y on x, over the pairs in which both values are finite.

    Args:
        x, y: Numbers, as many of one as of the other.

    Returns:
        `slope`, `intercept`, `r`, the number of pairs `n`, and the slope's two-sided `p`, `se`, `t` and `df`.

    Example:
        >>> line = regression([1, 2, 3, 4, 5], [9, 7, 8, 4, 2])
        >>> round(line.slope, 1), round(line.intercept, 1)
        (-1.7, 11.1)
    """
    xs, ys = np.asarray(x, float), np.asarray(y, float)
    if xs.shape != ys.shape:
        raise InputError(f"The values must come in pairs, but x has shape {xs.shape} and y has shape {ys.shape}.")
    finite = np.isfinite(xs) & np.isfinite(ys)
    n = int(np.count_nonzero(finite))
    df = max(n - 2, 0)
    (mean_x, dx, sxx), (mean_y, dy, syy) = _centred(xs[finite]), _centred(ys[finite])
    slope = float((dx * dy).sum()) / sxx if sxx else math.nan
    r = max(-1.0, min(1.0, slope * math.sqrt(sxx / syy))) if sxx and syy else math.nan
    se = math.sqrt(np.square(dy - slope * dx).sum() / df / sxx) if sxx and df else math.nan
    t = slope / se if se else r * math.inf
    return Regression(slope, mean_y - slope * mean_x, r, n, float(two_sided_p(t, df)), se, t, df)


def williams_test(r_jk: float, r_jh: float, r_kh: float, n: int) -> Difference:
    """Williams' (1959) t for r_jk against r_jh: two correlations with j, in one sample.

    Args:
        r_jk, r_jh: The two correlations to compare.
        r_kh: The correlation between their other variables.
        n: The size of the sample.

    Returns:
        `difference` (r_jk - r_jh), `statistic`, `df`, `p_two_sided`, `p_less` (for r_jk < r_jh) and `p_greater`.

    Example:
        >>> round(williams_test(-0.692, -0.084, 0.342, n=19).p_less, 3)
        0.005
    """
    _check_correlations(r_jk, r_jh, r_kh)
    determinant = 1 - r_jk**2 - r_jh**2 - r_kh**2 + 2 * r_jk * r_jh * r_kh
    t = math.nan
    if n > 3 and determinant > -1e-12 and abs(r_kh) < 1 - 1e-12:
        variance = 2 * (n - 1) / (n - 3) * determinant + ((r_jk + r_jh) / 2) ** 2 * (1 - r_kh) ** 3
        t = (r_jk - r_jh) * math.sqrt((n - 1) * (1 + r_kh) / variance) if variance > 0 else math.nan
    return _difference(r_jk - r_jh, t, max(n - 3, 0))


def compare_predictors(outcome: ArrayLike, first: ArrayLike, second: ArrayLike) -> Comparison:
    """Whether two predictors differ in their correlation with one outcome, over the rows where all three are finite.

    Args:
        outcome, first, second: Numbers, as many of one as of each other.

    Returns:
        The outcome's correlations with the `first` and the `second`, that `between` the two, and Williams' `test`.

    Example:
        >>> rt = [420, 400, 450, 380, 470, 410]
        >>> found = compare_predictors(rt, [0.5, 0.7, 0.3, 0.9, 0.2, 0.5], [0.4, 0.6, 0.6, 0.5, 0.4, 0.3])
        >>> round(found.first.r, 2), round(found.second.r, 2), found.test.p_less < 0.05
        (-0.97, -0.08, True)
    """
    columns = [np.asarray(values, float) for values in (outcome, first, second)]
    shapes = [column.shape for column in columns]
    if len(set(shapes)) > 1:
        raise InputError(f"The outcome and the two predictors must have one shape, but they have {listing(shapes)}.")
    finite = np.isfinite(columns).all(axis=0)
    outcome, first, second = (column[finite] for column in columns)
    with_first = correlation(outcome, first)
    with_second = correlation(outcome, second)
    between = correlation(first, second)
    test = williams_test(with_first.r, with_second.r, between.r, between.n)
    return Comparison(with_first, with_second, between, test)


def fisher_test(r1: float, n1: int, r2: float, n2: int) -> Difference:
    """Fisher's z for correlations from two independent samples.

    Args:
        r1, n1: The first correlation, and the size of its sample.
        r2, n2: The second.

    Returns:
        The same fields as `williams_test`. The statistic is z, so `df` is NaN.

    Example:
        >>> round(fisher_test(0.6, 53, 0.2, 53).statistic, 2)
        2.45
    """
    _check_correlations(r1, r2)
    z = math.nan
    if min(n1, n2) > 3 and abs(r1) < 1 and abs(r2) < 1:
        z = (math.atanh(r1) - math.atanh(r2)) / math.sqrt(1 / (n1 - 3) + 1 / (n2 - 3))
    return _difference(r1 - r2, z, math.inf)._replace(df=math.nan)


def _centred(values: np.ndarray) -> tuple[float, np.ndarray, float]:
    """The mean, the deviations and their sum of squares, which is 0 for values that differ only by rounding."""
    mean = float(values.sum()) / len(values) if len(values) else math.nan
    deviations = values - mean
    squares = float(np.square(deviations).sum())
    return (mean, deviations, squares) if squares > len(values) * (8 * math.ulp(mean)) ** 2 else (mean, 0 * values, 0.0)


def _difference(difference: float, statistic: float, df: float) -> Difference:
    less, greater = stdtr(df, [statistic, -statistic]).tolist()
    return Difference(float(difference), float(statistic), df, 2 * min(less, greater), less, greater)


def _check_correlations(*correlations: float) -> None:
    for r in correlations:
        if abs(r) > 1:
            raise InputError(f"A correlation lies between -1 and 1, and {r} does not.")
