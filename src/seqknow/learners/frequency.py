"""A learner that only counts: it expects each symbol by its share of the stimuli so far."""

import numpy as np

from seqknow.compiled import kernel
from seqknow.learners.common.choice import generate
from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings
from seqknow.symbols import MISSING


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    return Learned(*count(trials, by_last_symbol=False))


@kernel
def count(trials: Trials, by_last_symbol: bool) -> tuple[np.ndarray, np.ndarray]:
    """The expectations (trials x symbols) and the symbols seen (trials). Every count starts at 1 (Laplace's rule).

    With `by_last_symbol`, what follows each symbol is counted apart, and a trial that follows none is not counted.
    """
    symbols = trials.symbols
    counts = np.ones((symbols, symbols))
    totals = np.full(symbols, symbols)
    expectations = np.full((len(trials.stimuli), symbols), 1 / symbols)
    seen = trials.stimuli.copy()
    for trial in range(len(seen)):
        context = 0
        if by_last_symbol:
            context = MISSING if trial == 0 or trials.starts[trial] else seen[trial - 1]
        if context != MISSING:
            for symbol in range(symbols):
                expectations[trial, symbol] = counts[context, symbol] / totals[context]

        if trials.generating[trial]:
            seen[trial] = generate(expectations[trial], trials, seen, trial)
        elif context != MISSING and seen[trial] != MISSING:
            counts[context, seen[trial]] += 1
            totals[context] += 1
    return expectations, seen
