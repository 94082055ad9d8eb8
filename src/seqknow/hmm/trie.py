"""Runs as a prefix tree, so that EM works out a shared beginning once.

A node is a prefix, and holds a forward probability for each state that can emit its last symbol. Where only one state
can, the past no longer matters: the run ends there, and the rest of it begins at a root for that state.
"""

from typing import NamedTuple

import numpy as np

from seqknow.compiled import kernel
from seqknow.hmm.layout import Layout
from seqknow.hmm.runs import Runs

# Forward probabilities are normalised at least this often, and so many of the scales share a logarithm. Their product
# overflows only if 32 symbols average under 1e-9 each, which is rarer than any symbol of the largest data allowed.
_STEPS_UNSCALED = 8
_SCALES_PER_LOG = 4

# With fixed emissions, the usual sizes get functions of their own. A second-order rule of four keys has 3 x 3.
GENERAL, TWO_BY_TWO, TWO_BY_ONE, THREE_BY_THREE = range(4)

NODE = np.dtype(
    [
        ("kind", "i4"),  # which of the sweep's functions serves it
        ("rows", "i4"),  # how many states the parent holds
        ("columns", "i4"),  # how many this node does
        ("block", "i4"),  # among the parameters: the first transition from the parent's states to this node's
        ("emission", "i4"),  # among the parameters: the first state's emission of the symbol, or 0 if fixed
        ("alpha", "i4"),  # where the forward probabilities are kept
        ("parent_alpha", "i4"),
        ("beta", "i4"),  # where the backward ones are, or 0 if it has no child
        ("parent_beta", "i4"),
        ("parent_beta_so_far", "i4"),  # the same, or 0 if this is the first child to add to them
        ("scale", "i4"),  # where the factor that normalised this node is kept, or 0 if it is not normalised
        ("ends", "f8"),  # how many runs end here
    ],
    align=True,
)


class Trie(NamedTuple):
    """Place 0 of the forward probabilities and of the scales belongs to the roots."""

    nodes: np.ndarray  # of NODE, level by level
    products: np.ndarray  # the bounds of each stretch of scales that shares a logarithm
    weights: np.ndarray  # how many runs pass through each scale of that stretch


class _Tree(NamedTuple):
    """The trie while it grows. Each array has a place for each prefix, and the roots' negative places at its end."""

    parent: np.ndarray
    symbol: np.ndarray  # the prefix's last
    depth: np.ndarray
    passing: np.ndarray  # how many runs pass through it
    youngest: np.ndarray  # its newest child, as place + 1, or 0
    elder: np.ndarray  # the child of its parent that came before it, likewise


def build_trie(runs: Runs, layout: Layout) -> Trie:
    firsts, sizes = layout.emitters
    parent, symbol, depth, passing = _prefixes(runs, layout)
    rooted = parent < 0
    ends = passing - np.bincount(parent[~rooted], passing[~rooted], len(parent))
    columns, previous = sizes[symbol], symbol[np.maximum(parent, 0)]

    nodes = np.zeros(len(parent), NODE)
    nodes["rows"], nodes["columns"], nodes["ends"] = np.where(rooted, 1, sizes[previous]), columns, ends
    nodes["block"] = np.where(rooted, ~parent, firsts[previous]) * layout.states + firsts[symbol]
    if layout.emissions is None:
        nodes["emission"] = layout.bounds[layout.states + 1] + symbol
    else:
        nodes["kind"][(nodes["rows"] == 2) & (columns == 2)] = TWO_BY_TWO
        nodes["kind"][(nodes["rows"] == 2) & (columns == 1)] = TWO_BY_ONE
        nodes["kind"][(nodes["rows"] == 3) & (columns == 3)] = THREE_BY_THREE

    normalised = np.flatnonzero((ends > 0) | (depth % _STEPS_UNSCALED == 0))
    normalised = normalised[np.argsort(passing[normalised], kind="stable")]
    nodes["scale"][normalised] = 1 + np.arange(len(normalised))
    weights = passing[normalised]
    products = np.flatnonzero((np.arange(len(weights)) - np.searchsorted(weights, weights)) % _SCALES_PER_LOG == 0)

    # Like nodes lie together, so that the processor foresees the branches.
    order = np.lexsort((nodes["scale"] > 0, columns, nodes["rows"], depth))
    nodes = nodes.take(order)
    place_in_order = np.empty_like(order)
    place_in_order[order] = np.arange(len(order))
    _give_places(nodes, np.where(rooted, -1, place_in_order[np.maximum(parent, 0)])[order], depth[order])
    return Trie(nodes, 1 + np.append(products, len(weights)), weights[products].astype(np.float64))


def _give_places(nodes: np.ndarray, parent: np.ndarray, depth: np.ndarray) -> None:
    """Say where each node's probabilities are kept, in as little room as will do. A root's child has the parent -1."""
    children = np.flatnonzero(parent >= 0)
    parents = parent[children]
    last_child = np.full(len(nodes), -1)
    np.maximum.at(last_child, parents, children)
    has_child = last_child >= 0
    widest = nodes["columns"].max()

    # Forward probabilities that nothing reads again all go to one place.
    is_read = has_child | (nodes["emission"] > 0)
    room = np.where(is_read, nodes["columns"], 0)
    nodes["alpha"] = np.where(is_read, 1 + widest + np.cumsum(room) - room, 1)
    nodes["parent_alpha"][children] = nodes["alpha"][parents]

    # Only two levels need backward probabilities at a time. They follow the zeros, and a place for the roots.
    room = np.where(has_child, nodes["columns"], 0)
    offset = np.cumsum(room) - room
    in_level = offset - offset[np.searchsorted(depth, depth)]
    nodes["beta"] = np.where(has_child, widest + 1 + in_level + depth % 2 * (in_level + room).max(), 0)
    nodes["parent_beta"] = widest
    nodes["parent_beta"][children] = nodes["beta"][parents]
    nodes["parent_beta_so_far"][children] = np.where(children == last_child[parents], 0, nodes["beta"][parents])


def _prefixes(runs: Runs, layout: Layout) -> np.ndarray:
    """Each prefix's parent, last symbol, length and count. The root that leaves by row r of the parameters is ~r."""
    firsts, sizes = layout.emitters
    restart = np.where((sizes == 1) & (layout.emissions is not None), ~firsts, 0)
    table = np.zeros((6, len(runs.codes) + layout.states + 2), np.int64)
    count = _grow(runs.codes, runs.starts, restart, ~layout.states, _Tree(*table))
    return table[:4, :count]


@kernel
def _grow(codes: np.ndarray, starts: np.ndarray, restart: np.ndarray, initial: int, tree: _Tree) -> int:
    """Put the runs into `tree`, and return the number of its nodes.

    `codes` and `starts` have a place for each observation. A run begins at the root `initial`. `restart` has, for each
    symbol, the root at which a run goes on after it, or 0.
    """
    parent, symbol, depth, passing, youngest, elder = tree
    node = count = 0
    for t in range(len(codes)):
        above = initial if starts[t] else node
        node = youngest[above] - 1
        while node >= 0 and symbol[node] != codes[t]:
            node = elder[node] - 1
        if node < 0:
            node = count
            count += 1
            parent[node] = above
            symbol[node] = codes[t]
            depth[node] = depth[above] + 1
            elder[node] = youngest[above]
            youngest[above] = node + 1
        passing[node] += 1
        if restart[codes[t]]:
            node = restart[codes[t]]
    return count
