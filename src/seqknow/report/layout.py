"""Where the nodes and arcs of a diagram go. Points in the plane are complex numbers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import numpy as np

from seqknow.errors import InputError, listing

RADIUS = 0.21  # of a node, where neighbours are about 1.5 apart
BENDS = (0, 0.14, -0.14, 0.26, -0.26, 0.4, -0.4, 0.6, -0.6)
ALONG = np.linspace(0, 1, 121)


def spread(joined: np.ndarray) -> np.ndarray:
    """Points whose distances follow those along the arcs, by stress majorization. Wide, with the first on the left."""
    count = len(joined)
    steps = np.where(joined | joined.T, 1.0, np.inf)
    for via in range(count):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    steps = np.minimum(steps, np.max(steps, where=np.isfinite(steps), initial=1) + 1)
    weights = (1 - np.eye(count)) / steps**2
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    points = np.random.default_rng(0).normal(size=(24, count, 2)) @ [1, 1j]  # several starts side by side
    for _ in range(150):
        apart = points[:, :, None] - points[:, None]
        points = (weights * steps * apart / np.maximum(abs(apart), 1e-9)).sum(axis=2) @ inverse
    best = points[np.argmin((weights * (abs(apart) - steps) ** 2).sum(axis=(1, 2)).round(6))]
    best *= np.exp(-0.5j * np.angle((best**2).sum()))
    nearest = np.min(abs(best[:, None] - best), where=weights > 0, initial=1)
    return 1.4 * (best if best[0].real <= 0 else -best) / max(nearest, 0.5)


def route(points: np.ndarray, arcs: Sequence[tuple[int, int]]) -> list[np.ndarray]:
    """A curve for each arc, from rim to rim, that keeps clear of the nodes and of the arcs before it."""
    curves: dict[int, np.ndarray] = {}
    for place in sorted(
        range(len(arcs)), key=lambda place: arcs[place][0] == arcs[place][1]
    ):  # loops take what is left
        source, target = arcs[place]
        start, end = points[source], points[target]
        if source == target:
            outward = np.angle(start - points.mean() + 1e-6j)
            choices = [_loop(start, outward + turn * np.pi / 6) for turn in sorted(range(-5, 7), key=abs)]
        else:
            bends = [bend for bend in BENDS if bend or (target, source) not in arcs]
            choices = [_bow(start, end, bend) for bend in bends]
        others, drawn = np.delete(points, [source, target]), np.concatenate([[], *curves.values()])
        costs = [
            60 * _crowding(curve, others, 1.7 * RADIUS) + 3 * _crowding(curve, drawn, 0.1) + 0.035 * rank
            for rank, curve in enumerate(choices)
        ]
        curves[place] = choices[int(np.argmin(costs))]
    return [curves[place] for place in range(len(arcs))]


def label_places(points: np.ndarray, curves: Sequence[np.ndarray]) -> list[complex]:
    """For each curve, the point near its middle that lies clearest of the other curves and labels."""
    places: list[complex] = []
    for index, curve in enumerate(curves):
        others = np.concatenate([[], *curves[:index], *curves[index + 1 :]])
        shares = np.linspace(0.25, 0.7, 10)
        choices = curve[(shares * len(curve)).astype(int)]
        room = np.minimum.reduce(
            [_gap(choices, others), _gap(choices, np.array(places)) / 1.6, _gap(choices, points) - RADIUS]
        )
        places.append(choices[np.argmax(np.minimum(room, 0.2) - 0.08 * abs(shares - 0.47))])
    return places


def flow(corners: np.ndarray) -> np.ndarray:
    """A smooth curve that leaves the first corner downwards, passes the others and comes down on the last."""
    steps = np.diff(corners)
    before, after = steps.real[:-1], steps.real[1:]
    sideways = np.where(before * after > 0, np.sign(after) * np.minimum(abs(before), abs(after)), 0)  # no overshoot
    slopes = np.pad(sideways, 1)
    t = ALONG[::8, None]
    bulge = t * (1 - t) * ((1 - t) * (slopes[:-1] - steps.real) - t * (slopes[1:] - steps.real))  # Hermite's cubic
    return (corners[:-1] + t * steps + bulge).T.ravel()


def _bow(start: complex, end: complex, bend: float) -> np.ndarray:
    curve = start + (end - start) * (ALONG + 2j * bend * ALONG * (1 - ALONG))
    return curve[(abs(curve - start) > RADIUS) & (abs(curve - end) > RADIUS)]


def _loop(centre: complex, angle: float) -> np.ndarray:
    curve = centre + RADIUS * np.exp(1j * angle) * (1.55 - 0.9 * np.exp(-2j * np.pi * ALONG))
    return curve[abs(curve - centre) > RADIUS]


def _gap(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.min(abs(points[:, None] - others), axis=1, initial=np.inf)


def _crowding(curve: np.ndarray, others: np.ndarray, room: float) -> float:
    return float(np.maximum(1 - _gap(curve[::3], others[:: 1 + len(others) // 1500]) / room, 0).mean())


def layers(edges: Iterable[tuple[str, str]]) -> tuple[list[list[Hashable]], list[list[Hashable]]]:
    """A graph's nodes in rows, top to bottom, and each edge as a chain with a waypoint in every row that it crosses.

    An edge that a longer path implies is left out.
    """
    parents: dict[str, set[str]] = defaultdict(set)
    for source, target in sorted(edges):
        parents[target].add(source)
    try:
        order = list(TopologicalSorter({node: sorted(above) for node, above in parents.items()}).static_order())
    except CycleError as error:
        raise InputError(f"The graph has a cycle: {listing(error.args[1])}.") from None
    depth: dict[str, int] = {}
    ancestors: dict[str, set[str]] = {}
    for node in order:
        implied = set().union(*(ancestors[parent] for parent in parents[node]))
        ancestors[node], parents[node] = implied | parents[node], parents[node] - implied
        depth[node] = max((depth[parent] + 1 for parent in parents[node]), default=0)
    for node in order:  # a source sits just above its first use
        if not parents[node]:
            depth[node] = min(depth[child] for child in order if node in parents[child]) - 1
    rows: list[list[Hashable]] = [[] for _ in range(max(depth.values(), default=0) + 1)]
    chains: list[list[Hashable]] = []
    for node in order:
        rows[depth[node]].append(node)
        for parent in sorted(parents[node]):
            waypoints = [(node, row) for row in range(depth[parent] + 1, depth[node])]  # shared by edges into a node
            chains.append([parent, *waypoints, node])
    for waypoint in dict.fromkeys(point for chain in chains for point in chain[1:-1]):
        rows[waypoint[1]].append(waypoint)  # type: ignore[index]
    return rows, chains


def across(
    rows: Sequence[list[Hashable]], chains: Sequence[list[Hashable]], widths: Mapping[Hashable, float]
) -> dict[Hashable, float]:
    """Each node's place along its row: near its neighbours, with no overlap, and within the widest row."""
    links = list(dict.fromkeys(link for chain in chains for link in pairwise(chain)))
    span = max(sum(widths[node] for node in row) for row in rows)
    x = {node: span * (place + 0.5) / len(row) for row in rows for place, node in enumerate(row)}
    for sweep in range(40):
        # The first sweeps look one way, which untangles. The rest look both ways, which straightens.
        way = -1 if sweep % 2 else 1
        ends = [link[::side] for link in links for side in ([way] if sweep < 12 else [1, -1])]
        for row in rows[::way]:
            wanted = {node: np.mean([x[other] for other, own in ends if own == node] or [x[node]]) for node in row}
            ordered = sorted(row, key=lambda node: (round(wanted[node], 6), x[node]))
            sizes = np.array([widths[node] for node in ordered])
            packed = sizes.cumsum() - sizes / 2
            slack = np.array([wanted[node] for node in ordered]) - packed  # which may never fall from left to right
            slack = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
            x.update(zip(ordered, packed + slack.clip(0, span - sizes.sum()), strict=True))
    return x
