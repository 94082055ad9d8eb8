"""Networks side by side in the kernel's lanes: their sizes, weights and state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seqknow.errors import InputError
from seqknow.networks.kernel import FAST, FROM_HIDDEN, FROM_INPUT, FROM_OUTPUT, FROM_TARGET, TOTAL, Plan, run
from seqknow.networks.settings import NetworkSettings
from seqknow.symbols import MAX_SYMBOLS
from seqknow.vector import lanes, zeros

LANES = lanes(np.float32)
MAX_WEIGHTS = 3_000_000


class Weights(NamedTuple):
    """Slow weights, as networks x units x sources."""

    hidden: np.ndarray  # from the bias, the input and the context
    output: np.ndarray  # from the bias and the hidden units; to the prediction, then the AARN's input and context


def plan_for(symbols: int, settings: NetworkSettings) -> Plan:
    if not isinstance(symbols, int | np.integer) or not 1 <= symbols <= MAX_SYMBOLS:
        raise InputError(f"The number of symbols must be from 1 to {MAX_SYMBOLS}.")
    symbols = int(symbols)
    feedback, context = {
        "jordan": (FROM_TARGET if settings.teacher_forcing else FROM_OUTPUT, symbols),
        "buffer": (FROM_INPUT, symbols * (settings.buffer_length - 1)),
    }.get(settings.architecture, (FROM_HIDDEN, settings.hidden))
    plan = Plan(
        symbols,
        context,
        settings.hidden,
        2 * symbols + context if settings.architecture == "aarn" else symbols,
        feedback,
        3 if settings.momentum else 2,
        settings.memory_phase,
        settings.loss == "cross_entropy",
        *(np.float32(getattr(settings, name)) for name in Plan._fields[Plan._fields.index("rate") :]),
    )
    if (count := weight_count(plan)) > MAX_WEIGHTS:
        raise InputError(f"The network has {count:,} weights, and the limit is {MAX_WEIGHTS:,}. Use fewer units.")
    return plan


def weight_count(plan: Plan) -> int:
    return plan.hidden * (1 + plan.symbols + plan.context) + plan.outputs * (1 + plan.hidden)


def initial_weights(plan: Plan, size: float, seeds: Sequence[int]) -> np.ndarray:
    """Networks x weights. The AARN's further ones come last, so it starts as the SRN of its seed does."""
    rows = np.empty((len(seeds), weight_count(plan)), np.float32)
    for row, seed in zip(rows, seeds, strict=True):
        row[:] = np.random.default_rng(checked_seed(seed)).uniform(-size, size, len(row))
    return rows


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"A seed must be a whole number from 0 up (given: {seed!r}).")
    return int(seed)


def by_layer(plan: Plan, rows: np.ndarray) -> Weights:
    """Views of networks x weights as the two layers."""
    hidden, output = np.split(rows, [plan.hidden * (1 + plan.symbols + plan.context)], axis=1)
    return Weights(hidden.reshape(len(rows), plan.hidden, -1), output.reshape(len(rows), plan.outputs, -1))


class Lanes:
    """Up to LANES networks that have seen nothing yet, from their slow weights (networks x weights)."""

    def __init__(self, plan: Plan, spans: tuple[int, ...], slow: np.ndarray) -> None:
        self.plan, self.spans, self.clock = plan, np.array(spans, np.int64), 0
        self.weights = zeros((weight_count(plan), plan.parts), np.float32)
        self.weights[:, TOTAL, : len(slow)] = slow.T
        bias = 1 + plan.symbols + plan.context
        self.state = zeros((5, bias + 1 + plan.hidden + plan.outputs), np.float32)
        self.state[0, [0, bias]] = 1

    def advance(self, trials: int, learn: bool, *arrays: np.ndarray) -> None:
        """Run the next trials. The arrays are the codes, starts, outputs and strengths of `kernel.run`."""
        run(self.plan, self.spans, self.weights, self.state, self.clock, trials, learn, *arrays)
        self.clock += trials

    def slow(self, lane: int) -> np.ndarray:
        return self.weights[:, TOTAL, lane] - self.weights[:, FAST, lane]
