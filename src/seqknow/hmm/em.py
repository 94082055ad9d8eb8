"""Baum-Welch with momentum, from many starts at once: one in each lane of a vector.

An EM step takes the square roots y of the expected counts to new ones z. The next step begins beyond z, at
z + (z - last z) + 0.9 (z - y), as in the optimised gradient method with restarts (Kim & Fessler, 2018). A point that
is no likelier than the one before is dropped for a plain step, so the likelihood never falls. Any y is a valid point:
its squares are not negative, and the M-step keeps the floors.
"""

from typing import NamedTuple

import numpy as np

import seqknow.vector as vector
from seqknow.compiled import helper, kernel
from seqknow.hmm.layout import Layout
from seqknow.hmm.sweep import PENDING, Models, Passes, log_likelihood, sweep
from seqknow.hmm.trie import Trie
from seqknow.vector import Vectors, splat, sqrt, view, where_less

LANES = vector.lanes(np.float64)
PLAIN_STEPS = 15  # the first steps decide which optimum a start reaches, so momentum leaves them to EM
_LEAST = 1e-100  # stands for zero while fitting: products of smaller parameters are denormal, and slow
_TRACE = 1e-250  # added to every count, which makes a row without data uniform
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


class _Rows(NamedTuple):
    """The rows of the parameter vector, each of which sums to 1."""

    states: int
    symbols: int
    bounds: np.ndarray  # rows + 1: where each row begins, and where the last one ends
    floors: np.ndarray  # parameters: the least value of each
    floored: np.ndarray  # the places of the parameters that the layout gives a floor
    floored_bounds: np.ndarray  # rows + 1: where each row begins in `floored`


class _Workspace(NamedTuple):
    """What the lanes work on. Every array has the lanes on its last axis."""

    theta: np.ndarray  # parameters x lanes: the models
    gradient: np.ndarray  # parameters x lanes: of the log-likelihood, in theta
    y: np.ndarray  # parameters x lanes: where the next step begins
    last: np.ndarray  # parameters x lanes: the last z
    alpha: np.ndarray  # forward probabilities x lanes
    beta: np.ndarray  # backward probabilities x lanes
    scales: np.ndarray  # normalised nodes x lanes
    pending: np.ndarray  # as in `Passes`, x lanes
    inflows: np.ndarray  # likewise
    progress: np.ndarray  # (_NOW, _BEST, _KEPT, _PUSH) x lanes
    owner: np.ndarray  # lanes: the start that each is running, or -1


class _Starts(NamedTuple):
    """What the kernel fills in for each start."""

    vectors: np.ndarray  # starts x parameters: the first y, and in the end the optimum
    counts: np.ndarray  # starts x parameters: the expected counts at the optimum
    log_likelihood: np.ndarray  # starts
    iterations: np.ndarray  # starts
    converged: np.ndarray  # starts


def climb(
    trie: Trie, layout: Layout, starts: np.ndarray, tol: float, max_iter: int, plain_steps: int = PLAIN_STEPS
) -> Optima:
    """Run EM from each row of `starts` (starts x parameters) until a plain step gains less than `tol`.

    Momentum sets in after `plain_steps`, so with `max_iter` of those this is plain EM.
    """
    floored = np.flatnonzero(layout.floors)
    rows = _Rows(
        states=layout.states,
        symbols=len(layout.symbols),
        bounds=layout.bounds,
        floors=np.maximum(layout.floors, _LEAST),
        floored=floored,
        floored_bounds=np.searchsorted(floored, layout.bounds),
    )
    found = _Starts(
        vectors=np.sqrt(starts, order="C"),
        counts=np.zeros(starts.shape),
        log_likelihood=np.zeros(len(starts)),
        iterations=np.zeros(len(starts), np.int64),
        converged=np.zeros(len(starts), bool),
    )
    _climb(trie, rows, _workspace(trie, layout), found, float(tol), max_iter, plain_steps)
    vectors = np.where(found.vectors <= _LEAST, 0.0, found.vectors)
    return Optima(vectors, layout.row_sums(found.counts), found.log_likelihood, found.iterations, found.converged)


def _workspace(trie: Trie, layout: Layout) -> _Workspace:
    nodes = trie.nodes
    theta, gradient, y, last = vector.zeros((4, layout.bounds[-1]), np.float64)
    alpha = vector.zeros(((nodes["alpha"] + nodes["columns"]).max(),), np.float64)
    beta = vector.zeros(((nodes["parent_beta"] + nodes["rows"]).max(),), np.float64)
    scales = vector.zeros((trie.products[-1],), np.float64)
    pending = vector.zeros((PENDING * (layout.states + 1),), np.float64)
    inflows = vector.zeros((layout.states * (layout.states + 1),), np.float64)
    progress = vector.zeros((4,), np.float64)
    alpha[0] = scales[0] = 1  # the roots'
    y[:] = last[:] = 1  # a lane without a start still needs a valid model
    return _Workspace(
        theta, gradient, y, last, alpha, beta, scales, pending, inflows, progress, owner=np.full(LANES, -1)
    )


@kernel
def _climb(
    trie: Trie, rows: _Rows, workspace: _Workspace, starts: _Starts, tol: float, max_iter: int, plain_steps: int
) -> None:
    """Take every start to its optimum. A lane whose start has ended takes the next one that is waiting."""
    theta, gradient, y, last, alpha, beta, scales, pending, inflows, progress, owner = workspace
    vectors, counts, likelihoods, iterations, converged = starts
    parameters = len(rows.floors)
    models = Models(rows.states, rows.symbols, view(theta), view(gradient))
    passes = Passes(view(alpha), view(beta), view(scales), view(pending), view(inflows))
    waiting = finished = 0
    while finished < len(vectors):
        for lane in range(LANES):
            if owner[lane] < 0 and waiting < len(vectors):
                for p in range(parameters):
                    y[p, lane] = last[p, lane] = vectors[waiting, p]
                owner[lane] = waiting
                progress[_BEST, lane] = -np.inf
                progress[_PUSH, lane] = 0
                waiting += 1

        _maximise(view(y), rows, models.theta)
        sweep(trie.nodes, models, passes)
        view(progress)[_NOW] = log_likelihood(trie.products, trie.weights, passes.scales)

        for lane in range(LANES):
            start = owner[lane]
            now = progress[_NOW, lane]
            gain = now - progress[_BEST, lane]
            plain = progress[_PUSH, lane] == 0
            progress[_KEPT, lane] = progress[_PUSH, lane] = 0
            if start < 0:
                continue
            converged[start] = plain & (abs(gain) < tol)
            failed = plain & (now != now)  # only NaN differs from itself
            ended = converged[start] | failed
            if plain | (gain > 0):
                progress[_KEPT, lane] = 1
                progress[_BEST, lane] = now
                progress[_PUSH, lane] = (gain >= tol) & (iterations[start] >= plain_steps)
                # Of two points in a row at least one is kept, so only the last two before the cap need saving.
                if ended | (iterations[start] + 1 >= max_iter):
                    likelihoods[start] = now
                    for p in range(parameters):
                        vectors[start, p] = theta[p, lane]
                        counts[start, p] = theta[p, lane] * gradient[p, lane]
            if ended | (iterations[start] == max_iter):
                owner[lane] = -1
                finished += 1
            else:
                iterations[start] += 1

        _move(parameters, models, view(y), view(last), view(progress))


@helper
def _move(parameters: int, models: Models, y: Vectors, last: Vectors, progress: Vectors) -> None:
    """Set y to where the next step begins, and clear the gradient for it."""
    theta, gradient = models.theta, models.gradient
    kept, push = progress[_KEPT], progress[_PUSH]
    for p in range(parameters):
        z = where_less(0, kept, sqrt(theta[p] * gradient[p] + _TRACE), last[p])
        y[p] = z + push * (z - last[p] + _OVERSHOOT * (z - y[p]))
        last[p] = z
        gradient[p] = splat(0.0)


@helper
def _maximise(y: Vectors, rows: _Rows, theta: Vectors) -> None:
    """The exact M-step for counts n = y^2: theta = max(floor, n * scale), at the scale where each row sums to 1."""
    _, _, bounds, floors, floored, floored_bounds = rows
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
