"""The E-step: one pass down a trie of runs and one back up, for a different model in each lane.

With transitions a and emissions b, a node's forward probabilities are alpha_j = sum_i parent's alpha_i a_ij b_j.
The pass back is that one differentiated in reverse: beta is the gradient of the log-likelihood in alpha, and a
parameter's expected count is the parameter times its gradient.
"""

from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np

from seqknow.compiled import helper
from seqknow.hmm.trie import GENERAL, TWO_BY_ONE, TWO_BY_TWO
from seqknow.vector import PerLane, Vectors, exponent, onward, power_below, prefetch, scratch, splat

PENDING = 12  # with free emissions, so many nodes add to the transitions' gradient together
_AHEAD = 48  # vectors. The alpha of long data does not fit in the processor's caches, so it is asked for early
_LOG_2, _ROOT_2 = log(2), sqrt(2)

Pair = tuple[int, int]


class Models(NamedTuple):
    """A model in each lane, with its parameters in the order of `Layout`."""

    states: int
    symbols: int
    theta: Vectors  # parameters
    gradient: Vectors  # parameters: of the log-likelihood, in theta


class Passes(NamedTuple):
    """What the two passes work out, at the places that each node of the trie names."""

    alpha: Vectors  # for each node, a forward probability for each of its states
    beta: Vectors  # the backward ones, for two levels of the trie at a time, after a row of zeros
    scales: Vectors  # for each normalised node, the factor that normalised it
    # Only for free emissions. A row is states + 1 long.
    pending: Vectors  # a row for each pending node: the gradient in its sums over the parent's states
    inflows: Vectors  # a row for each state: the transitions to it, and then its initial probability


@helper
def _product(result: Vectors, start: Vectors, x: Vectors, matrix: Vectors, shape: Pair, steps: Pair) -> None:
    """result_j = start_j + sum_i x_i matrix_ij, where `steps` say how far apart the matrix's rows and columns lie."""
    rows, columns = shape
    down, across = steps
    in_fours = columns - columns % 4
    for j in range(0, in_fours, 4):  # four sums fit in the registers, and none waits for another
        a, b, c, d = start[j], start[j + 1], start[j + 2], start[j + 3]
        for i in range(rows):
            at = i * down + j * across
            a += x[i] * matrix[at]
            b += x[i] * matrix[at + across]
            c += x[i] * matrix[at + 2 * across]
            d += x[i] * matrix[at + 3 * across]
        result[j], result[j + 1], result[j + 2], result[j + 3] = a, b, c, d
    for j in range(in_fours, columns):
        a = start[j]
        for i in range(rows):
            a += x[i] * matrix[i * down + j * across]
        result[j] = a


@helper
def _forward(node: Any, models: Models, passes: Passes) -> None:
    states, symbols, theta, _ = models
    rows, columns, emission = int(node.rows), int(node.columns), node.emission
    here, before = onward(passes.alpha, node.alpha), onward(passes.alpha, node.parent_alpha)
    if emission:  # a large matrix is read sooner along its rows
        matrix, steps = onward(passes.inflows, 0 if node.block == 0 else states), (1, states + 1)
    else:
        matrix, steps = onward(theta, node.block), (states, 1)
    zeros = passes.beta
    _product(here, zeros, before, matrix, (rows, columns), steps)
    if emission:
        for j in range(columns):
            prefetch(here, j + _AHEAD)
            here[j] *= theta[emission + j * symbols]
    _normalise(node, here, columns, passes.scales)


@helper
def _normalise(node: Any, alpha: Vectors, columns: int, scales: Vectors) -> None:
    """If the node has a place for a scale, make its `alpha` sum to 1."""
    if node.scale:
        total = alpha[0]
        for j in range(1, columns):
            total += alpha[j]
        scales[node.scale] = scale = 1 / total
        for j in range(columns):
            alpha[j] *= scale


@helper
def _backward(node: Any, models: Models, passes: Passes, b: Vectors) -> None:
    """Leave in `b` the gradient in the node's sums. The caller sees to the transitions of a node that `_is_pending`."""
    states, symbols, theta, gradient = models
    rows, columns, block, emission = int(node.rows), int(node.columns), node.block, node.emission
    here, before = onward(passes.alpha, node.alpha), onward(passes.alpha, node.parent_alpha)
    from_children, ends, scale = onward(passes.beta, node.beta), node.ends, passes.scales[node.scale]
    for j in range(columns - 1, -1, -1):  # downward, like the nodes, which the processor then foresees
        prefetch(here, j - _AHEAD)
        after = from_children[j] + ends
        if emission:
            gradient[emission + j * symbols] += after * here[j]  # the count, until the sweep's end
            after *= theta[emission + j * symbols]
        b[j] = after * scale
    parent, so_far = onward(passes.beta, node.parent_beta), onward(passes.beta, node.parent_beta_so_far)
    if _is_pending(node):
        _product(parent, so_far, b, theta, (columns, rows), (1, states))
        return
    for i in range(rows):
        total, from_state = so_far[i], before[i]
        for j in range(columns):
            at, after = block + i * states + j, b[j]
            total += theta[at] * after
            gradient[at] += from_state * after
        parent[i] = total


@helper
def _is_pending(node: Any) -> bool:
    """With free emissions, all nodes but the first of a run have the same transitions, and they lie together."""
    return node.emission != 0 and node.block == 0


@helper
def _add_pending(nodes: np.ndarray, last: int, waiting: int, models: Models, passes: Passes) -> None:
    """Add the pending nodes to the transitions' gradient, whose every 2 x 2 tile is then stored once for them all.

    They are the `waiting` nodes from number `last` downward.
    """
    states, _, _, gradient = models
    for i in range(0, states, 2):
        i2 = min(i + 1, states - 1)  # with an odd number of states, the last one is worked out twice
        upper, lower = onward(gradient, i * states), onward(gradient, i2 * states)
        for j in range(0, states, 2):
            j2 = min(j + 1, states - 1)
            a, b, c, d = upper[j], upper[j2], lower[j], lower[j2]
            for k in range(waiting):
                before = onward(passes.alpha, nodes[np.uintp(last - k)].parent_alpha)
                after = onward(passes.pending, k * (states + 1))
                a += before[i] * after[j]
                b += before[i] * after[j2]
                c += before[i2] * after[j]
                d += before[i2] * after[j2]
            upper[j], upper[j2], lower[j], lower[j2] = a, b, c, d


def _unrolled(rows: int, columns: int) -> tuple[Any, Any]:
    """Both passes over a node with fixed emissions, for a size at which the loops would cost more than the sums."""

    @helper
    def forward(node: Any, models: Models, passes: Passes) -> None:
        here, before = onward(passes.alpha, node.alpha), onward(passes.alpha, node.parent_alpha)
        block = onward(models.theta, node.block)
        a = scratch(columns)
        for j in range(columns):
            a[j] = before[0] * block[j]
        for i in range(1, rows):
            for j in range(columns):
                a[j] += before[i] * block[i * models.states + j]
        _normalise(node, a, columns, passes.scales)
        for j in range(columns):
            here[j] = a[j]

    @helper
    def backward(node: Any, models: Models, passes: Passes) -> None:
        before = onward(passes.alpha, node.parent_alpha)
        parent, so_far = onward(passes.beta, node.parent_beta), onward(passes.beta, node.parent_beta_so_far)
        block, gradient = onward(models.theta, node.block), onward(models.gradient, node.block)
        b = scratch(columns)
        for j in range(columns):
            b[j] = (passes.beta[node.beta + j] + node.ends) * passes.scales[node.scale]
        for i in range(rows):
            total, from_state = so_far[i], before[i]
            for j in range(columns):
                at = i * models.states + j
                total += block[at] * b[j]
                gradient[at] += from_state * b[j]
            parent[i] = total

    return forward, backward


_forward_2x2, _backward_2x2 = _unrolled(2, 2)
_forward_2x1, _backward_2x1 = _unrolled(2, 1)
_forward_3x3, _backward_3x3 = _unrolled(3, 3)


@helper
def sweep(nodes: np.ndarray, models: Models, passes: Passes) -> None:
    """Fill in the models' gradient, which begins at 0, and leave in `passes.scales` what normalised each node."""
    states, symbols, theta, gradient = models
    has_free_emissions = nodes[0].emission != 0
    if has_free_emissions:
        for i in range(states + 1):
            for j in range(states):
                passes.inflows[j * (states + 1) + i] = theta[i * states + j]

    for n in range(len(nodes)):
        node = nodes[n]
        if node.kind == GENERAL:
            _forward(node, models, passes)
        elif node.kind == TWO_BY_TWO:
            _forward_2x2(node, models, passes)
        elif node.kind == TWO_BY_ONE:
            _forward_2x1(node, models, passes)
        else:
            _forward_3x3(node, models, passes)

    waiting = 0
    for n in range(len(nodes) - 1, -1, -1):
        node = nodes[np.uintp(n)]  # unsigned, to spare the test for a negative index
        if node.kind == GENERAL:
            _backward(node, models, passes, onward(passes.pending, waiting * (states + 1)))
            if _is_pending(node):
                waiting += 1
                if waiting == PENDING or not _is_pending(nodes[n - 1]):
                    _add_pending(nodes, n + waiting - 1, waiting, models, passes)
                    waiting = 0
        elif node.kind == TWO_BY_TWO:
            _backward_2x2(node, models, passes)
        elif node.kind == TWO_BY_ONE:
            _backward_2x1(node, models, passes)
        else:
            _backward_3x3(node, models, passes)

    if has_free_emissions:
        first_emission = (states + 1) * states
        for at in range(first_emission, first_emission + states * symbols):
            gradient[at] /= theta[at]


@helper
def log_likelihood(products: np.ndarray, weights: np.ndarray, scales: Vectors) -> PerLane:
    """Minus the log of each scale, times the runs that it scaled; NaN if the model rules out a run."""
    result = splat(0.0)
    for k in range(len(weights)):
        x = splat(1.0)
        for place in range(products[k], products[k + 1]):
            x *= scales[place]
        # x = m 2^e with m within a factor of sqrt 2 of 1, where log m = 2 atanh((m - 1) / (m + 1)) converges quickly.
        power = power_below(x * _ROOT_2)
        s = (x - power) / (x + power)
        series = splat(0.0)
        for odd in range(17, 0, -2):
            series = series * (s * s) + 2 / odd
        result -= weights[k] * (s * series + exponent(power) * _LOG_2)
    return result
