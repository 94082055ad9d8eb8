"""Counting and averaging over a grammar's legal n-grams."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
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
    keys = np.zeros(len(codes), np.int64)
    for lag in reversed(range(length)):
        keys *= symbols
        keys += np.roll(codes, lag)
    keys[~whole] = -1
    return keys


@dataclass(frozen=True)
class Ngrams:
    """The legal n-grams of one length, in alphabetical order."""

    length: int
    symbols: int
    names: list[str]
    keys: np.ndarray
    probability: np.ndarray  # of the last symbol given the others, in the grammar

    @classmethod
    @lru_cache  # every replication asks for the same few
    def of(cls, grammar: Grammar, length: int) -> Self:
        grammar.check_ngrams(length, MAX_NGRAMS)
        frequencies = grammar.ngrams(length)
        prefixes = grammar.ngrams(length - 1)
        codes = encode(list(chain.from_iterable(frequencies)), grammar.symbols).reshape(-1, length)
        place_values = len(grammar.symbols) ** np.arange(length)[::-1]
        probability = np.array([frequency / prefixes[ngram[:-1]] for ngram, frequency in frequencies.items()])
        names = [ngram_name(ngram) for ngram in frequencies]
        return cls(length, len(grammar.symbols), names, codes @ place_values, probability)

    def totals(
        self, codes: np.ndarray, starts: np.ndarray, values: dict[str, np.ndarray], used: np.ndarray | bool = True
    ) -> dict[str, np.ndarray]:
        """`<name>_sum` and `<name>_count` for each of `values`, over the `used` trials that end each n-gram.

        A value that is NaN does not count.
        """
        keys = ngram_keys(codes, starts, self.length, self.symbols)
        places = np.searchsorted(self.keys[:-1], keys)
        elsewhere = len(self.keys)  # a last place, for the trials that do not count
        is_counted = (self.keys[places] == keys) & used
        places[~is_counted] = elsewhere
        totals = {}
        for name, value in values.items():
            counted_at = np.where(np.isnan(value), elsewhere, places)
            totals[f"{name}_sum"] = np.bincount(counted_at, value, elsewhere + 1)[:elsewhere]
            totals[f"{name}_count"] = np.bincount(counted_at, minlength=elsewhere + 1)[:elsewhere]
        return totals

    def occurrences(self, codes: np.ndarray, starts: np.ndarray) -> dict[str, np.ndarray]:
        """How often each n-gram occurs; how often its prefix does with a successor, and how often at all."""
        ngrams = np.sort(ngram_keys(codes, starts, self.length, self.symbols))
        shorter = np.sort(ngram_keys(codes, starts, self.length - 1, self.symbols))
        prefixes = self.keys // self.symbols
        return {
            "generated": _count(ngrams, self.keys),
            "prefix_continued": _count(ngrams // self.symbols, prefixes),
            "prefix_generated": _count(shorter, prefixes),
        }


def _count(ordered: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return np.searchsorted(ordered, wanted, "right") - np.searchsorted(ordered, wanted, "left")
