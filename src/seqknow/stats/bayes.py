"""The JZS Bayes factor of a t test (Rouder, Speckman, Sun, Morey & Iverson, 2009)."""

import math

import numpy as np
from scipy.special import logsumexp, stdtr

from seqknow.stats.student import Alternative

PRIOR_SCALE = math.sqrt(2) / 2  # of the Cauchy prior on the effect size
# The integrand is smooth and dies away at both ends of this grid, so a plain sum is exact to rounding.
STEP = 0.05
LOG_G = np.arange(-15, 100, STEP)


def log_bayes_factor(t: float, n1: int, n2: int = 0, alternative: Alternative = "two-sided") -> float:
    """The natural logarithm of the Bayes factor for an effect against none.

    The Cauchy prior is a normal one whose variance g has an inverse gamma distribution. Given g the likelihood ratio
    has a closed form, so only g is integrated over.

    Args:
        t: Student's t, with pooled variance if there are two groups.
        n1, n2: The sizes of the groups. `n2` is 0 for one sample.
        alternative: With "greater" or "less", the prior allows only effects of that sign.

    Returns:
        log BF10, which is positive where the data favour an effect. It is NaN if `t` is.

    Example:
        >>> round(math.exp(log_bayes_factor(2.5, n1=20)), 2)
        2.7
    """
    if not math.isfinite(t):
        return math.nan
    n = n1 * n2 / (n1 + n2) if n2 else n1
    df = n1 + n2 - 2 if n2 else n1 - 1
    g = np.exp(LOG_G)
    noise_share = 1 / (1 + n * g)  # of the variance of the observed effect
    unexplained = df + t**2 * noise_share
    log_ratio = np.log(noise_share) / 2 - (df + 1) / 2 * np.log(unexplained / (df + t**2))
    log_prior = math.log(PRIOR_SCALE / math.sqrt(2 * math.pi)) - LOG_G / 2 - PRIOR_SCALE**2 / (2 * g)  # over log g

    weights = STEP
    if alternative != "two-sided":
        # Half the prior, doubled: each g counts by the posterior probability that the effect has the stated sign.
        posterior_t = t * np.sqrt((1 - noise_share) * (df + 1) / unexplained)
        weights = 2 * STEP * stdtr(df + 1, posterior_t if alternative == "greater" else -posterior_t)
    return float(logsumexp(log_ratio + log_prior, b=weights))
