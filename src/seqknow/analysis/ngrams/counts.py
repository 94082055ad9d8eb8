"""Counting and averaging over a grammar's legal n-grams."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from seqknow.grammar import Grammar
from seqknow.symbols import MISSING, encode, ngram_name
from seqknow.trials.schema import positions

MAX_NGRAMS = 20_000  # of one length


def ngram_keys(codes: np.ndarray, starts: np.ndarray, length: int, symbols: int) -> np.ndarray:
    """For each symbol, the n-gram that it ends as a number in base `symbols`; -1 if that is not whole within a run."""
    missing = codes == MISSING
    whole = (positions(starts | np.roll(missing, 1)) >= length - 1) & ~missing
    keys = sum(np.roll(codes, lag).astype(np.int64) * symbols**lag for lag in range(length))
    return np.where(whole, keys, -1)


@dataclass(frozen=True)
class Ngrams:
    """The legal n-grams of one length, in alphabetical order."""

    length: int
    symbols: int
    names: list[str]
    keys: np.ndarray
    probability: np.ndarray  # of the last symbol given the others, in the grammar

    @classmethod
    def of(cls, grammar: Grammar, length: int) -> Self:
        grammar.check_ngrams(length, MAX_NGRAMS)
        frequencies, prefixes = grammar.ngrams(length), grammar.ngrams(length - 1)
        codes = encode([symbol for ngram in frequencies for symbol in ngram], grammar.symbols).reshape(-1, length)
        keys = codes @ len(grammar.symbols) ** np.arange(length)[::-1]
        probability = np.array([frequency / prefixes[ngram[:-1]] for ngram, frequency in frequencies.items()])
        return cls(length, len(grammar.symbols), [ngram_name(ngram) for ngram in frequencies], keys, probability)

    def totals(self, codes: np.ndarray, starts: np.ndarray, *values: np.ndarray) -> list[np.ndarray]:
        """For each of `values`, its sum and its count over the trials that end each n-gram. NaN is left out."""
        keys = ngram_keys(codes, starts, self.length, self.symbols)
        place = np.searchsorted(self.keys[:-1], keys)
        legal = self.keys[place] == keys
        totals = []
        for value in values:
            known = legal & ~np.isnan(value)
            totals += [np.bincount(place[known], weights, len(self.keys)) for weights in (value[known], None)]
        return totals

    def occurrences(self, codes: np.ndarray, starts: np.ndarray) -> list[np.ndarray]:
        """How often each n-gram occurs; how often its prefix does with a successor, and how often at all."""
        keys = np.sort(ngram_keys(codes, starts, self.length, self.symbols))
        prefixes = np.sort(ngram_keys(codes, starts, self.length - 1, self.symbols))
        own = self.keys // self.symbols
        return [_count(keys, self.keys), _count(keys // self.symbols, own), _count(prefixes, own)]


def _count(ordered: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return np.searchsorted(ordered, wanted, "right") - np.searchsorted(ordered, wanted, "left")
