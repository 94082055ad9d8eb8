"""Networks side by side in the kernel's lanes: their sizes, weights and state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seqknow.errors import InputError
from seqknow.networks.kernel import (
    FAST,
    FROM_HIDDEN,
    FROM_INPUT,
    FROM_OUTPUT,
    FROM_TARGET,
    TOTAL,
    Memory,
    Streams,
    Wiring,
    run,
)
from seqknow.networks.settings import NetworkSettings
from seqknow.symbols import MAX_SYMBOLS
from seqknow.vector import lanes, zeros

LANES = lanes(np.float32)
MAX_WEIGHTS = 3_000_000


class Weights(NamedTuple):
    """Slow weights, as networks x units x sources."""

    hidden: np.ndarray  # from the bias, the input and the context
    output: np.ndarray  # from the bias and the hidden units; to the prediction, then the AARN's input and context


def wiring_for(symbols: int, settings: NetworkSettings) -> Wiring:
    if not isinstance(symbols, int | np.integer) or not 1 <= symbols <= MAX_SYMBOLS:
        raise InputError(f"The number of symbols must be from 1 to {MAX_SYMBOLS}.")
    symbols = int(symbols)
    feedback, context = {
        "jordan": (FROM_TARGET if settings.teacher_forcing else FROM_OUTPUT, symbols),
        "buffer": (FROM_INPUT, symbols * (settings.buffer_length - 1)),
    }.get(settings.architecture, (FROM_HIDDEN, settings.hidden))
    wiring = Wiring(
        symbols,
        context,
        settings.hidden,
        2 * symbols + context if settings.architecture == "aarn" else symbols,
        feedback,
        3 if settings.momentum else 2,
        settings.memory_phase,
        settings.loss == "cross_entropy",
        *(np.float32(getattr(settings, name)) for name in Wiring._fields[Wiring._fields.index("rate") :]),
    )
    if (count := weight_count(wiring)) > MAX_WEIGHTS:
        raise InputError(f"The network has {count:,} weights, and the limit is {MAX_WEIGHTS:,}. Use fewer units.")
    return wiring


def weight_count(wiring: Wiring) -> int:
    return wiring.hidden * (1 + wiring.symbols + wiring.context) + wiring.outputs * (1 + wiring.hidden)


def initial_weights(wiring: Wiring, size: float, seeds: Sequence[int]) -> np.ndarray:
    """Networks x weights. The AARN's further ones come last, so it starts as the SRN of its seed does."""
    rows = np.empty((len(seeds), weight_count(wiring)), np.float32)
    for row, seed in zip(rows, seeds, strict=True):
        row[:] = np.random.default_rng(checked_seed(seed)).uniform(-size, size, len(row))
    return rows


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"A seed must be a whole number from 0 up (given: {seed!r}).")
    return int(seed)


def by_layer(wiring: Wiring, rows: np.ndarray) -> Weights:
    """Views of networks x weights as the two layers."""
    hidden, output = np.split(rows, [wiring.hidden * (1 + wiring.symbols + wiring.context)], axis=1)
    return Weights(hidden.reshape(len(rows), wiring.hidden, -1), output.reshape(len(rows), wiring.outputs, -1))


class Lanes:
    """Up to LANES networks that have seen nothing yet, from their slow weights (networks x weights)."""

    def __init__(self, wiring: Wiring, spans: tuple[int, ...], slow: np.ndarray) -> None:
        weights = zeros((weight_count(wiring), wiring.parts), np.float32)
        weights[:, TOTAL, : len(slow)] = slow.T
        bias = 1 + wiring.symbols + wiring.context
        state = zeros((5, bias + 1 + wiring.hidden + wiring.outputs), np.float32)
        state[0, [0, bias]] = 1
        self.wiring = wiring
        self.memory = Memory(weights, state, np.array(spans, np.int64))
        self.clock = 0

    def advance(self, streams: Streams, trials: int, learn: bool) -> None:
        """Run the next trials."""
        run(self.wiring, self.memory, streams, self.clock, trials, learn)
        self.clock += trials

    def slow(self, lane: int) -> np.ndarray:
        weights = self.memory.weights
        return weights[:, TOTAL, lane] - weights[:, FAST, lane]
