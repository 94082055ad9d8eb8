"""How an expectation becomes a generated symbol."""

import numpy as np

from seqknow.compiled import helper, kernel
from seqknow.learners.common.interface import Trials

LATELY = 3  # trials: a symbol that is not among so many is fresh


@kernel
def generate(expectation: np.ndarray, trials: Trials, seen: np.ndarray, trial: int) -> int:
    """The symbol that is made on `trial`, given the expectation of each symbol and those `seen` on earlier trials.

    The odds of a symbol are its expectation to the power of the trial's sharpness, times its odds by habit. The trial's
    uniform draw chooses among them.
    """
    sharpness = trials.sharpness[trial]
    total = 0.0
    for symbol in range(len(expectation)):
        total += expectation[symbol] ** sharpness * _odds_by_habit(symbol, trials, seen, trial)
    chosen = 0
    left = trials.draws[trial] * total
    for symbol in range(len(expectation)):
        if symbol != seen[trial - 1]:
            chosen = symbol
            left -= expectation[symbol] ** sharpness * _odds_by_habit(symbol, trials, seen, trial)
            if left < 0:
                break
    return chosen


@helper
def _odds_by_habit(symbol: int, trials: Trials, seen: np.ndarray, trial: int) -> float:
    """Nobody repeats the last symbol. The one before it, and any that is fresh, have odds of their own."""
    for lag in range(1, LATELY + 1):
        if symbol == seen[trial - lag]:
            return (0.0, trials.reversal_odds, 1.0)[lag - 1]
        if trials.starts[trial - lag]:
            break
    return trials.fresh_odds
