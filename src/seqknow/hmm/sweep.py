"""The E-step: one pass down a trie of runs and one back up, for a different model in each lane.

With a the transitions and b the emissions, a node's forward probabilities are
alpha_j = sum_i parent's alpha_i a_ij b_j. The pass back is that one differentiated in reverse, and a parameter's
expected count is the parameter times the gradient of the log-likelihood.
"""

from math import log, sqrt
from typing import Any

from seqknow.compiled import helper
from seqknow.vector import exponent, power_below, splat

_LOG_2, _ROOT_2 = log(2), sqrt(2)


@helper
def sweep(nodes: Any, states: int, symbols: int, theta: Any, gradient: Any, alpha: Any, beta: Any, totals: Any) -> None:
    """Add to `gradient`, and leave in `totals` the factors of the likelihood."""
    for n in range(len(nodes)):
        node = nodes[n]
        if node.rows == 2 and node.columns == 2:
            _forward(node, 2, 2, states, symbols, theta, alpha, totals)
        elif node.rows == 2 and node.columns == 1:
            _forward(node, 2, 1, states, symbols, theta, alpha, totals)
        else:
            _forward(node, node.rows, node.columns, states, symbols, theta, alpha, totals)
    for n in range(len(nodes) - 1, -1, -1):
        node = nodes[n]
        if node.rows == 2 and node.columns == 2:
            _backward(node, 2, 2, states, symbols, theta, gradient, alpha, beta, totals)
        elif node.rows == 2 and node.columns == 1:
            _backward(node, 2, 1, states, symbols, theta, gradient, alpha, beta, totals)
        else:
            _backward(node, node.rows, node.columns, states, symbols, theta, gradient, alpha, beta, totals)


@helper
def _forward(
    node: Any, rows: int, columns: int, states: int, symbols: int, theta: Any, alpha: Any, totals: Any
) -> None:
    own, parent, block, emission, place = node.alpha, node.parent_alpha, node.block, node.emission, node.total
    total = splat(0.0)
    for j in range(columns):
        a = splat(0.0)
        for i in range(rows):
            a += alpha[parent + i] * theta[block + i * states + j]
        if emission:
            a *= theta[emission + j * symbols]
        alpha[own + j] = a
        total += a
    if place:
        totals[place] = total
        scale = 1 / total
        for j in range(columns):
            alpha[own + j] *= scale


@helper
def _backward(
    node: Any,
    rows: int,
    columns: int,
    states: int,
    symbols: int,
    theta: Any,
    gradient: Any,
    alpha: Any,
    beta: Any,
    totals: Any,
) -> None:
    own, parent, block, emission, ends = node.beta, node.parent_beta, node.block, node.emission, node.ends
    own_alpha, parent_alpha = node.alpha, node.parent_alpha
    scale = 1 / totals[node.total] if node.total else splat(1.0)
    for j in range(columns):
        b = beta[own + j] + ends
        beta[own + j] = splat(0.0)
        if emission:
            at = emission + j * symbols
            gradient[at] += b * alpha[own_alpha + j] / theta[at]
            b *= theta[at]
        b *= scale
        for i in range(rows):
            at = block + i * states + j
            gradient[at] += alpha[parent_alpha + i] * b
            beta[parent + i] += theta[at] * b


@helper
def log_likelihood(products: Any, weights: Any, totals: Any) -> Any:
    """The weighted sum of the logs of the totals; NaN if one of them is zero."""
    result = splat(0.0)
    for k in range(len(weights)):
        x = splat(1.0)
        for place in range(products[k], products[k + 1]):
            x *= totals[place]
        # x = m 2^e with m within a factor of sqrt 2 of 1, where log m = 2 atanh((m - 1) / (m + 1)) converges quickly.
        power = power_below(x * _ROOT_2)
        s = (x - power) / (x + power)
        series = splat(0.0)
        for odd in range(19, 0, -2):
            series = series * (s * s) + 2 / odd
        result += weights[k] * (s * series + exponent(power) * _LOG_2)
    return result
