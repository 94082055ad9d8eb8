"""The textbook algorithms in plain NumPy, which the kernels must match."""

from itertools import product

import numpy as np
from scipy.optimize import brentq


def coded(sequences, symbols):
    return [[symbols.index(symbol) for symbol in sequence] for sequence in sequences]


def paths(model, codes):
    """Every path of states, with its joint probability with the codes."""
    return {
        path: model.initial[path[0]]
        * model.transitions[path[:-1], path[1:]].prod()
        * model.emissions[path, codes].prod()
        for path in product(range(len(model.initial)), repeat=len(codes))
    }


def forward(initial, transitions, emissions, codes):
    """Normalised forward probabilities, and each symbol's probability given those before it."""
    alphas, chances, ahead = [], [], initial
    for code in codes:
        joint = ahead * emissions[:, code]
        chances.append(joint.sum())
        alphas.append(joint / chances[-1])
        ahead = alphas[-1] @ transitions
    return np.array(alphas), np.array(chances)


def expected_counts(initial, transitions, emissions, runs):
    """Rabiner's (1989) E-step: counts of first states, transitions and emissions, and the log-likelihood."""
    first, moves, emits, log_likelihood = 0 * initial, 0 * transitions, 0 * emissions, 0
    for codes in runs:
        alphas, chances = forward(initial, transitions, emissions, codes)
        beta = np.ones(len(initial))
        for t in reversed(range(len(codes))):
            emits[:, codes[t]] += alphas[t] * beta
            if t:
                after = beta * emissions[:, codes[t]] / chances[t]
                moves += np.outer(alphas[t - 1], after) * transitions
                beta = transitions @ after
        first += alphas[0] * beta
        log_likelihood += np.log(chances).sum()
    return first, moves, emits, log_likelihood


def maximise(counts, floors):
    """The row that maximises sum(counts * log(row)) above the floors, by a search for the Lagrange multiplier."""
    counts = counts / counts.sum() if counts.any() else np.full(len(counts), 1 / len(counts))
    return np.maximum(floors, counts * brentq(lambda x: np.maximum(floors, counts * x).sum() - 1, 0, 2, xtol=1e-15))
