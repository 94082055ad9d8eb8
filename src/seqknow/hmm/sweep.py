"""The E-step: one pass down a trie of runs and one back up, for a different model in each lane.

With transitions a and emissions b, a node's forward probabilities are alpha_j = sum_i parent's alpha_i a_ij b_j.
The pass back is that one differentiated in reverse: beta is the gradient of the log-likelihood in alpha, and a
parameter's expected count is the parameter times its gradient.
"""

from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np

from seqknow.compiled import helper
from seqknow.hmm.model import MAX_STATES
from seqknow.vector import PerLane, Vectors, exponent, power_below, scratch, splat

_LOG_2, _ROOT_2 = log(2), sqrt(2)


class Models(NamedTuple):
    """A model in each lane, with its parameters in the order of `Layout`."""

    states: int
    symbols: int
    theta: Vectors  # parameters
    gradient: Vectors  # parameters: of the log-likelihood, in theta


class Passes(NamedTuple):
    """What the two passes work out, at the places that each node of the trie names."""

    alpha: Vectors  # for each node, a forward probability for each of its states
    beta: Vectors  # the backward ones, for two levels of the trie at a time
    scales: Vectors  # for each normalised node, the factor that normalised it


def _passes(fixed_rows: int = 0, fixed_columns: int = 0) -> tuple[Any, Any]:
    """Both passes over one node: of any kind, or with fixed emissions and a size that the compiler can unroll."""
    room = fixed_columns or MAX_STATES

    @helper
    def forward(node: Any, models: Models, passes: Passes) -> None:
        states, symbols, theta, _ = models
        alpha, _, scales = passes
        rows, columns = (fixed_rows, fixed_columns) if fixed_rows else (node.rows, node.columns)
        here, parent = node.alpha, node.parent_alpha
        block, emission, place = node.block, node.emission, node.scale
        a, before = scratch(room), alpha[parent]
        for j in range(columns):
            a[j] = before * theta[block + j]
        for i in range(1, rows):
            before = alpha[parent + i]
            for j in range(columns):
                a[j] += before * theta[block + i * states + j]
        if not fixed_rows and emission:
            for j in range(columns):
                a[j] *= theta[emission + j * symbols]
        if place:
            total = a[0]
            for j in range(1, columns):
                total += a[j]
            scales[place] = scale = 1 / total
            for j in range(columns):
                a[j] *= scale
        for j in range(columns):
            alpha[here + j] = a[j]

    @helper
    def backward(node: Any, models: Models, passes: Passes) -> None:
        states, symbols, theta, gradient = models
        alpha, beta, scales = passes
        rows, columns = (fixed_rows, fixed_columns) if fixed_rows else (node.rows, node.columns)
        here, parent = node.beta, node.parent_beta
        block, emission, ends = node.block, node.emission, node.ends
        b, scale, parent_alpha = scratch(room), scales[node.scale], node.parent_alpha
        for j in range(columns):
            after = beta[here + j] + ends
            beta[here + j] = splat(0.0)  # for the node two levels up that has this place next
            if not fixed_rows and emission:
                at = emission + j * symbols
                gradient[at] += after * alpha[node.alpha + j] / theta[at]
                after *= theta[at]
            b[j] = after * scale
        for i in range(rows):
            before, total = alpha[parent_alpha + i], beta[parent + i]
            for j in range(columns):
                at, after = block + i * states + j, b[j]
                total += theta[at] * after
                gradient[at] += before * after
            beta[parent + i] = total

    return forward, backward


_forward, _backward = _passes()
# Where a symbol has one or two states, as in most hand-made grammars, the loops would cost more than the sums.
_forward_2x2, _backward_2x2 = _passes(2, 2)
_forward_2x1, _backward_2x1 = _passes(2, 1)


@helper
def sweep(nodes: np.ndarray, models: Models, passes: Passes) -> None:
    """Add to the models' gradient, and leave in `passes.scales` what normalised the forward probabilities."""
    for n in range(len(nodes)):
        node = nodes[n]
        if node.emission or node.rows != 2 or node.columns > 2:
            _forward(node, models, passes)
        elif node.columns == 2:
            _forward_2x2(node, models, passes)
        else:
            _forward_2x1(node, models, passes)
    for n in range(len(nodes) - 1, -1, -1):
        node = nodes[n]
        if node.emission or node.rows != 2 or node.columns > 2:
            _backward(node, models, passes)
        elif node.columns == 2:
            _backward_2x2(node, models, passes)
        else:
            _backward_2x1(node, models, passes)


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
