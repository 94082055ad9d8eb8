"""Naming a fitted model's states after the grammar's.

States that emit the same symbol can exchange their numbers without changing the probability of any string. A fit
therefore numbers them by chance, and its transitions can be called grammatical or not only once they are aligned.
"""

from itertools import permutations, product
from math import factorial, prod

import numpy as np

from seqknow.hmm.model import HMM

MAX_NUMBERINGS = 10_000


def aligned(model: HMM, reference: HMM) -> HMM:
    """The same model, with its states numbered so that its transitions are nearest to those of `reference`.

    Both models have the same emissions, as a grammar's HMM and a fit to that grammar do. Every exchange of states that
    emit one symbol is tried, and the one with the least sum of squared differences between the two matrices of
    transitions is kept. A model with more than `MAX_NUMBERINGS` such exchanges is returned as it is.

    Example:
        >>> emissions = [[1, 0], [1, 0], [0, 1]]
        >>> cycle = HMM("AB", [1, 0, 0], [[0, 1, 0], [0, 0, 1], [1, 0, 0]], emissions)
        >>> fitted = HMM("AB", [0, 1, 0], [[0, 0, 1], [0.9, 0, 0.1], [0, 1, 0]], emissions)
        >>> aligned(fitted, cycle).transitions.tolist()
        [[0.0, 0.9, 0.1], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]
    """
    if not can_align(reference):
        return model
    numberings = _numberings(_states_by_symbol(reference))

    # Renumbering leaves each matrix's own sum of squares alone, so the nearest has the greatest sum of products.
    source, target = np.nonzero(reference.transitions)
    on_reference_arcs = model.transitions[numberings[:, source], numberings[:, target]]
    overlap = on_reference_arcs @ reference.transitions[source, target]
    best = numberings[overlap.argmax()]
    return HMM(model.symbols, model.initial[best], model.transitions[np.ix_(best, best)], model.emissions)


def can_align(reference: HMM) -> bool:
    """Whether `aligned` tries every numbering of a model with these emissions, and so finds the nearest."""
    return prod(factorial(len(group)) for group in _states_by_symbol(reference)) <= MAX_NUMBERINGS


def _states_by_symbol(reference: HMM) -> list[np.ndarray]:
    symbol_of_state = reference.emissions.argmax(axis=1)
    return [np.flatnonzero(symbol_of_state == symbol) for symbol in np.unique(symbol_of_state)]


def _numberings(groups: list[np.ndarray]) -> np.ndarray:
    """Numberings x states: every order that keeps each state within its group. The first changes nothing."""
    choices = product(*(permutations(group) for group in groups))
    group_by_group = np.array([np.concatenate(choice) for choice in choices])
    return group_by_group[:, np.argsort(np.concatenate(groups))]
