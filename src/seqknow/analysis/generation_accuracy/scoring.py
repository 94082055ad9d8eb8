"""Which symbols would be regular on each generation trial."""

import numpy as np

from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.regularity import LONG_CONTEXT, is_regular
from seqknow.material import Material


def regular_symbols(data: Generated, material: Material, symbols: int) -> np.ndarray:
    """`is_regular` for every symbol in the place of each generated one, as trials x symbols.

    A trial's row is NaN where the last symbols, the cue among them, settle nothing.
    """
    # Each trial becomes a short run of its own: its last symbols, and then the symbol to judge.
    runs = np.empty((len(data.codes), LONG_CONTEXT + 1), np.int16)
    runs[:, :-1] = data.preceding(LONG_CONTEXT)[:, ::-1]
    starts = np.zeros(runs.shape, bool)
    starts[:, 0] = True
    regular = np.empty((len(runs), symbols))
    for symbol in range(symbols):
        runs[:, -1] = symbol
        regular[:, symbol] = is_regular(material, runs.ravel(), starts.ravel()).reshape(runs.shape)[:, -1]
    return regular
