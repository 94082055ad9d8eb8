"""One trial of every architecture, compiled once, for four networks side by side.

A float32 vector holds a block of four units: each quarter of it is one unit, with a lane for each network. With more
networks at a time, their weights would not fit in the processor's nearest cache.

The units lie in one row: bias, input, context | bias, hidden | output, with spare places so that the hidden and the
output units begin a block. On each trial the symbol that arrives is first the target of the last prediction and then
the next input, so a weight is changed and used in one visit to memory.
"""

from typing import NamedTuple

import numpy as np

from seqknow.compiled import helper, kernel
from seqknow.vector import (
    PerLane,
    Vectors,
    bits_as_exponent,
    load_quarter,
    splat,
    store_quarter,
    sums_of_quarters,
    view,
    where_less,
)

BLOCK = 4  # units
FROM_HIDDEN, FROM_OUTPUT, FROM_TARGET, FROM_INPUT = range(4)  # what the context holds
_ZERO = np.float32(0)
# Added to both factors of a step. It stops a fading sum short of the subnormal numbers, which processors are slow at.
_TINY = np.float32(1e-17)


class Learning(NamedTuple):
    """How a weight changes. It is kept as its total, slow plus fast, and then up to two fading sums of its steps.

        step = rate * delta of its unit * activation of its source
        total += step + pulls[0] * sums[0] + pulls[1] * sums[1]
        sums[k] = decays[k] * sums[k] + step

    The fast weight is such a sum, whose decay pulls the total back. Momentum is another, which pulls it on.
    """

    sums: int  # how many are in use
    rate: np.float32  # slow plus fast
    decays: tuple[np.float32, np.float32]
    pulls: tuple[np.float32, np.float32]
    fast_share: np.float32  # the fast weight, as a share of the first sum


class Wiring(NamedTuple):
    """The sizes and settings that the networks share."""

    symbols: int
    context: int
    hidden: int
    outputs: int
    first_hidden: int  # places in the row of units, all three at the beginning of a block
    first_output: int
    end: int
    feedback: int
    memory_phase: int
    cross_entropy: bool
    learning: Learning
    average: np.float32
    jordan_decay: np.float32
    input_reconstruction: np.float32
    context_reconstruction: np.float32


class Units(NamedTuple):
    """Rows with a place for each unit."""

    now: Vectors  # the activations
    before: Vectors  # those of the last trial
    deltas: Vectors  # minus the derivative of the loss by the net input
    traces: Vectors  # of the outputs: the running average
    predicts: Vectors  # of the outputs: the code that each predicts, or NaN
    mirrored: Vectors  # of the outputs: the targets of the AARN's further ones
    shares: Vectors  # of an output, its weight in the loss; of a hidden unit, 1; and of a spare place, 0
    ratios: Vectors  # room for the trial's Luce ratios


class Memory(NamedTuple):
    """What the networks keep from one call to the next."""

    weights: np.ndarray  # for each block of units and each of its sources, the total and the fading sums
    units: np.ndarray  # the rows of `Units`
    spans: np.ndarray  # phases: the trials after which the context is reset, or 0 for never
    clock: np.ndarray  # one number: the trials that they have had


class Streams(NamedTuple):
    """The networks' trials, and room for their responses."""

    codes: np.ndarray  # trials x networks, as float32
    outputs: np.ndarray  # trials x symbols x networks: the prediction that follows a code. Empty if not wanted
    strengths: np.ndarray  # trials x 2 x networks: a code's Luce ratio, with the running average and without. Likewise


@helper
def _logistic(net: PerLane) -> PerLane:
    """1 / (1 + exp(-net)) to 2e-7, and never below 1e-9, so that a Luce ratio always exists."""
    power = net * -1.4426950408889634  # exp(-net) = 2 ** power = 2 ** whole * 2 ** rest
    power = where_less(power, 29.0, power, 29.0)
    power = where_less(-29.0, power, power, -29.0)
    whole = power + (2.0**23 + 127)  # the sum has no room for a fraction, so it rounds
    rest = power - (whole - (2.0**23 + 127))
    square = rest * rest  # the terms are taken in pairs, which need not wait for each other
    series = (0.24022238 + rest * 0.05550893) + square * (0.0096717 + rest * 0.00132187)
    series = (1.0 + rest * 0.69314686) + square * series
    return 1.0 / (1.0 + bits_as_exponent(whole) * series)


@helper
def _is(code: PerLane, symbol: PerLane) -> PerLane:
    """1 in the lanes whose code is `symbol`, and 0 in the rest."""
    gap = code - symbol
    return where_less(gap * gap, 0.5, 1.0, 0.0)


@helper
def _errors(wiring: Wiring, weights: Vectors, units: Units, code: PerLane) -> None:
    """Set each unit's delta, now that `code` has come."""
    first_hidden, first_output, end = wiring.first_hidden // BLOCK, wiring.first_output // BLOCK, wiring.end // BLOCK
    known = where_less(code, 0.0, 0.0, 1.0)
    for block in range(first_output, end):
        y = units.now[block]
        target = _is(code, units.predicts[block]) + units.mirrored[block]
        delta = known * units.shares[block] * (target - y)
        units.deltas[block] = delta if wiring.cross_entropy else delta * (y * (1.0 - y))

    parts = 1 + wiring.learning.sums
    hidden_weights = (first_output - first_hidden) * (1 + wiring.symbols + wiring.context)
    for block in range(first_hidden, first_output):
        a = b = c = d = splat(_ZERO)  # what each of the block's four units gets back from the outputs
        at = (hidden_weights + 1 + (block - first_hidden) * BLOCK) * parts
        for output in range(first_output, end):
            delta = units.deltas[output]
            a += weights[at] * delta
            b += weights[at + parts] * delta
            c += weights[at + 2 * parts] * delta
            d += weights[at + 3 * parts] * delta
            at += (1 + wiring.hidden) * parts
        h = units.now[block]
        units.deltas[block] = sums_of_quarters(a, b, c, d) * (units.shares[block] * h * (1.0 - h))


@helper
def _present(wiring: Wiring, units: Units, code: PerLane, reset: bool) -> None:
    """Keep the last trial's activations, and set the input and the context for this one."""
    now, before = units.now, units.before
    context = 1 + wiring.symbols
    for block in range(wiring.first_output // BLOCK):
        before[block] = now[block] + _TINY
    for k in range(wiring.symbols):
        store_quarter(now, 1 + k, _is(code, load_quarter(units.predicts, wiring.first_output + k)))
    for i in range(wiring.context):
        if reset:
            store_quarter(now, context + i, 0.5 if wiring.feedback == FROM_HIDDEN else 0.0)
        elif wiring.feedback == FROM_HIDDEN:
            store_quarter(now, context + i, load_quarter(now, wiring.first_hidden + i))
        elif wiring.feedback == FROM_INPUT:  # the buffer moves up by one symbol
            store_quarter(now, context + i, load_quarter(before, 1 + i))
        else:  # Jordan's: the last prediction or its target, which is now the input
            fed = load_quarter(now, (wiring.first_output if wiring.feedback == FROM_OUTPUT else 1) + i)
            store_quarter(now, context + i, fed + wiring.jordan_decay * load_quarter(before, context + i))
    for i in range(wiring.outputs - wiring.symbols):  # the AARN's further outputs mirror its input and context
        store_quarter(units.mirrored, wiring.first_output + wiring.symbols + i, load_quarter(now, 1 + i))


@helper
def _net(weights: Vectors, at: int, parts: int, now: Vectors, sources: range) -> PerLane:
    """The net input of the block whose weights begin `at`."""
    net = splat(_ZERO)
    for source in sources:
        net += weights[at] * load_quarter(now, source)
        at += parts
    return net


@helper
def _net_after_learning(
    weights: Vectors, at: int, learning: Learning, sums: int, delta: PerLane, units: Units, sources: range
) -> PerLane:
    """Likewise, once each weight has been changed by the last trial's `delta`."""
    net = splat(_ZERO)
    scaled_delta = learning.rate * delta + _TINY
    for source in sources:
        step = scaled_delta * load_quarter(units.before, source)
        total = weights[at] + step
        for k in range(sums):
            fading = weights[at + 1 + k]
            total += learning.pulls[k] * fading
            weights[at + 1 + k] = learning.decays[k] * fading + step
        weights[at] = total
        net += total * load_quarter(units.now, source)
        at += 1 + sums
    return net


@helper
def _sweep(wiring: Wiring, weights: Vectors, units: Units, learn: bool) -> None:
    """Change each weight by the last trial's error, and pass this trial's activation through it."""
    now, learning = units.now, wiring.learning
    parts = 1 + learning.sums
    at = 0
    for bias, count, first, end in (
        (0, 1 + wiring.symbols + wiring.context, wiring.first_hidden, wiring.first_output),
        (wiring.first_hidden - 1, 1 + wiring.hidden, wiring.first_output, wiring.end),
    ):
        sources = range(bias, bias + count)
        for block in range(first // BLOCK, end // BLOCK):
            delta = units.deltas[block]
            # A constant number of sums lets the compiler write a loop for each, with no test inside it.
            if not learn:
                now[block] = _net(weights, at, parts, now, sources)
            elif learning.sums == 0:
                now[block] = _net_after_learning(weights, at, learning, 0, delta, units, sources)
            elif learning.sums == 1:
                now[block] = _net_after_learning(weights, at, learning, 1, delta, units, sources)
            else:
                now[block] = _net_after_learning(weights, at, learning, 2, delta, units, sources)
            at += count * parts
        for block in range(first // BLOCK, end // BLOCK):  # apart, so that the next block's sum does not wait for it
            now[block] = _logistic(now[block])


@helper
def _respond(wiring: Wiring, units: Units, code: PerLane) -> PerLane:
    """The Luce ratio of `code`: in the first quarter with the running average, and in the second without.

    The response made leaves a trace of 1.
    """
    averaged = averaged_sum = plain = plain_sum = splat(_ZERO)
    for block in range(wiring.first_output // BLOCK, (wiring.first_output + wiring.symbols + BLOCK - 1) // BLOCK):
        hit = _is(code, units.predicts[block])
        is_response = where_less(-1.0, units.predicts[block], 1.0, 0.0)
        y = is_response * units.now[block]
        r = y + (is_response - y) * wiring.average * units.traces[block]
        averaged += hit * r
        averaged_sum += r
        plain += hit * y
        plain_sum += y
        units.traces[block] = where_less(0.0, hit, 1.0, r)
    ratios = sums_of_quarters(averaged, plain, averaged, plain)
    ratios /= sums_of_quarters(averaged_sum, plain_sum, averaged_sum, plain_sum)
    return where_less(code, 0.0, np.nan, ratios)


@kernel
def run(wiring: Wiring, memory: Memory, streams: Streams, first: int, end: int, learn: bool) -> None:
    """Give the networks the streams' codes from trial `first` up to `end`."""
    weights, rows, spans = view(memory.weights), memory.units, memory.spans
    units = Units(
        now=view(rows[0]),
        before=view(rows[1]),
        deltas=view(rows[2]),
        traces=view(rows[3]),
        predicts=view(rows[4]),
        mirrored=view(rows[5]),
        shares=view(rows[6]),
        ratios=view(rows[7]),
    )
    codes, outputs, strengths = streams
    for trial in range(first, end):
        code = load_quarter(view(codes), trial)
        age = memory.clock[0]
        memory.clock[0] += 1
        span = spans[min(age // wiring.memory_phase, len(spans) - 1)]
        learning = learn and age > 0
        if learning:
            _errors(wiring, weights, units, code)
        if len(strengths):
            units.ratios[0] = _respond(wiring, units, code)
            for k in range(2):
                store_quarter(view(strengths), 2 * trial + k, load_quarter(units.ratios, k))
        _present(wiring, units, code, age == 0 or (span > 0 and age % span == 0))
        _sweep(wiring, weights, units, learning)
        for k in range(wiring.symbols if len(outputs) else 0):
            store_quarter(view(outputs), trial * wiring.symbols + k, load_quarter(units.now, wiring.first_output + k))
