"""One trial of every architecture, compiled once, with a network in each lane of a float32 vector.

A network's units lie in one row: bias, input, context | bias, hidden | output. Its weights lie unit after unit, each
as its total (slow plus fast), its fast part and, under momentum, the last change of its slow part. On each trial the
symbol that arrives is first the target of the last prediction and then the next input, so a weight is changed and
used in one visit to memory.
"""

from typing import Any, NamedTuple

import numpy as np

from seqknow.compiled import helper, kernel
from seqknow.vector import bits_as_exponent, load, splat, store, where_less

FROM_HIDDEN, FROM_OUTPUT, FROM_TARGET, FROM_INPUT = range(4)  # what the context holds
TOTAL, FAST, CHANGE = range(3)
_ZERO = np.float32(0)
_TINY = np.float32(1e-25)  # stops a decaying weight short of the subnormal numbers, which processors are slow at


class Plan(NamedTuple):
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


@helper
def _logistic(net: Any) -> Any:
    """1 / (1 + exp(-net)) to 2e-7, and never below 1e-9, so that a Luce ratio always exists."""
    power = net * -1.4426950408889634  # exp(-net) = 2 ** power = 2 ** whole * 2 ** rest
    power = where_less(power, -29.0, -29.0, where_less(29.0, power, 29.0, power))
    whole = power + (2.0**23 + 127)  # the sum has no room for a fraction, so it rounds
    rest = power - (whole - (2.0**23 + 127))
    series = 0.05550893 + rest * (0.0096717 + rest * 0.00132187)
    series = 1.0 + rest * (0.69314686 + rest * (0.24022238 + rest * series))
    return 1.0 / (1.0 + bits_as_exponent(whole) * series)


@helper
def _errors(plan: Plan, weights: np.ndarray, units: np.ndarray, deltas: np.ndarray, code: Any) -> None:
    """Set each unit's delta, minus the derivative of the loss by its net input, now that `code` has come."""
    hidden = 2 + plan.symbols + plan.context
    output = hidden + plan.hidden
    known = where_less(code, 0.0, 0.0, 1.0)
    for j in range(hidden, output):
        store(deltas, j, 0.0)
    at = plan.hidden * (hidden - 1) * plan.parts
    for k in range(plan.outputs):
        if k < plan.symbols:
            target, share = _is(code, k), known
        else:  # the AARN's further outputs mirror its input and context
            target = load(units, 1 + k - plan.symbols)
            share = known * (plan.input_reconstruction if k < 2 * plan.symbols else plan.context_reconstruction)
        y = load(units, output + k)
        delta = share * (target - y)
        if not plan.cross_entropy:
            delta *= y * (1.0 - y)
        store(deltas, output + k, delta)
        at += plan.parts  # past the bias
        for j in range(hidden, output):
            store(deltas, j, load(deltas, j) + load(weights, at + TOTAL) * delta)
            at += plan.parts
    for j in range(hidden, output):
        h = load(units, j)
        store(deltas, j, load(deltas, j) * h * (1.0 - h))


@helper
def _is(code: Any, symbol: int) -> Any:
    """1 in the lanes whose code is `symbol`, and 0 in the rest."""
    gap = code - symbol
    return where_less(gap * gap, 0.5, 1.0, 0.0)


@helper
def _present(plan: Plan, units: np.ndarray, before: np.ndarray, code: Any, reset: bool) -> None:
    """Keep the last trial's activations in `before`, and set the input and the context for this one."""
    context = 1 + plan.symbols
    hidden = context + plan.context + 1
    output = hidden + plan.hidden
    for i in range(output):
        store(before, i, load(units, i))
    for k in range(plan.symbols):
        store(units, 1 + k, _is(code, k))
    for i in range(plan.context):
        if reset:
            store(units, context + i, 0.5 if plan.feedback == FROM_HIDDEN else 0.0)
        elif plan.feedback == FROM_HIDDEN:
            store(units, context + i, load(before, hidden + i))
        elif plan.feedback == FROM_INPUT:  # the buffer moves up by one symbol
            store(units, context + i, load(before, 1 + i))
        else:  # Jordan's: the last prediction or its target, which is now the input
            fed = load(units, (output if plan.feedback == FROM_OUTPUT else 1) + i)
            store(units, context + i, fed + plan.jordan_decay * load(before, context + i))


@helper
def _changed(plan: Plan, weights: np.ndarray, at: int, slow_step: Any, fast_step: Any, x: Any) -> Any:
    """A weight after learning, given the activation of its source and its unit's delta times each rate."""
    total, old = load(weights, at + TOTAL), load(weights, at + FAST)
    fast = plan.fast_decay * old + _TINY + fast_step * x
    if plan.parts > CHANGE:
        change = plan.momentum * load(weights, at + CHANGE) + _TINY + slow_step * x
        store(weights, at + CHANGE, change)
        total += fast - old + change
    else:
        total += fast - old + slow_step * x
    store(weights, at + TOTAL, total)
    store(weights, at + FAST, fast)
    return total


@helper
def _sweep(
    plan: Plan, weights: np.ndarray, units: np.ndarray, before: np.ndarray, deltas: np.ndarray, learn: bool
) -> None:
    """Change each weight by the last trial's error, and pass this trial's activation through it."""
    bias = 1 + plan.symbols + plan.context  # the hidden layer's
    output = bias + 1 + plan.hidden
    at = 0
    for layer in range(2):
        low, high, first, last = (bias, output, output, output + plan.outputs) if layer else (0, bias, bias + 1, output)
        for unit in range(first, last):
            slow_step, fast_step = plan.rate * load(deltas, unit), plan.fast_rate * load(deltas, unit)
            net = splat(_ZERO)
            for source in range(low, high):
                if learn:
                    weight = _changed(plan, weights, at, slow_step, fast_step, load(before, source))
                else:
                    weight = load(weights, at + TOTAL)
                net += weight * load(units, source)
                at += plan.parts
            store(units, unit, net)
        for unit in range(first, last):  # apart, so that the next unit's sum does not wait for it
            store(units, unit, _logistic(load(units, unit)))


@helper
def _respond(plan: Plan, units: np.ndarray, traces: np.ndarray, code: Any) -> tuple[Any, Any]:
    """The Luce ratio of `code` with the running average and without. The response made leaves a trace of 1."""
    output = 2 + plan.symbols + plan.context + plan.hidden
    averaged = averaged_sum = plain = plain_sum = splat(_ZERO)
    for k in range(plan.symbols):
        y, hit = load(units, output + k), _is(code, k)
        r = y + (1.0 - y) * plan.average * load(traces, k)
        averaged, averaged_sum = averaged + hit * r, averaged_sum + r
        plain, plain_sum = plain + hit * y, plain_sum + y
        store(traces, k, where_less(0.0, hit, 1.0, r))
    return where_less(code, 0.0, np.nan, averaged / averaged_sum), where_less(code, 0.0, np.nan, plain / plain_sum)


@kernel
def run(
    plan: Plan,
    spans: np.ndarray,
    weights: np.ndarray,
    state: np.ndarray,
    clock: int,
    trials: int,
    learn: bool,
    codes: np.ndarray,
    starts: np.ndarray,
    outputs: np.ndarray,
    strengths: np.ndarray,
) -> None:
    """Give each of the first len(starts) lanes `trials` codes from its start, `clock` trials into its life.

    At a code's place, `outputs` gets the prediction that follows it and `strengths` its two Luce ratios; either may be
    empty. `state` is five rows of vectors, which carry over between calls.
    """
    units, before, deltas, traces, port = state[0], state[1], state[2], state[3], state[4]
    output = 2 + plan.symbols + plan.context + plan.hidden
    for trial in range(trials):
        for lane in range(len(starts)):
            port[0, lane] = codes[starts[lane] + trial]
        code, age = load(port, 0), clock + trial
        span = spans[min(age // plan.memory_phase, len(spans) - 1)]
        learning = learn and age > 0
        averaged, plain = _respond(plan, units, traces, code)
        store(port, 1, averaged)
        store(port, 2, plain)
        if learning:
            _errors(plan, weights, units, deltas, code)
        _present(plan, units, before, code, age == 0 or (span > 0 and age % span == 0))
        _sweep(plan, weights, units, before, deltas, learning)
        for lane in range(len(starts) if len(strengths) else 0):
            place = np.uintp(starts[lane] + trial)  # unsigned, to spare the test for a negative index
            strengths[place, 0], strengths[place, 1] = port[1, lane], port[2, lane]
        for k in range(plan.symbols if len(outputs) else 0):
            for lane in range(len(starts)):
                outputs[np.uintp(starts[lane] + trial), k] = units[np.uintp(output + k), lane]
