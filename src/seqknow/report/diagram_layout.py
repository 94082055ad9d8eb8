"""Where the nodes and arcs of a diagram go. Points in the plane are complex numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter

import numpy as np

from seqknow.errors import InputError, listing

RADIUS = 0.21  # of a node, where neighbours are about 1.5 apart
BENDS = (0, 0.14, -0.14, 0.26, -0.26, 0.4, -0.4, 0.6, -0.6)  # that an arc may take, the best first
ALONG = np.linspace(0, 1, 121)  # the points of a curve, from its start to its end
STARTS = 24  # random layouts that are improved side by side
ROUNDS = 150


def spread(joined: np.ndarray) -> np.ndarray:
    """Points whose distances follow those along the arcs, by stress majorization. Wide, with the first on the left.

    `joined` is nodes x nodes, and true where an arc leads from one to the other.
    """
    count = len(joined)
    steps = _steps_between(joined)
    weights = (1 - np.eye(count)) / steps**2
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    points = np.random.default_rng(0).normal(size=(STARTS, count, 2)) @ [1, 1j]
    for _ in range(ROUNDS):
        apart = points[:, :, None] - points[:, None]
        points = (weights * steps * apart / np.maximum(abs(apart), 1e-9)).sum(axis=2) @ inverse
    stress = (weights * (abs(apart) - steps) ** 2).sum(axis=(1, 2))
    best = points[np.argmin(stress.round(6))]
    best *= np.exp(-0.5j * np.angle((best**2).sum()))  # turns its longest axis level
    if best[0].real > 0:
        best = -best
    nearest = np.min(abs(best[:, None] - best), where=weights > 0, initial=1)
    return 1.4 * best / max(nearest, 0.5)


def route(points: np.ndarray, arcs: Sequence[tuple[int, int]]) -> list[np.ndarray]:
    """A curve for each arc, from rim to rim, that keeps clear of the nodes and of the arcs before it."""
    is_loop = [source == target for source, target in arcs]
    curves: dict[int, np.ndarray] = {}
    for place in np.argsort(is_loop, kind="stable").tolist():  # loops take the room that is left
        source, target = arcs[place]
        start = points[source]
        if is_loop[place]:
            outward = np.angle(start - points.mean() + 1e-6j)
            choices = [_loop(start, outward + turn * np.pi / 6) for turn in sorted(range(-5, 7), key=abs)]
        else:
            bends = BENDS[1:] if (target, source) in arcs else BENDS  # two straight arcs would hide each other
            choices = [_bow(start, points[target], bend) for bend in bends]
        other_nodes = np.delete(points, [source, target])
        drawn = np.concatenate([[], *curves.values()])
        costs = [
            60 * _crowding(curve, other_nodes, 1.7 * RADIUS) + 3 * _crowding(curve, drawn, 0.1) + 0.035 * rank
            for rank, curve in enumerate(choices)
        ]
        curves[place] = choices[int(np.argmin(costs))]
    return [curves[place] for place in range(len(arcs))]


def label_places(points: np.ndarray, curves: Sequence[np.ndarray]) -> list[complex]:
    """For each curve, the point near its middle that lies clearest of the other curves and labels."""
    shares = np.linspace(0.25, 0.7, 10)  # of the way along a curve
    places: list[complex] = []
    for index, curve in enumerate(curves):
        other_curves = np.concatenate([[], *curves[:index], *curves[index + 1 :]])
        choices = curve[(shares * len(curve)).astype(int)]
        gaps = [_gap(choices, other_curves), _gap(choices, np.array(places)) / 1.6, _gap(choices, points) - RADIUS]
        room = np.minimum(np.min(gaps, axis=0), 0.2)
        places.append(choices[np.argmax(room - 0.08 * abs(shares - 0.47))])
    return places


def layers(edges: Iterable[tuple[str, str]]) -> tuple[list[list[str]], dict[str, set[str]]]:
    """A graph's nodes in rows, from top to bottom, and each node's parents, less those that a longer path implies."""
    parents: dict[str, set[str]] = defaultdict(set)
    for source, target in edges:
        parents[target].add(source)
    sorter = TopologicalSorter(parents)
    try:
        sorter.prepare()
    except CycleError as error:
        raise InputError(f"The graph has a cycle: {listing(error.args[1])}.") from None
    rows = []
    ancestors: dict[str, set[str]] = {}
    while sorter.is_active():
        rows.append(sorted(sorter.get_ready()))
        sorter.done(*rows[-1])
        for node in rows[-1]:
            implied = set().union(*(ancestors[parent] for parent in parents[node]))
            ancestors[node] = implied | parents[node]
            parents[node] -= implied
    return rows, parents


def _steps_between(joined: np.ndarray) -> np.ndarray:
    """The fewest arcs between each two nodes, by Floyd and Warshall. Unconnected ones are a step beyond the rest."""
    steps = np.where(joined | joined.T, 1.0, np.inf)
    for via in range(len(joined)):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return np.minimum(steps, np.max(steps, where=np.isfinite(steps), initial=1) + 1)


def _bow(start: complex, end: complex, bend: float) -> np.ndarray:
    curve = start + (end - start) * (ALONG + 2j * bend * ALONG * (1 - ALONG))
    return curve[(abs(curve - start) > RADIUS) & (abs(curve - end) > RADIUS)]


def _loop(centre: complex, angle: float) -> np.ndarray:
    curve = centre + RADIUS * np.exp(1j * angle) * (1.55 - 0.9 * np.exp(-2j * np.pi * ALONG))
    return curve[abs(curve - centre) > RADIUS]


def _gap(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The distance from each point to the nearest of the others."""
    return np.min(abs(points[:, None] - others), axis=1, initial=np.inf)


def _crowding(curve: np.ndarray, others: np.ndarray, room: float) -> float:
    """How far the others intrude on the room around a curve, from 0 to 1. A sample of the points is enough."""
    gaps = _gap(curve[::3], others[:: 1 + len(others) // 1500])
    return float(np.maximum(1 - gaps / room, 0).mean())
