"""What a model expects after the last few symbols. Unlike its transitions, that needs no names for its states."""

from collections.abc import Sequence

import numpy as np

from seqknow.hmm.model import HMM

Context = tuple[int, ...]  # the codes of the last symbols, the latest last
MOST_CONTEXTS = {2: 64, 3: 36}  # by their length. A figure has room for no more
STEPS = 200  # over which a model's states are averaged, to stand for a random point of a long run
NEVER = 1e-12


def telling_contexts(model: HMM) -> list[Context]:
    """The model's strings of one length: the shortest that settle what it expects, as far as they are not too many.

    Example:
        >>> cycle = HMM("AB", [1, 0, 0], [[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[1, 0], [1, 0], [0, 1]])
        >>> telling_contexts(cycle)
        [(0, 0), (0, 1), (1, 0)]
    """
    contexts = _continued(model, [()])
    for most in MOST_CONTEXTS.values():
        longer = _continued(model, contexts)
        if len(longer) > most:
            break
        without_first = [context[1:] for context in longer]
        if np.allclose(next_symbols(model, longer), next_symbols(model, without_first)):
            break
        contexts = longer
    return contexts


def next_symbols(model: HMM, contexts: Sequence[Context]) -> np.ndarray:
    """Contexts x symbols: the probability of each symbol after each context, at a random point of a long run.

    The row of a context that the model never emits is NaN.

    Example:
        >>> cycle = HMM("AB", [1, 0, 0], [[0, 1, 0], [0, 0, 1], [1, 0, 0]], [[1, 0], [1, 0], [0, 1]])
        >>> next_symbols(cycle, [(0, 0), (1, 0), (1, 1)]).tolist()
        [[0.0, 1.0], [1.0, 0.0], [nan, nan]]
    """
    long_run = _long_run(model)
    probabilities = np.full((len(contexts), len(model.symbols)), np.nan)
    for row, context in enumerate(contexts):
        states = long_run
        for code in context:
            states = (states * model.emissions[:, code]) @ model.transitions
        if states.sum() > NEVER:
            probabilities[row] = states @ model.emissions / states.sum()
    return probabilities


def _continued(model: HMM, contexts: Sequence[Context]) -> list[Context]:
    """Each context with each symbol that can follow it."""
    can_follow = next_symbols(model, contexts) > NEVER
    return [(*contexts[row], int(code)) for row, code in np.argwhere(can_follow)]


def _long_run(model: HMM) -> np.ndarray:
    states = model.initial
    total = np.zeros(len(states))
    for _ in range(STEPS):
        total += states
        states = states @ model.transitions
    return total / STEPS
