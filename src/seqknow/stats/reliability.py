"""The split-half reliability of a score, over random splits of each person's trials."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from seqknow.stats.correlations import correlation_interval

FEWEST_PEOPLE = 4  # with fewer, a correlation has no interval


class Reliability(NamedTuple):
    n: int
    r_halves: float = math.nan
    reliability: float = math.nan
    low: float = math.nan
    high: float = math.nan


def half_scores(
    conditions: Sequence[np.ndarray],
    weights: np.ndarray,
    aggregate: Literal["mean", "median"],
    splits: int,
    rng: np.random.Generator,
) -> np.ndarray:
    """One person's score in each half of each random split, as 2 x splits.

    The score is the sum of the `weights` times the mean or median of each of the `conditions`, which hold the trials'
    values. Each condition is split by itself, and one with fewer than two trials makes the scores NaN.
    """
    if any(len(trials) < 2 for trials in conditions):
        return np.full((2, splits), np.nan)
    average = np.median if aggregate == "median" else np.mean
    scores = np.zeros((2, splits))
    for trials, weight in zip(conditions, weights, strict=True):
        shuffled = rng.permuted(np.tile(trials, (splits, 1)), axis=1)
        halves = np.array_split(shuffled, 2, axis=1)
        scores += weight * np.array([average(half, axis=1) for half in halves])
    return scores


def split_half_reliability(halves: np.ndarray) -> Reliability:
    """The reliability of the whole score, from the `half_scores` of some people, as people x 2 x splits.

    `r_halves` is the mean over the splits of the correlation between the halves. `reliability` is that correlation
    stepped up to the full length, and so are the limits `low` and `high` of its 95% interval. The interval is for
    other samples of `n` people: the range over the splits would show only the luck of the split.
    """
    halves = halves[np.isfinite(halves).all(axis=(1, 2))]
    n = len(halves)
    if n < FEWEST_PEOPLE:
        return Reliability(n)
    varies = (np.ptp(halves, axis=0) > 0).all(axis=0)
    if not varies.any():
        return Reliability(n)
    halves = halves[:, :, varies]
    standardised = (halves - halves.mean(axis=0)) / halves.std(axis=0)
    r = float((standardised[:, 0] * standardised[:, 1]).mean())
    low, high = correlation_interval(r, n)
    return Reliability(n, r, spearman_brown(r), spearman_brown(low), spearman_brown(high))


def spearman_brown(r: float) -> float:
    """The reliability of a test that is twice as long. The absolute value keeps a negative one above -1."""
    return 2 * r / (1 + abs(r))
