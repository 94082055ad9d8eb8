"""Models of generated sequences, pooled over people.

Probabilities of n-grams are arrays with an axis for each key. The last axis is for the key that comes, given the
others, so those of shorter n-grams can stand in for those of longer ones.
"""

import numpy as np

from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.ngrams.counts import ngram_keys
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.model import HMM
from seqknow.people.samples import LENGTH
from seqknow.people.settings import Models


def ngram_counts(codes: np.ndarray, starts: np.ndarray, length: int, symbols: int) -> np.ndarray:
    keys = ngram_keys(codes, starts, length, symbols)
    return np.bincount(keys[keys >= 0], minlength=symbols**length).reshape([symbols] * length)


def pooled_counts(people: list[Generated], length: int, symbols: int) -> np.ndarray:
    codes = np.concatenate([person.codes for person in people])
    starts = np.concatenate([person.starts for person in people])
    return ngram_counts(codes, starts, length, symbols)


def shares(counts: np.ndarray) -> np.ndarray:
    """The share of each last key after each context. It is NaN where the context never occurs."""
    with np.errstate(invalid="ignore"):
        return counts / counts.sum(axis=-1, keepdims=True)


def smoothed_chain(people: list[Generated], length: int, symbols: int, smoothing: float) -> np.ndarray:
    """A Markov chain over n-grams of this length, in which a rare context leans on the next shorter one.

    Pairs lean on nothing. Each gets half an occurrence, so that none is impossible.
    """
    probabilities = shares(pooled_counts(people, 2, symbols) + 0.5)
    for longer in range(3, length + 1):
        probabilities = shares(pooled_counts(people, longer, symbols) + smoothing * probabilities)
    return probabilities


def fit_free_hmm(people: list[Generated], symbols: int, models: Models, seed: int, near: HMM | None = None) -> HMM:
    """The likeliest HMM with free emissions, from random starts or from a model that is `near` it."""
    codes = tuple(range(symbols))
    fit = fit_hmm(
        [run for person in people for run in person.runs(codes)],
        states=models.states,
        symbols=codes,
        starts=models.starts,
        start_from=[near] if near else None,
        max_iter=models.iterations,
        tol=models.tolerance,
        select="likelihood",
        seed=seed,
    )
    emissions = (1 - models.floor) * fit.model.emissions + models.floor / symbols
    return HMM(codes, fit.model.initial, fit.model.transitions, emissions)


def hmm_quadruples(model: HMM, run_length: int) -> np.ndarray:
    """The HMM's probability of each key given the three before it, anywhere in a run of this length."""
    occupancy = [model.initial]
    for _ in range(run_length - LENGTH):
        occupancy.append(occupancy[-1] @ model.transitions)
    # The probability of the keys so far, with an axis for each, and of the state that emitted the last of them.
    joint = np.mean(occupancy, axis=0) * model.emissions.T
    for _ in range(LENGTH - 1):
        joint = (joint @ model.transitions)[..., None, :] * model.emissions.T
    return shares(joint.sum(axis=-1))
