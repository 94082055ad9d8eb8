"""How an expectation becomes a generated response."""

import numpy as np

from seqknow.compiled import kernel


@kernel
def generate(expectation: np.ndarray, last: int, sharpness: float, draw: float) -> int:
    """A symbol other than `last`, with odds of its expectation to the power `sharpness`, chosen by a uniform draw."""
    total = 0.0
    for symbol in range(len(expectation)):
        total += (symbol != last) * expectation[symbol] ** sharpness
    chosen, left = 0, draw * total
    for symbol in range(len(expectation)):
        if symbol != last:
            chosen, left = symbol, left - expectation[symbol] ** sharpness
            if left < 0:
                break
    return chosen
