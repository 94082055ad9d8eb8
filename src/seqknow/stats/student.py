"""Student's t distribution, from scipy.special, which loads much faster than scipy.stats."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from seqknow.errors import InputError

Alternative = Literal["two-sided", "greater", "less"]


def two_sided_p(t: ArrayLike, df: ArrayLike) -> Any:
    return 2 * stdtr(df, -np.abs(t))


def p_of_t(t: float, df: float, alternative: Alternative) -> float:
    if alternative == "two-sided":
        return float(two_sided_p(t, df))
    return float(stdtr(df, -t if alternative == "greater" else t))


def critical_t(confidence: float, df: float) -> float:
    """The half-width of a central interval, in standard errors. Infinite df give the normal distribution's."""
    check_confidence(confidence)
    return float(stdtrit(df, (1 + confidence) / 2))


def check_confidence(confidence: float) -> None:
    if not 0 < confidence < 1:
        raise InputError(f"The confidence must lie between 0 and 1, as in 0.95, and is {confidence}.")
