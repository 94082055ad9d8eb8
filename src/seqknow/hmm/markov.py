"""Markov chains of order 0 to 3, scored so that their BICs compare with an HMM's."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from seqknow.hmm.criterion import THRESHOLD, adjusted_bic, fraction, free_parameters
from seqknow.hmm.model import HMM
from seqknow.hmm.runs import read_runs, whole_number

MAX_ORDER = 3


@dataclass(frozen=True)
class MarkovFit:
    order: int
    log_likelihood: float
    bic: float
    parameters: int
    observations: int


def fit_markov(
    sequences: Any,
    order: int,
    symbols: Iterable[Hashable] | None = None,
    cues: Iterable[Any] | None = None,
    *,
    threshold: float = THRESHOLD,
) -> MarkovFit:
    """The maximum-likelihood chain in which a symbol depends on the `order` symbols before it.

    A run's first symbols have shorter contexts with probabilities of their own, as an HMM has its initial distribution.

    Args:
        sequences, symbols, cues, threshold: As for `fit_hmm`.
        order: From 0 to 3.

    Returns:
        The `order`, `log_likelihood`, adjusted `bic`, `parameters` and `observations`.

    Example:
        >>> chain = fit_markov(["ABABAC", "ABAC"], order=1)
        >>> round(chain.log_likelihood, 2), chain.parameters  # 3 log(3 / 5) + 2 log(2 / 5)
        (-3.37, 1)
    """
    order, threshold = whole_number("order", order, 0, MAX_ORDER), fraction("threshold", threshold)
    runs = read_runs(sequences, symbols, cues)
    # A context and its symbol are the digits of one number, with 0 for a place before the run began.
    base, digits = len(runs.symbols) + 1, runs.codes.astype(np.int64) + 1
    ngrams = digits
    for _ in range(order):
        ngrams = np.where(runs.starts, 0, np.roll(ngrams, 1)) * base + digits
    ngrams, counts = np.unique(ngrams[~runs.cued], return_counts=True)
    context = np.unique(ngrams // base, return_inverse=True)[1]
    probabilities = counts / np.bincount(context, counts)[context]
    log_likelihood = float((counts * np.log(probabilities)).sum())
    parameters = int(free_parameters(np.bincount(context, probabilities > threshold)))
    bic = float(adjusted_bic(log_likelihood, parameters, runs.observations))
    return MarkovFit(order, log_likelihood, bic, parameters, runs.observations)


def first_order_hmm(
    sequences: Any, symbols: Iterable[Hashable] | None = None, cues: Iterable[Any] | None = None
) -> HMM:
    """The maximum-likelihood first-order chain, with a state for each symbol. A state never left goes anywhere.

    Args:
        sequences, symbols, cues: As for `fit_hmm`.

    Example:
        >>> first_order_hmm(["ABABAC", "ABAC"]).transitions.round(2).tolist()
        [[0.0, 0.6, 0.4], [1.0, 0.0, 0.0], [0.33, 0.33, 0.33]]
    """
    runs = read_runs(sequences, symbols, cues)
    size = len(runs.symbols)
    counts = np.zeros((size + 1, size))
    np.add.at(counts, (np.where(runs.starts, size, np.roll(runs.codes, 1)), runs.codes), 1)
    counts[~counts.any(axis=1)] = 1
    rows = counts / counts.sum(axis=1, keepdims=True)
    return HMM(runs.symbols, rows[size], rows[:size], np.eye(size))
