"""The default learner: the log-odds of the next symbol are a sum of weights from the last few.

It is close kin to the linear associative shift-register model of Gureckis & Love (2010).
"""

import numpy as np

from seqknow.compiled import kernel
from seqknow.learners.common.choice import generate
from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings
from seqknow.symbols import MISSING

SEARCH = {
    "rate": [0.002, 0.007, 0.025, 0.1, 0.3, 1],
    "decay": [0.1, 0.5, 0.8, 0.95],
    "lags": [4],
    "rate_trials": [5000],
}


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    traces = settings.decay ** np.arange(settings.lags)
    weights = np.zeros((settings.lags, trials.symbols, trials.symbols))
    result = Learned(expectations=np.zeros((len(trials.stimuli), trials.symbols)), seen=trials.stimuli.copy())
    _delta_rule(trials, traces, float(settings.rate), float(settings.rate_trials or np.inf), weights, result)
    return result


@kernel
def _delta_rule(
    trials: Trials, traces: np.ndarray, rate: float, rate_trials: float, weights: np.ndarray, result: Learned
) -> None:
    """Fill in the `result`, given a trace for each lag. The `weights` W are lags x symbols x symbols.

        p = softmax(sum over lags l of traces[l] * W[l, symbol at lag l])
        W[l, symbol at lag l] += rate / (1 + trials learned / rate_trials) * traces[l] * (shown - p)

    A break or a missing stimulus empties the buffer.
    """
    symbols = trials.symbols
    expectations, seen = result
    learned = 0
    lags = 0  # the symbols in the buffer
    for trial in range(len(seen)):
        follows_none = trial == 0 or trials.starts[trial] or seen[trial - 1] == MISSING
        lags = 0 if follows_none else min(lags + 1, len(traces))

        p = expectations[trial]
        for lag in range(lags):
            earlier = seen[trial - 1 - lag]
            for symbol in range(symbols):
                p[symbol] += traces[lag] * weights[lag, earlier, symbol]
        total = 0.0
        for symbol in range(symbols):
            p[symbol] = np.exp(p[symbol])
            total += p[symbol]
        for symbol in range(symbols):
            p[symbol] /= total

        if trials.generating[trial]:
            seen[trial] = generate(p, trials, seen, trial)
        elif seen[trial] != MISSING:
            step = rate / (1 + learned / rate_trials)
            learned += 1
            for lag in range(lags):
                earlier = seen[trial - 1 - lag]
                for symbol in range(symbols):
                    shown = 1.0 if symbol == seen[trial] else 0.0
                    weights[lag, earlier, symbol] += step * traces[lag] * (shown - p[symbol])
