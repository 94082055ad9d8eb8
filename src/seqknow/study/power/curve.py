"""A smooth, rising curve of power over sample size, with its Monte Carlo error.

    power(n) = Φ(start + slope √(n - 1)) + Φ(start - slope √(n - 1))

That is close to the power of a two-sided t test, whose `start` is the critical z. Other tests rise sooner or later, so
`start` is fitted too, with a weak pull towards that value. Both are found on a fine grid, which cannot fail to
converge where all runs were significant, or none.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from seqknow.study.power.settings import MOST_PEOPLE

STARTS = np.linspace(-8, -0.1, 60)
SLOPES = np.geomspace(0.003, 8, 400)
START_SD = 1  # of the pull
RESAMPLES = 400
SIZES = np.unique(np.geomspace(2, MOST_PEOPLE, 800).round().astype(int))  # every one up to about 100


class Curves(NamedTuple):
    """The first is fitted to the replications, and each of the others to a resample of them."""

    start: np.ndarray
    slope: np.ndarray

    def power(self, sizes: np.ndarray) -> np.ndarray:
        """As curves x sizes."""
        shift = np.outer(self.slope, np.sqrt(sizes - 1))
        return ndtr(self.start[:, None] + shift) + ndtr(self.start[:, None] - shift)

    def needed(self, target: float) -> np.ndarray:
        """The fewest people with whom each curve reaches `target`. That is infinite if MOST_PEOPLE are too few."""
        too_few = (self.power(SIZES) < min(target, 0.999)).sum(axis=1)
        return np.append(SIZES, np.inf)[too_few]


def fit_curves(significant: np.ndarray, sizes: np.ndarray, alpha: float, rng: np.random.Generator) -> Curves:
    """`significant` is replications x sizes.

    The sizes of one replication share their people, so it is resampled as a whole.
    """
    replications = len(significant)
    resamples = rng.multinomial(replications, np.full(replications, 1 / replications), RESAMPLES)
    hits = np.vstack([significant.sum(axis=0), resamples @ significant])

    starts, slopes = np.meshgrid(STARTS, SLOPES)
    candidates = Curves(starts.ravel(), slopes.ravel())
    power = candidates.power(sizes).clip(1e-6, 1 - 1e-6)
    log_odds = np.log(power / (1 - power))
    log_prior = -0.5 * ((candidates.start - ndtri(alpha / 2)) / START_SD) ** 2
    without_hits = replications * np.log(1 - power).sum(axis=1) + log_prior
    best = [np.argmax(log_odds @ counts + without_hits) for counts in hits]
    return Curves(candidates.start[best], candidates.slope[best])


def with_interval(values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The first curve's value, and the middle 95% of the others'. `values` has a row for each of some `Curves`."""
    low, high = np.quantile(values[1:], [0.025, 0.975], axis=0, method="nearest")
    return values[0], np.minimum(low, values[0]), np.maximum(high, values[0])
