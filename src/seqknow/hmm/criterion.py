"""The adjusted BIC of Visser, Raijmakers and Molenaar (2007), which counts only the parameters that are not zero."""

from numbers import Real
from typing import Any

import numpy as np

from seqknow.errors import InputError

THRESHOLD = 1e-3


def adjusted_bic(log_likelihood: Any, parameters: Any, observations: int) -> Any:
    return -2 * log_likelihood + np.log(observations) * parameters


def free_parameters(nonzero: np.ndarray) -> np.ndarray:
    """From the number of non-zero probabilities in each row: all but one of them, since a row sums to 1."""
    return np.maximum(nonzero - 1, 0).sum(axis=-1).astype(np.int64)


def fraction(name: str, value: Any) -> float:
    """An argument that must be at least 0 and below 1."""
    if not isinstance(value, Real) or not 0 <= float(value) < 1:
        raise InputError(f"{name} must be a number from 0 to below 1 (given: {value!r}).")
    return float(value)
