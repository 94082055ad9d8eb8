"""Probabilistic finite-state grammars: the material of a sequence-learning study."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from seqknow.arcs import Arc, weighted
from seqknow.compiled import kernel
from seqknow.errors import InputError
from seqknow.symbols import MISSING, alphabet, encode

MAX_NGRAMS = 250_000  # of one length
MAX_NGRAM_LENGTH = 1000


class ArcArrays(NamedTuple):
    """The arcs as parallel arrays, with nodes and symbols as their places in `Grammar.nodes` and `Grammar.symbols`."""

    source: np.ndarray  # arcs
    symbol: np.ndarray  # arcs
    target: np.ndarray  # arcs
    probability: np.ndarray  # arcs


@dataclass(frozen=True)
class Grammar:
    """A walk from node to node that emits the symbol of each arc taken. Build one with `Grammar.from_arcs`.

    Attributes:
        nodes: In the order in which the arcs first leave them. Strings begin at the first.
        symbols: In the order of `symbols.alphabet`. A symbol's code is its place here.
        arcs: Each has a `source`, a `symbol`, a `target` and a `probability`.

    Example:
        >>> grammar = Grammar.from_arcs([(1, "A", 2), (2, "B", 1, 0.8), (2, "C", 1)])
        >>> grammar.nodes, grammar.symbols
        ((1, 2), ('A', 'B', 'C'))
    """

    nodes: tuple[Hashable, ...]
    symbols: tuple[Hashable, ...]
    arcs: tuple[Arc, ...]  # grouped by source, in the order of `nodes`

    @classmethod
    def from_arcs(cls, arcs: Iterable[Sequence[Any]]) -> Self:
        """The grammar with these arcs.

        Args:
            arcs: Each is (from, symbol, to) or (from, symbol, to, probability). The arcs out of a node that have no
                probability share equally what the others leave. Every node needs a way out.

        Example:
            >>> Grammar.from_arcs([(1, "A", 1, 0.75), (1, "B", 1)]).arcs[1]
            Arc(source=1, symbol='B', target=1, probability=0.25)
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
    def first_arcs(self) -> np.ndarray:
        """Where each node's arcs begin among `arcs`, and where the last node's end."""
        return np.searchsorted(self.arrays.source, np.arange(len(self.nodes) + 1))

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
        """The probability that the grammar emits a string.

        Args:
            string: A string or a list of symbols.
            anywhere: Begin at a random point of a long walk, and not at the first node.

        Example:
            >>> grammar = Grammar.from_arcs(["1A2", "2B1", "2C1"])
            >>> grammar.probability("AB"), grammar.probability("BA"), grammar.probability("BA", anywhere=True)
            (0.5, 0.0, 0.25)
        """
        belief = self.stationary if anywhere else np.eye(1, len(self.nodes))[0]
        for code in encode(string, self.symbols):
            belief = self._after(belief, code)
        return float(belief.sum())

    def ngrams(self, length: int) -> dict[tuple[Hashable, ...], float]:
        """Every legal string of one length.

        Args:
            length: The number of symbols in a string. One that gives more than 250,000 strings is refused.

        Returns:
            Each string, as a tuple of symbols, with its long-run frequency. They are in the order of `symbols`.

        Example:
            >>> Grammar.from_arcs(["1A2", "2B1", "2C1"]).ngrams(2)
            {('A', 'B'): 0.25, ('A', 'C'): 0.25, ('B', 'A'): 0.25, ('C', 'A'): 0.25}
        """
        self.check_ngrams(length, MAX_NGRAMS)
        beliefs: dict[tuple[Hashable, ...], np.ndarray] = {(): self.stationary}
        for _ in range(length):
            longer = {}
            for string, belief in beliefs.items():
                for code, symbol in enumerate(self.symbols):
                    after = self._after(belief, code)
                    if after.any():
                        longer[(*string, symbol)] = after
            beliefs = longer
        return {string: float(belief.sum()) for string, belief in beliefs.items()}

    def check_ngrams(self, length: int, most: int) -> None:
        """Refuse a length with more than `most` legal strings, without listing them."""
        if not isinstance(length, int | np.integer) or not 0 <= length <= MAX_NGRAM_LENGTH:
            raise InputError(
                f"An n-gram's length must be a whole number up to {MAX_NGRAM_LENGTH:,} (given: {length!r})."
            )
        if len(self.symbols) ** int(length) <= most:
            return
        leaving = defaultdict(list)
        for arc in self.arcs:
            leaving[arc.source].append(arc)
        # Strings that may end at the same nodes go on in the same ways, so they are counted together.
        visited = frozenset(node for node, share in zip(self.nodes, self.stationary, strict=True) if share)
        counts = Counter([visited])
        for _ in range(length):
            longer: Counter[frozenset] = Counter()
            for nodes, count in counts.items():
                reached = defaultdict(set)
                for node in nodes:
                    for arc in leaving[node]:
                        reached[arc.symbol].add(arc.target)
                for targets in reached.values():
                    longer[frozenset(targets)] += count
            counts = longer
            if counts.total() > most:
                raise InputError(f"The grammar has more than {most:,} n-grams of length {length}, which is the limit.")

    def walk(self, draws: np.ndarray, node: int | np.ndarray = 0) -> np.ndarray:
        """The symbol codes of a walk from node number `node`, one for each uniform draw. Each row is a walk."""
        rows = np.array(draws, np.float64, order="C", copy=None, ndmin=2)
        nodes = np.full(len(rows), node, np.int64)
        return _walk(self.arrays, self.first_arcs, rows, nodes).reshape(np.shape(draws))

    def predict(self, codes: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each symbol, its probability given those before it, and that of the likeliest symbol in its place.

        `starts` marks the first symbol of each run, where the node is unknown. After an illegal symbol all that is
        known is that symbol; after a missing one, nothing.
        """
        codes = codes.astype(np.int16)
        return _predict(self.arrays, self.first_arcs, self.stationary, len(self.symbols), codes, np.array(starts))

    def _after(self, belief: np.ndarray, code: int) -> np.ndarray:
        """The probability of emitting `code` and reaching each node, given that of being at each node."""
        source, symbol, target, probability = self.arrays
        taken = np.where(symbol == code, belief[source] * probability, 0.0)
        return np.bincount(target, taken, len(self.nodes))


@kernel
def _walk(arcs: ArcArrays, first: np.ndarray, draws: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    """Codes for `draws`, both walks x trials. `first` is the grammar's `first_arcs`, and `nodes` each walk's first."""
    _, symbol, target, probability = arcs
    codes = np.empty(draws.shape, np.int16)
    for row in range(len(draws)):
        node = nodes[row]
        for trial in range(draws.shape[1]):
            # The draw picks an arc by how many of the node's cumulative probabilities it reaches.
            arc = first[node]
            cumulative = 0.0
            for passed in range(first[node], first[node + 1] - 1):
                cumulative += probability[passed]
                arc += draws[row, trial] >= cumulative  # as a branch, this would be mispredicted half the time
            codes[row, trial] = symbol[arc]
            node = target[arc]
    return codes


@kernel
def _predict(
    arcs: ArcArrays, first: np.ndarray, stationary: np.ndarray, symbols: int, codes: np.ndarray, starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """`Grammar.predict`. `stationary` has a place for each node; `codes`, `starts` and the results for each trial.

    `first` is the grammar's `first_arcs`.
    """
    _, symbol, target, probability = arcs
    of_shown = np.empty(len(codes))
    of_likeliest = np.empty(len(codes))
    belief = stationary.copy()  # the probability of each node, given the symbols so far
    after = np.zeros(len(stationary))
    odds = np.zeros(symbols)
    for trial in range(len(codes)):
        code = codes[trial]
        if starts[trial]:
            for node in range(len(belief)):  # assigning the whole array would take seconds longer to compile
                belief[node] = stationary[node]
        for node in range(len(belief)):
            if belief[node] > 0:  # mostly that holds for a single node
                for arc in range(first[node], first[node + 1]):
                    weight = belief[node] * probability[arc]
                    odds[symbol[arc]] += weight
                    after[target[arc]] += weight if symbol[arc] == code else 0.0
        total = 0.0 if code == MISSING else odds[code]
        of_shown[trial] = np.nan if code == MISSING else total
        likeliest = 0.0
        for other in range(symbols):
            likeliest = max(likeliest, odds[other])
            odds[other] = 0.0
        of_likeliest[trial] = likeliest

        if total == 0:  # the symbol is illegal or missing, so the ones before it no longer count
            for node in range(len(belief)):
                for arc in range(first[node], first[node + 1]):
                    if symbol[arc] == code:
                        weight = stationary[node] * probability[arc]
                        after[target[arc]] += weight
                        total += weight
        for node in range(len(belief)):
            belief[node] = after[node] / total if total else stationary[node]
            after[node] = 0.0
    return of_shown, of_likeliest
