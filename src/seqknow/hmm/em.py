"""Baum-Welch with momentum, from many starts at once: one in each lane of a vector.

An EM step takes the square roots y of the expected counts to new ones z. The next step begins beyond z, at
z + (z - last z) + 0.9 (z - y), as in the optimised gradient method with restarts (Kim & Fessler, 2018). A point that
is no likelier than the one before is dropped for a plain step, so the likelihood never falls. Any y is a valid point:
its squares are not negative, and the M-step keeps the floors.
"""

from typing import Any, NamedTuple

import numpy as np

from seqknow import vector
from seqknow.compiled import helper, kernel
from seqknow.hmm.layout import Layout
from seqknow.hmm.sweep import log_likelihood, sweep
from seqknow.hmm.trie import Trie
from seqknow.vector import splat, sqrt, view, where_less

LANES = vector.lanes(np.float64)
_LEAST = 1e-100  # stands for zero while fitting: products of smaller parameters are denormal, and slow
_TRACE = 1e-250  # added to every count, which makes a row without data uniform
_PLAIN_STEPS = 15  # the first steps decide which optimum a start reaches, so momentum leaves them to EM
_OVERSHOOT = 0.9  # below 1, so that what EM gets right in one step dies down
# What is kept for each lane: the log-likelihood now and at its best, whether this point is kept, and the momentum.
_NOW, _BEST, _KEPT, _PUSH = range(4)


class Optima(NamedTuple):
    """Where each start ended."""

    vectors: np.ndarray  # starts x parameters
    visits: np.ndarray  # starts x rows: the expected number of observations behind each row
    log_likelihood: np.ndarray  # NaN if the start failed
    iterations: np.ndarray
    converged: np.ndarray


def climb(trie: Trie, layout: Layout, starts: np.ndarray, tol: float, max_iter: int, momentum: bool = True) -> Optima:
    """Run EM from each row of `starts` until a plain step gains less than `tol`."""
    vectors, counts = np.sqrt(starts, order="C"), np.zeros(starts.shape)
    outcomes = np.zeros(len(starts)), np.zeros(len(starts), np.int64), np.zeros(len(starts), bool)
    floored = np.flatnonzero(layout.floors)
    rows = layout.bounds, np.maximum(layout.floors, _LEAST), floored, np.searchsorted(floored, layout.bounds)
    sizes = *((trie.nodes[name] + trie.nodes["columns"]).max() for name in ("alpha", "beta")), trie.products[-1]
    alpha, beta, scales, lanes = (vector.zeros((size,), np.float64) for size in (*sizes, 4))
    theta, gradient, y, last = vector.zeros((4, layout.bounds[-1]), np.float64)
    alpha[0] = scales[0] = y[:] = last[:] = 1
    memory = alpha, beta, scales, lanes, theta, gradient, y, last, np.full(LANES, -1)
    shape = layout.states, len(layout.symbols)
    _climb(*trie, *shape, *rows, *memory, vectors, counts, *outcomes, float(tol), max_iter, momentum)
    return Optima(np.where(vectors <= _LEAST, 0.0, vectors), layout.row_sums(counts), *outcomes)


@kernel
def _climb(
    nodes: Any, products: Any, weights: Any, states: int, symbols: int,
    bounds: Any, floors: Any, floored: Any, floored_bounds: Any,
    alpha: Any, beta: Any, scales: Any, lanes: Any, theta: Any, gradient: Any, y: Any, last: Any, owner: Any,
    vectors: Any, counts: Any, likelihoods: Any, iterations: Any, converged: Any,
    tol: float, max_iter: int, momentum: bool,
) -> None:  # fmt: skip
    """`owner` is each lane's start, or -1. A start's row of `vectors` holds its first y, and in the end its optimum."""
    waiting = finished = 0
    while finished < len(vectors):
        for lane in range(LANES):
            if owner[lane] < 0 and waiting < len(vectors):
                for p in range(len(floors)):
                    y[p, lane] = last[p, lane] = vectors[waiting, p]
                owner[lane], lanes[_BEST, lane], lanes[_PUSH, lane] = waiting, -np.inf, 0
                waiting += 1

        _maximise(view(y), bounds, floors, floored, floored_bounds, view(theta))
        sweep(nodes, states, symbols, view(theta), view(gradient), view(alpha), view(beta), view(scales))
        view(lanes)[_NOW] = log_likelihood(products, weights, view(scales))

        for lane in range(LANES):
            start, now = owner[lane], lanes[_NOW, lane]
            gain, plain = now - lanes[_BEST, lane], lanes[_PUSH, lane] == 0
            lanes[_KEPT, lane] = lanes[_PUSH, lane] = 0
            if start < 0:
                continue
            converged[start] = plain & (abs(gain) < tol)
            ended = converged[start] | (plain & (now != now))
            if plain | (gain > 0):
                lanes[_KEPT, lane], lanes[_BEST, lane] = 1, now
                lanes[_PUSH, lane] = momentum & (gain >= tol) & (iterations[start] >= _PLAIN_STEPS)
                # Of two points in a row at least one is kept, so only the last two before the cap need saving.
                if ended | (iterations[start] + 1 >= max_iter):
                    likelihoods[start] = now
                    for p in range(len(floors)):
                        vectors[start, p], counts[start, p] = theta[p, lane], theta[p, lane] * gradient[p, lane]
            if ended | (iterations[start] == max_iter):
                owner[lane] = -1
                finished += 1
            else:
                iterations[start] += 1

        _move(len(floors), view(theta), view(gradient), view(y), view(last), view(lanes))


@helper
def _move(size: int, theta: Any, gradient: Any, y: Any, last: Any, lanes: Any) -> None:
    kept, push = lanes[_KEPT], lanes[_PUSH]
    for p in range(size):
        z = where_less(0, kept, sqrt(theta[p] * gradient[p] + _TRACE), last[p])
        y[p] = z + push * (z - last[p] + _OVERSHOOT * (z - y[p]))
        last[p], gradient[p] = z, splat(0.0)


@helper
def _maximise(y: Any, bounds: Any, floors: Any, floored: Any, floored_bounds: Any, theta: Any) -> None:
    """The exact M-step for counts n = y^2: theta = max(floor, n * scale), at the scale where each row sums to 1."""
    for row in range(len(bounds) - 1):
        total = splat(0.0)
        for p in range(bounds[row], bounds[row + 1]):
            total += y[p] * y[p]
        scale = 1 / total
        # Raising some parameters to their floors lowers the rest, which may take one more below its floor.
        for _ in range(floored_bounds[row], floored_bounds[row + 1]):
            free, left = total, splat(1.0)
            for k in range(floored_bounds[row], floored_bounds[row + 1]):
                n, floor = y[floored[k]] * y[floored[k]], floors[floored[k]]
                free -= where_less(n * scale, floor, n, 0)
                left -= where_less(n * scale, floor, floor, 0)
            scale = left / free
        for p in range(bounds[row], bounds[row + 1]):
            share, floor = y[p] * y[p] * scale, floors[p]
            theta[p] = where_less(share, floor, floor, share)
