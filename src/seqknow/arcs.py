"""Checking a grammar's arcs and filling in their probabilities."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from numbers import Real
from typing import Any, NamedTuple

from seqknow.errors import InputError

MAX_NODES = 1000
_TYPING_ERROR = 0.0101  # thirds may be typed as .33


class Arc(NamedTuple):
    source: Hashable
    symbol: Hashable
    target: Hashable
    probability: float


def weighted(arcs: Iterable[Sequence[Any]]) -> list[Arc]:
    """The arcs grouped by source. Those out of a node that have no probability share equally what the others leave."""
    leaving: dict[Hashable, list[Sequence[Any]]] = defaultdict(list)
    for arc in arcs:
        _check(arc)
        leaving[arc[0]].append(arc)
        if len(leaving) > MAX_NODES:
            raise InputError(f"The grammar has more than {MAX_NODES:,} nodes, which is the limit.")
    if not leaving:
        raise InputError("The grammar has no arcs.")
    complete = []
    for node, given in leaving.items():
        complete += _out_of(node, given)
    for arc in complete:
        if arc.target not in leaving:
            raise InputError(f"No arc leaves node {arc.target!r}, so a walk would end there. Lead it back.")
    return complete


def _check(arc: Sequence[Any]) -> None:
    if not hasattr(arc, "__len__") or len(arc) not in (3, 4):
        raise InputError(f"The arc {arc!r} must be (from, symbol, to) or (from, symbol, to, probability).")
    if len(arc) == 4 and not (isinstance(arc[3], Real) and 0 <= float(arc[3]) <= 1):
        raise InputError(f"The probability of the arc {arc!r} must be a number from 0 to 1.")


def _out_of(node: Hashable, arcs: list[Sequence[Any]]) -> list[Arc]:
    """The arcs that leave one node, with probabilities that sum to 1."""
    distinct = {(symbol, target) for _, symbol, target, *_ in arcs}
    if len(distinct) < len(arcs):
        raise InputError(f"An arc out of node {node!r} is listed twice.")
    stated = sum(arc[3] for arc in arcs if len(arc) == 4)
    unstated = [arc for arc in arcs if len(arc) == 3]
    share = max(1 - stated, 0) / len(unstated) if unstated else 0
    total = stated + share * len(unstated)
    nothing_to_share = bool(unstated) and share == 0
    if abs(total - 1) > _TYPING_ERROR or nothing_to_share:
        raise InputError(f"The probabilities of the arcs out of node {node!r} must sum to 1; they sum to {stated:g}.")
    complete = []
    for arc in arcs:
        probability = arc[3] if len(arc) == 4 else share
        complete.append(Arc(node, symbol=arc[1], target=arc[2], probability=probability / total))
    return complete
