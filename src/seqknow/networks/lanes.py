"""Networks side by side in the kernel's lanes: their sizes, weights and state."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from seqknow.errors import InputError
from seqknow.networks.kernel import (
    BLOCK,
    FROM_HIDDEN,
    FROM_INPUT,
    FROM_OUTPUT,
    FROM_TARGET,
    Learning,
    Memory,
    Streams,
    Units,
    Wiring,
)
from seqknow.networks.settings import NetworkSettings
from seqknow.symbols import MAX_SYMBOLS, MISSING
from seqknow.vector import lanes, zeros

LANES = lanes(np.float32) // BLOCK  # networks side by side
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
    outputs = 2 * symbols + context if settings.architecture == "aarn" else symbols
    first_hidden = _in_whole_blocks(1 + symbols + context + 1)  # each layer has a bias before it
    first_output = first_hidden + _in_whole_blocks(settings.hidden)
    wiring = Wiring(
        symbols=symbols,
        context=context,
        hidden=settings.hidden,
        outputs=outputs,
        first_hidden=first_hidden,
        first_output=first_output,
        end=first_output + _in_whole_blocks(outputs),
        feedback=feedback,
        memory_phase=settings.memory_phase,
        cross_entropy=settings.loss == "cross_entropy",
        learning=_learning(settings),
        average=np.float32(settings.average),
        jordan_decay=np.float32(settings.jordan_decay),
        input_reconstruction=np.float32(settings.input_reconstruction),
        context_reconstruction=np.float32(settings.context_reconstruction),
    )
    if (count := weight_count(wiring)) > MAX_WEIGHTS:
        raise InputError(f"The network has {count:,} weights, and the limit is {MAX_WEIGHTS:,}. Use fewer units.")
    return wiring


def _in_whole_blocks(units: int) -> int:
    return BLOCK * ceil(units / BLOCK)


def _learning(settings: NetworkSettings) -> Learning:
    """The fast weights and the momentum as fading sums. If they decay alike, one sum serves both."""
    rate = settings.rate + settings.fast_rate
    fast_share = settings.fast_rate / rate if rate else 0.0
    pull_by_decay = {}
    if settings.fast_rate:
        pull_by_decay[settings.fast_decay] = -(1 - settings.fast_decay) * fast_share
    if settings.momentum:
        pull_of_momentum = settings.momentum * (1 - fast_share)
        pull_by_decay[settings.momentum] = pull_by_decay.get(settings.momentum, 0) + pull_of_momentum
    decays, pulls = np.zeros((2, 2), np.float32)
    decays[: len(pull_by_decay)] = list(pull_by_decay)
    pulls[: len(pull_by_decay)] = list(pull_by_decay.values())
    return Learning(len(pull_by_decay), np.float32(rate), tuple(decays), tuple(pulls), np.float32(fast_share))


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


def streams_for(wiring: Wiring, sequences: Sequence[np.ndarray], outputs: bool, strengths: bool) -> Streams:
    """Up to LANES sequences of codes side by side, with room for the responses that are wanted."""
    trials = max(map(len, sequences))
    codes = np.full((trials, LANES), MISSING, np.float32)
    for lane, sequence in enumerate(sequences):
        codes[: len(sequence), lane] = sequence
    return Streams(
        codes=codes,
        outputs=np.empty((trials if outputs else 0, wiring.symbols, LANES), np.float32),
        strengths=np.empty((trials if strengths else 0, 2, LANES), np.float32),
    )


class Lanes:
    """Up to LANES networks that have seen nothing yet, from their slow weights (networks x weights).

    The kernel's `run` takes their `wiring` and their `memory`.
    """

    def __init__(self, wiring: Wiring, spans: tuple[int, ...], slow: np.ndarray) -> None:
        self.wiring = wiring
        self._places = _places_of_totals(wiring)
        # The kernel reads a whole block's weights to the outputs, even where the block ends in spare places.
        vectors = self._places.max() // BLOCK + BLOCK * (1 + wiring.learning.sums)
        self._weights = zeros((vectors,), np.float32).reshape(-1, LANES)
        self._weights[self._places, : len(slow)] = slow.T
        self.memory = Memory(self._weights, _fresh_units(wiring), np.array(spans, np.int64), np.zeros(1, np.int64))

    def slow(self) -> np.ndarray:
        """The slow weights, as LANES x weights."""
        weights = self._weights.take(self._places, axis=0)
        if self.wiring.learning.fast_share:
            first_sums = self._weights.take(self._places + BLOCK, axis=0)
            weights -= self.wiring.learning.fast_share * first_sums
        return weights.T


@lru_cache(maxsize=16)
def _places_of_totals(wiring: Wiring) -> np.ndarray:
    """The quarter of a vector in which the kernel keeps each weight's total. The next vectors have its sums."""
    parts = 1 + wiring.learning.sums
    places = []
    blocks_before = 0
    for units, sources in (wiring.hidden, 1 + wiring.symbols + wiring.context), (wiring.outputs, 1 + wiring.hidden):
        unit, source = np.indices((units, sources)).reshape(2, -1)
        vector = (blocks_before + unit // BLOCK * sources + source) * parts
        places.append(vector * BLOCK + unit % BLOCK)
        blocks_before += ceil(units / BLOCK) * sources
    return np.concatenate(places)


def _fresh_units(wiring: Wiring) -> np.ndarray:
    """The rows of `Units`, as rows x units x LANES."""
    rows = zeros((len(Units._fields), wiring.end // BLOCK), np.float32).reshape(-1, wiring.end, LANES)
    units = Units(*rows)
    units.now[0] = units.now[wiring.first_hidden - 1] = 1  # the biases

    predictions = slice(wiring.first_output, wiring.first_output + wiring.symbols)
    units.predicts[:] = np.nan
    units.predicts[predictions] = np.arange(wiring.symbols)[:, None]
    units.shares[wiring.first_hidden : wiring.first_hidden + wiring.hidden] = 1
    units.shares[predictions] = 1
    further_shares = units.shares[predictions.stop : wiring.first_output + wiring.outputs]
    further_shares[: wiring.symbols] = wiring.input_reconstruction
    further_shares[wiring.symbols :] = wiring.context_reconstruction
    return rows
