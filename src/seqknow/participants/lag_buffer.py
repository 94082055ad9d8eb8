"""The default learner: the log-odds of the next symbol are a sum of weights from the last few."""

import numpy as np

from seqknow.compiled import kernel
from seqknow.participants.generation import generate


@kernel
def lag_buffer(
    stimuli: np.ndarray,
    sharpness: np.ndarray,
    draws: np.ndarray,
    symbols: int,
    traces: np.ndarray,
    rate: float,
    rate_trials: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's expectation, and the symbol that was shown or generated on it.

        p = softmax(sum over lags l of traces[l] * W[l, symbol at lag l])
        W[l, symbol at lag l] += rate / (1 + trials learned / rate_trials) * traces[l] * (shown - p)

    `stimuli`, `sharpness` and `draws` are blocks x trials; `sharpness` is NaN except on generation trials, where
    nothing is learned. The buffer is empty when a block begins.
    """
    blocks, length = stimuli.shape
    weights = np.zeros((len(traces), symbols, symbols))
    expectations = np.zeros((blocks, length, symbols))
    seen = np.empty((blocks, length), np.int16)
    learned = 0
    for block in range(blocks):
        for trial in range(length):
            p, lags = expectations[block, trial], min(len(traces), trial)
            for lag in range(lags):
                earlier = seen[block, trial - 1 - lag]
                for symbol in range(symbols):
                    p[symbol] += traces[lag] * weights[lag, earlier, symbol]
            total = 0.0
            for symbol in range(symbols):
                p[symbol] = np.exp(p[symbol])
                total += p[symbol]
            for symbol in range(symbols):
                p[symbol] /= total
            if not np.isnan(sharpness[block, trial]):
                last = np.int64(seen[block, trial - 1])
                seen[block, trial] = generate(p, last, sharpness[block, trial], draws[block, trial])
                continue
            seen[block, trial] = shown = stimuli[block, trial]
            step = rate / (1 + learned / rate_trials)
            learned += 1
            for lag in range(lags):
                earlier = seen[block, trial - 1 - lag]
                for symbol in range(symbols):
                    weights[lag, earlier, symbol] += step * traces[lag] * ((symbol == shown) - p[symbol])
    return expectations, seen
