"""Baum-Welch from many starts at once, one in each lane of a vector, accelerated by SQUAREM.

SQUAREM (Varadhan & Roland, 2008, scheme S3) takes two EM steps and then leaps along the curve through them. Here it
leaps in the square roots of the expected counts. There no leap makes a count negative, and the M-step that follows
keeps the floors.
"""

from typing import Any, NamedTuple

import numpy as np

from seqknow import vector
from seqknow.compiled import helper, kernel
from seqknow.hmm.layout import Layout
from seqknow.hmm.sweep import log_likelihood, sweep
from seqknow.hmm.trie import Trie
from seqknow.vector import load, splat, sqrt, store, where_less

LANES = vector.lanes(np.float64)
_LEAST = 1e-100  # stands for zero while fitting: products of smaller parameters are denormal, and slow
_TRACE = 1e-250  # added to every count, which makes a row without data uniform
_GROWTH = 4.0  # of the longest leap allowed, each time that it is taken and succeeds


class Optima(NamedTuple):
    """Where each start ended."""

    vectors: np.ndarray  # starts x parameters
    visits: np.ndarray  # starts x rows: the expected number of observations behind each row
    log_likelihood: np.ndarray  # NaN if the start failed
    iterations: np.ndarray
    converged: np.ndarray


def climb(trie: Trie, layout: Layout, starts: np.ndarray, tol: float, max_iter: int, accelerate: bool = True) -> Optima:
    """Run EM from each row of `starts` until a plain step gains less than `tol`."""
    vectors, counts = np.array(starts, np.float64, order="C"), np.zeros(starts.shape)
    outcomes = np.zeros(len(starts)), np.zeros(len(starts), np.int64), np.zeros(len(starts), bool)
    floored = np.flatnonzero(layout.floors)
    rows = layout.bounds, np.maximum(layout.floors, _LEAST), floored, np.searchsorted(floored, layout.bounds)
    nodes, parameters = trie.nodes, layout.bounds[-1]
    sizes = (nodes["alpha"] + nodes["columns"]).max(), (nodes["beta"] + nodes["columns"]).max(), trie.products[-1]
    alpha, beta, totals, theta, gradient, path, lanes = (
        vector.zeros((size,), np.float64) for size in (*sizes, parameters, parameters, 4 * parameters, 3)
    )
    alpha[0] = path[:] = 1
    _climb(
        *(*trie, layout.states, len(layout.symbols), *rows),
        *(alpha, beta, totals, theta, gradient, path, lanes, np.full(LANES, -1)),
        *(vectors, counts, *outcomes, float(tol), max_iter, _GROWTH if accelerate else 1.0),
    )
    return Optima(np.where(vectors <= _LEAST, 0.0, vectors), layout.row_sums(counts), *outcomes)


@kernel
def _climb(
    nodes: Any, products: Any, weights: Any, states: int, symbols: int,
    bounds: Any, floors: Any, floored: Any, floored_bounds: Any,
    alpha: Any, beta: Any, totals: Any, theta: Any, gradient: Any, path: Any, lanes: Any, owner: Any,
    vectors: Any, counts: Any, likelihoods: Any, iterations: Any, converged: Any,
    tol: float, max_iter: int, growth: float,
) -> None:  # fmt: skip
    """`path` holds four sets of counts: before and after each of two EM steps, and after the leap.

    `lanes` holds each lane's log-likelihood, the one before it, and its longest leap. `owner` is each lane's start.
    """
    size, waiting, busy, phase = len(floors), 0, 0, 0
    leap = splat(1.0)
    while busy or waiting < len(vectors):
        for lane in range(LANES):
            if phase == 0 and owner[lane] < 0 and waiting < len(vectors):
                for p in range(size):
                    path[p, lane] = vectors[waiting, p]
                owner[lane], lanes[1, lane], lanes[2, lane] = waiting, -np.inf, 1
                waiting, busy = waiting + 1, busy + 1
            elif phase == 2 and owner[lane] >= 0 and iterations[owner[lane]] == max_iter:
                lanes[2, lane] = 1  # a last step must not be a gamble
        source, target = phase * size, (phase + 1) * size
        if phase == 2:
            leap = _extrapolate(path, size, load(lanes, 2))
            source = target
        _maximise(path, source, bounds, floors, floored, floored_bounds, theta)
        sweep(nodes, states, symbols, theta, gradient, alpha, beta, totals)
        now, before = log_likelihood(products, weights, totals), load(lanes, 1)
        for p in range(size):
            store(path, target + p, load(theta, p) * load(gradient, p) + _TRACE)
            store(gradient, p, 0)
        store(lanes, 0, now)

        for lane in range(LANES):
            start = owner[lane]
            if start < 0:
                continue
            gain = lanes[0, lane] - lanes[1, lane]
            converged[start] = phase < 2 and abs(gain) < tol
            if converged[start] or iterations[start] == max_iter or (phase < 2 and gain != gain):
                for p in range(size):
                    vectors[start, p], counts[start, p] = theta[p, lane], path[target + p, lane]
                likelihoods[start], owner[lane], busy = lanes[0, lane], -1, busy - 1
            else:
                iterations[start] += 1

        if phase == 2:  # keep a leap that climbed, and otherwise the second EM step
            for p in range(size):
                store(path, p, where_less(before, now, load(path, target + p), load(path, 2 * size + p)))
            longest = load(lanes, 2)
            shorter = where_less(growth, longest, longest / growth, 1)
            store(lanes, 2, where_less(leap, longest, longest, where_less(before, now, longest * growth, shorter)))
            now = where_less(before, now, now, before)
        store(lanes, 1, now)
        phase = (phase + 1) % 3


@helper
def _extrapolate(path: Any, size: int, longest: Any) -> Any:
    """Put the leap's counts in the fourth part of `path`, and return its length. Length 1 is the second EM step."""
    rr, vv = splat(0.0), splat(0.0)
    for p in range(size):
        x0, x1, x2 = sqrt(load(path, p)), sqrt(load(path, size + p)), sqrt(load(path, 2 * size + p))
        r, v = x1 - x0, x2 - 2 * x1 + x0
        rr, vv = rr + r * r, vv + v * v
        store(path, p, r)
        store(path, size + p, v)
        store(path, 3 * size + p, x2)
    leap = where_less(vv, rr, sqrt(rr / vv), 1)
    leap = where_less(leap, longest, leap, longest)
    for p in range(size):
        x = load(path, 3 * size + p) + 2 * (leap - 1) * load(path, p) + (leap * leap - 1) * load(path, size + p)
        store(path, 3 * size + p, x * x + _TRACE)
    return leap


@helper
def _maximise(counts: Any, first: int, bounds: Any, floors: Any, floored: Any, floored_bounds: Any, theta: Any) -> None:
    """The exact M-step: theta_j = max(floor_j, n_j * scale), with the scale that makes each row sum to 1."""
    for row in range(len(bounds) - 1):
        total = splat(0.0)
        for p in range(bounds[row], bounds[row + 1]):
            total += load(counts, first + p)
        scale = 1 / total
        # Raising some parameters to their floors lowers the rest, which may take one more below its floor.
        for _ in range(floored_bounds[row], floored_bounds[row + 1]):
            free, left = total, splat(1.0)
            for k in range(floored_bounds[row], floored_bounds[row + 1]):
                n, floor = load(counts, first + floored[k]), floors[floored[k]]
                free -= where_less(n * scale, floor, n, 0)
                left -= where_less(n * scale, floor, floor, 0)
            scale = left / free
        for p in range(bounds[row], bounds[row + 1]):
            share = load(counts, first + p) * scale
            store(theta, p, where_less(share, floors[p], floors[p], share))
