"""How many of a model's parameters a data set could inform. The comparison of models charges for these."""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.runs import Generated
from seqknow.hmm.model import HMM
from seqknow.symbols import MISSING


def chain_parameters(data: Generated, order: int) -> int:
    """Those of a Markov chain: those of the next shorter one, and what looking one symbol further back adds.

    Each context of the shorter chain that occurs has a table, of the symbols that came before it by those that came
    after it. The longer chain adds that table's degrees of freedom. The start of a run counts as one more symbol
    before. Where no symbol is ever repeated, repeats are taken to be impossible.
    """
    parameters: float = len(np.unique(data.codes)) - 1
    earlier = data.preceding(order)
    for length in range(order):
        whole = (earlier[:, :length] != MISSING).all(axis=1)
        before = earlier[whole, length]
        after = data.codes[whole]
        contexts = earlier[whole, :length] @ (earlier.max() + 1) ** np.arange(length)
        for places in pd.Series(contexts).groupby(contexts).indices.values():
            parameters += (_variety(before[places]) - 1) * (_variety(after[places]) - 1)
    if order and not _has_repeats(data):
        parameters -= len(np.intersect1d(earlier[:, 0], data.codes))
    return max(round(parameters), 0)


def free_hmm_parameters(data: Generated, states: int) -> int:
    """Those of an HMM with free emissions. A symbol that never occurs has none, and a run informs one first state."""
    initial = min(states, len(data.cues)) - 1
    transitions = states * (states - 1)
    emissions = states * (len(np.unique(data.codes)) - 1)
    return initial + transitions + emissions


def grammar_parameters(data: Generated, model: HMM) -> int:
    """Those of the grammar's HMM. With one state for each symbol it is the first-order chain, and has as many."""
    states_of_symbol = model.emissions.sum(axis=0)[np.unique(data.codes)].astype(int)
    repeats = _has_repeats(data)
    added = _fixed_emission_parameters(states_of_symbol, repeats)
    added -= _fixed_emission_parameters(np.ones_like(states_of_symbol), repeats)
    return chain_parameters(data, 1) + added


def _fixed_emission_parameters(states_of_symbol: np.ndarray, repeats: bool) -> int:
    """The initial probabilities, and the transitions to those states whose symbol can come next."""
    states = states_of_symbol.sum()
    targets = states if repeats else states - states_of_symbol
    return int(states - 1 + (states_of_symbol * np.maximum(targets - 1, 0)).sum())


def _variety(codes: np.ndarray) -> float:
    """How many different symbols there are. One that is under half as common as the median one counts in proportion.

    So a few slips, such as repeats by people who were told to make none, do not cost as much as a whole row of a table.
    """
    counts = np.sort(np.unique(codes, return_counts=True)[1])
    lower_median = counts[(len(counts) - 1) // 2]
    return float(np.minimum(2 * counts / lower_median, 1).sum())


def _has_repeats(data: Generated) -> bool:
    return bool((data.preceding(1)[:, 0] == data.codes).any())
