"""Probabilistic finite-state grammars: the material of a sequence-learning study."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from seqknow.arcs import Arc, weighted
from seqknow.compiled import kernel
from seqknow.symbols import MISSING, alphabet, encode


class ArcArrays(NamedTuple):
    """The arcs as parallel arrays, with nodes and symbols as their places in `Grammar.nodes` and `Grammar.symbols`."""

    source: np.ndarray
    symbol: np.ndarray
    target: np.ndarray
    probability: np.ndarray


@dataclass(frozen=True)
class Grammar:
    """A walk from node to node that emits the symbol of each arc taken. Strings begin at the first node."""

    nodes: tuple[Hashable, ...]
    symbols: tuple[Hashable, ...]
    arcs: tuple[Arc, ...]  # grouped by source, in the order of `nodes`

    @classmethod
    def from_arcs(cls, arcs: Iterable[Sequence[Any]]) -> Self:
        """Build from (from, symbol, to) or (from, symbol, to, probability).

        The arcs out of a node that have no probability share equally what the others leave.
        """
        complete = weighted(arcs)
        nodes = tuple(dict.fromkeys(arc.source for arc in complete))
        symbols = alphabet(arc.symbol for arc in complete)
        return cls(nodes, symbols, tuple(arc for arc in complete if arc.probability > 0))

    @cached_property
    def arrays(self) -> ArcArrays:
        place = {node: index for index, node in enumerate(self.nodes)}
        return ArcArrays(
            np.array([place[arc.source] for arc in self.arcs]),
            encode([arc.symbol for arc in self.arcs], self.symbols).astype(np.int64),
            np.array([place[arc.target] for arc in self.arcs]),
            np.array([arc.probability for arc in self.arcs]),
        )

    @cached_property
    def stationary(self) -> np.ndarray:
        """The long-run share of time that a walk from the first node spends at each node."""
        source, _, target, probability = self.arrays
        # A walk that pauses half the time has the same shares, and reaches them on a periodic grammar too.
        steps = np.eye(len(self.nodes)) / 2
        np.add.at(steps, (source, target), probability / 2)
        for _ in range(32):
            steps = steps @ steps
            steps /= steps.sum(axis=1, keepdims=True)
        return np.where(steps[0] > 1e-14, steps[0], 0.0)

    def probability(self, string: Iterable[Any], *, anywhere: bool = False) -> float:
        """The probability of a string from the first node or, with `anywhere`, at a random point of a long walk."""
        belief = self.stationary if anywhere else np.eye(1, len(self.nodes))[0]
        for code in encode(string, self.symbols):
            belief = self._after(belief, code)
        return float(belief.sum())

    def ngrams(self, length: int) -> dict[tuple[Hashable, ...], float]:
        """Every legal string of this length with its long-run frequency, in alphabetical order."""
        beliefs: dict[tuple[Hashable, ...], np.ndarray] = {(): self.stationary}
        for _ in range(length):
            beliefs = {
                (*string, symbol): after
                for string, belief in beliefs.items()
                for code, symbol in enumerate(self.symbols)
                if (after := self._after(belief, code)).any()
            }
        return {string: float(belief.sum()) for string, belief in beliefs.items()}

    def walk(self, draws: np.ndarray, node: int | np.ndarray = 0) -> np.ndarray:
        """The symbol codes of a walk from node number `node`, one for each uniform draw. Each row is a walk."""
        source, symbol, target, probability = self.arrays
        first = np.searchsorted(source, np.arange(len(self.nodes) + 1))
        rows = np.array(draws, np.float64, order="C", copy=None, ndmin=2)
        nodes = np.full(len(rows), node, np.int64)
        return _walk(first, symbol, target, probability, rows, nodes).reshape(np.shape(draws))

    def predict(self, codes: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each symbol, its probability given those before it, and that of the likeliest symbol in its place.

        `starts` marks the first symbol of each run, where the node is unknown. After an illegal symbol all that is
        known is that symbol; after a missing one, nothing.
        """
        return _predict(*self.arrays, self.stationary, len(self.symbols), codes.astype(np.int16), np.array(starts))

    def _after(self, belief: np.ndarray, code: int) -> np.ndarray:
        source, symbol, target, probability = self.arrays
        return np.bincount(target, belief[source] * probability * (symbol == code), len(self.nodes))


@kernel
def _walk(
    first: np.ndarray,
    symbol: np.ndarray,
    target: np.ndarray,
    probability: np.ndarray,
    draws: np.ndarray,
    nodes: np.ndarray,
) -> np.ndarray:
    codes = np.empty(draws.shape, np.int16)
    for row in range(len(draws)):
        node = nodes[row]
        for trial in range(draws.shape[1]):
            arc, reached = first[node], 0.0
            for passed in range(first[node], first[node + 1] - 1):
                reached += probability[passed]
                arc += draws[row, trial] >= reached
            codes[row, trial], node = symbol[arc], target[arc]
    return codes


@kernel
def _predict(
    source: np.ndarray,
    symbol: np.ndarray,
    target: np.ndarray,
    probability: np.ndarray,
    stationary: np.ndarray,
    symbols: int,
    codes: np.ndarray,
    starts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    own, best = np.empty(len(codes)), np.empty(len(codes))
    prior, belief, after, odds = stationary, stationary.copy(), stationary.copy(), np.empty(symbols)
    for trial in range(len(codes)):
        code = codes[trial]
        before = prior if starts[trial] or (trial and codes[trial - 1] == MISSING) else belief
        odds.fill(0.0)
        for arc in range(len(source)):
            odds[symbol[arc]] += before[source[arc]] * probability[arc]
        best[trial] = odds.max()
        own[trial] = np.nan if code == MISSING else odds[code]
        if own[trial] == 0:
            before = prior
        after.fill(0.0)
        total = 0.0
        for arc in range(len(source)):
            if symbol[arc] == code:
                weight = before[source[arc]] * probability[arc]
                after[target[arc]] += weight
                total += weight
        for node in range(len(belief)):
            belief[node] = after[node] / total if total else prior[node]
    return own, best
