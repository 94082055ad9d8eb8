"""Which symbols would be regular on each generation trial."""

from collections.abc import Sequence

import numpy as np

from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.regularity import LONG_CONTEXT, is_regular
from seqknow.analysis.trial_materials import Part


def regular_symbols(data: Generated, rules: Sequence[Part], symbols: int) -> np.ndarray:
    """`is_regular` for every symbol in the place of each generated one, under its own rule, as trials x symbols.

    A trial's row is NaN where the last symbols, the cue among them, settle nothing.
    """
    # Each trial becomes a short run of its own: its last symbols, and then the symbol to judge.
    all_runs = np.empty((len(data.codes), LONG_CONTEXT + 1), np.int16)
    all_runs[:, :-1] = data.preceding(LONG_CONTEXT)[:, ::-1]
    regular = np.full((len(all_runs), symbols), np.nan)
    for rule, rows in rules:
        chosen = np.flatnonzero(np.isin(data.rows, rows))
        if not len(chosen):
            continue
        runs = all_runs[chosen]
        starts = np.zeros(runs.shape, bool)
        starts[:, 0] = True
        for symbol in range(symbols):
            runs[:, -1] = symbol
            regular[chosen, symbol] = is_regular(rule, runs.ravel(), starts.ravel()).reshape(runs.shape)[:, -1]
    return regular
