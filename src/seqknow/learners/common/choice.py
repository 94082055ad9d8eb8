"""How an expectation becomes a generated symbol."""

import numpy as np

from seqknow.compiled import kernel
from seqknow.learners.common.interface import Trials


@kernel
def generate(expectation: np.ndarray, trials: Trials, seen: np.ndarray, trial: int) -> int:
    """The symbol that is made on `trial`, given the expectation of each symbol and those `seen` on earlier trials.

    It is never the last one seen. The odds of the others are their expectations to the power of the trial's sharpness,
    and the trial's uniform draw chooses among them.
    """
    last = seen[trial - 1]
    sharpness = trials.sharpness[trial]
    total = 0.0
    for symbol in range(len(expectation)):
        if symbol != last:
            total += expectation[symbol] ** sharpness
    chosen = 0
    left = trials.draws[trial] * total
    for symbol in range(len(expectation)):
        if symbol != last:
            chosen = symbol
            left -= expectation[symbol] ** sharpness
            if left < 0:
                break
    return chosen
