"""One trial of every architecture, compiled once, with a network in each lane of a float32 vector.

A network's units lie in one row: bias, input, context | bias, hidden | output. Its weights lie unit after unit, each
as its total (slow plus fast), its fast part and, under momentum, the last change of its slow part. On each trial the
symbol that arrives is first the target of the last prediction and then the next input, so a weight is changed and
used in one visit to memory.
"""

from typing import NamedTuple

import numpy as np

from seqknow.compiled import helper, kernel
from seqknow.vector import PerLane, bits_as_exponent, load, splat, store, where_less

FROM_HIDDEN, FROM_OUTPUT, FROM_TARGET, FROM_INPUT = range(4)  # what the context holds
TOTAL, FAST, CHANGE = range(3)
_ZERO = np.float32(0)
_TINY = np.float32(1e-25)  # stops a decaying weight short of the subnormal numbers, which processors are slow at


class Wiring(NamedTuple):
    """The sizes and settings that the lanes share."""

    symbols: int
    context: int
    hidden: int
    outputs: int
    feedback: int
    parts: int  # of a weight
    memory_phase: int
    cross_entropy: bool
    rate: np.float32
    fast_rate: np.float32
    fast_decay: np.float32
    momentum: np.float32
    average: np.float32
    jordan_decay: np.float32
    input_reconstruction: np.float32
    context_reconstruction: np.float32


class Memory(NamedTuple):
    """What the networks keep from one call to the next."""

    weights: np.ndarray  # weights x parts x lanes
    state: np.ndarray  # 5 x units x lanes: activations, those before, deltas, the running average, and spare room
    spans: np.ndarray  # phases: the trials after which the context is reset, or 0 for never


class Streams(NamedTuple):
    """The networks' sequences, laid end to end, and their responses at the same places."""

    codes: np.ndarray  # places
    starts: np.ndarray  # lanes in use: the place of each one's next code
    outputs: np.ndarray  # places x symbols: the prediction that follows a code. Empty if not wanted
    strengths: np.ndarray  # places x 2: a code's Luce ratio, with the running average and without. Empty likewise


@helper
def _logistic(net: PerLane) -> PerLane:
    """1 / (1 + exp(-net)) to 2e-7, and never below 1e-9, so that a Luce ratio always exists."""
    power = net * -1.4426950408889634  # exp(-net) = 2 ** power = 2 ** whole * 2 ** rest
    power = where_less(power, -29.0, -29.0, where_less(29.0, power, 29.0, power))
    whole = power + (2.0**23 + 127)  # the sum has no room for a fraction, so it rounds
    rest = power - (whole - (2.0**23 + 127))
    series = 0.05550893 + rest * (0.0096717 + rest * 0.00132187)
    series = 1.0 + rest * (0.69314686 + rest * (0.24022238 + rest * series))
    return 1.0 / (1.0 + bits_as_exponent(whole) * series)


@helper
def _errors(wiring: Wiring, weights: np.ndarray, units: np.ndarray, deltas: np.ndarray, code: PerLane) -> None:
    """Set each unit's delta, minus the derivative of the loss by its net input, now that `code` has come."""
    hidden = 2 + wiring.symbols + wiring.context
    output = hidden + wiring.hidden
    known = where_less(code, 0.0, 0.0, 1.0)
    for j in range(hidden, output):
        store(deltas, j, 0.0)
    at = wiring.hidden * (hidden - 1) * wiring.parts
    for k in range(wiring.outputs):
        if k < wiring.symbols:
            target, share = _is(code, k), known
        else:  # the AARN's further outputs mirror its input and context
            target = load(units, 1 + k - wiring.symbols)
            share = known * (wiring.input_reconstruction if k < 2 * wiring.symbols else wiring.context_reconstruction)
        y = load(units, output + k)
        delta = share * (target - y)
        if not wiring.cross_entropy:
            delta *= y * (1.0 - y)
        store(deltas, output + k, delta)
        at += wiring.parts  # past the bias
        for j in range(hidden, output):
            store(deltas, j, load(deltas, j) + load(weights, at + TOTAL) * delta)
            at += wiring.parts
    for j in range(hidden, output):
        h = load(units, j)
        store(deltas, j, load(deltas, j) * h * (1.0 - h))


@helper
def _is(code: PerLane, symbol: int) -> PerLane:
    """1 in the lanes whose code is `symbol`, and 0 in the rest."""
    gap = code - symbol
    return where_less(gap * gap, 0.5, 1.0, 0.0)


@helper
def _present(wiring: Wiring, units: np.ndarray, before: np.ndarray, code: PerLane, reset: bool) -> None:
    """Keep the last trial's activations in `before`, and set the input and the context for this one."""
    context = 1 + wiring.symbols
    hidden = context + wiring.context + 1
    output = hidden + wiring.hidden
    for i in range(output):
        store(before, i, load(units, i))
    for k in range(wiring.symbols):
        store(units, 1 + k, _is(code, k))
    for i in range(wiring.context):
        if reset:
            store(units, context + i, 0.5 if wiring.feedback == FROM_HIDDEN else 0.0)
        elif wiring.feedback == FROM_HIDDEN:
            store(units, context + i, load(before, hidden + i))
        elif wiring.feedback == FROM_INPUT:  # the buffer moves up by one symbol
            store(units, context + i, load(before, 1 + i))
        else:  # Jordan's: the last prediction or its target, which is now the input
            fed = load(units, (output if wiring.feedback == FROM_OUTPUT else 1) + i)
            store(units, context + i, fed + wiring.jordan_decay * load(before, context + i))


@helper
def _changed(
    wiring: Wiring, weights: np.ndarray, at: int, slow_step: PerLane, fast_step: PerLane, x: PerLane
) -> PerLane:
    """A weight after learning, given the activation of its source and its unit's delta times each rate."""
    total, old = load(weights, at + TOTAL), load(weights, at + FAST)
    fast = wiring.fast_decay * old + _TINY + fast_step * x
    if wiring.parts > CHANGE:
        change = wiring.momentum * load(weights, at + CHANGE) + _TINY + slow_step * x
        store(weights, at + CHANGE, change)
        total += fast - old + change
    else:
        total += fast - old + slow_step * x
    store(weights, at + TOTAL, total)
    store(weights, at + FAST, fast)
    return total


@helper
def _sweep(
    wiring: Wiring, weights: np.ndarray, units: np.ndarray, before: np.ndarray, deltas: np.ndarray, learn: bool
) -> None:
    """Change each weight by the last trial's error, and pass this trial's activation through it."""
    bias = 1 + wiring.symbols + wiring.context  # the hidden layer's
    output = bias + 1 + wiring.hidden
    at = 0
    for layer in range(2):
        low, high, first, last = (
            (bias, output, output, output + wiring.outputs) if layer else (0, bias, bias + 1, output)
        )
        for unit in range(first, last):
            slow_step, fast_step = wiring.rate * load(deltas, unit), wiring.fast_rate * load(deltas, unit)
            net = splat(_ZERO)
            for source in range(low, high):
                if learn:
                    weight = _changed(wiring, weights, at, slow_step, fast_step, load(before, source))
                else:
                    weight = load(weights, at + TOTAL)
                net += weight * load(units, source)
                at += wiring.parts
            store(units, unit, net)
        for unit in range(first, last):  # apart, so that the next unit's sum does not wait for it
            store(units, unit, _logistic(load(units, unit)))


@helper
def _respond(wiring: Wiring, units: np.ndarray, traces: np.ndarray, code: PerLane) -> tuple[PerLane, PerLane]:
    """The Luce ratio of `code` with the running average and without. The response made leaves a trace of 1."""
    output = 2 + wiring.symbols + wiring.context + wiring.hidden
    averaged = averaged_sum = plain = plain_sum = splat(_ZERO)
    for k in range(wiring.symbols):
        y, hit = load(units, output + k), _is(code, k)
        r = y + (1.0 - y) * wiring.average * load(traces, k)
        averaged, averaged_sum = averaged + hit * r, averaged_sum + r
        plain, plain_sum = plain + hit * y, plain_sum + y
        store(traces, k, where_less(0.0, hit, 1.0, r))
    return where_less(code, 0.0, np.nan, averaged / averaged_sum), where_less(code, 0.0, np.nan, plain / plain_sum)


@kernel
def run(wiring: Wiring, memory: Memory, streams: Streams, clock: int, trials: int, learn: bool) -> None:
    """Give each lane in use its next `trials` codes, `clock` trials into its life."""
    weights, state, spans = memory
    codes, starts, outputs, strengths = streams
    units, before, deltas, traces, port = state[0], state[1], state[2], state[3], state[4]
    output = 2 + wiring.symbols + wiring.context + wiring.hidden
    for trial in range(trials):
        for lane in range(len(starts)):
            port[0, lane] = codes[starts[lane] + trial]
        code, age = load(port, 0), clock + trial
        span = spans[min(age // wiring.memory_phase, len(spans) - 1)]
        learning = learn and age > 0
        averaged, plain = _respond(wiring, units, traces, code)
        store(port, 1, averaged)
        store(port, 2, plain)
        if learning:
            _errors(wiring, weights, units, deltas, code)
        _present(wiring, units, before, code, age == 0 or (span > 0 and age % span == 0))
        _sweep(wiring, weights, units, before, deltas, learning)
        for lane in range(len(starts) if len(strengths) else 0):
            place = np.uintp(starts[lane] + trial)  # unsigned, to spare the test for a negative index
            strengths[place, 0], strengths[place, 1] = port[1, lane], port[2, lane]
        for k in range(wiring.symbols if len(outputs) else 0):
            for lane in range(len(starts)):
                outputs[np.uintp(starts[lane] + trial), k] = units[np.uintp(output + k), lane]
