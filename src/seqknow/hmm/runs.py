"""Sequences as users give them, turned into unbroken runs of codes."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from seqknow.errors import InputError
from seqknow.symbols import MISSING, alphabet, encode, listed_symbols, read_strings

MAX_OBSERVATIONS = 10_000_000


@dataclass(frozen=True, eq=False)
class Runs:
    """Runs laid end to end, with no missing symbol. A cue is the first symbol of its run, and is never scored."""

    symbols: tuple[Hashable, ...]
    codes: np.ndarray
    starts: np.ndarray  # marks each run's first symbol
    cued: np.ndarray  # marks the cues

    @property
    def observations(self) -> int:
        return int((~self.cued).sum())

    def at(self, places: np.ndarray) -> "Runs":
        """The runs at some `places`, which hold whole runs."""
        return Runs(self.symbols, self.codes[places], self.starts[places], self.cued[places])


def read_runs(sequences: Any, symbols: Iterable[Hashable] | None = None, cues: Iterable[Any] | None = None) -> Runs:
    """Encode sequences, splitting them at missing symbols. Without `symbols`, the alphabet is what occurs."""
    if isinstance(sequences, Runs) and symbols is None and cues is None:
        return sequences
    if symbols is not None:
        symbols = tuple(_listed(listed_symbols(symbols), "symbols"))
    values, lengths = _joined(sequences, symbols)
    given = [] if cues is None else _listed(listed_symbols(cues), "cues")
    if cues is not None and len(given) != len(lengths):
        raise InputError(f"There are {len(given)} cues for {len(lengths)} sequences. Give None where there is no cue.")
    try:
        known = alphabet([*pd.unique(values), *given]) if symbols is None else symbols
        if len(alphabet(known)) < len(known):
            raise InputError("symbols must list each symbol once, and none that is missing.")
        codes, cue_codes = encode(values, known), MISSING if cues is None else encode(given, known)
    except TypeError:
        raise InputError("A symbol must be a number or a piece of text, not a list.") from None
    return coded_runs(known, codes, np.cumsum(lengths) - lengths, cue_codes)


def coded_runs(symbols: tuple[Hashable, ...], codes: np.ndarray, firsts: np.ndarray, cues: np.ndarray | int) -> Runs:
    """Runs from sequences of `codes`, which begin at the places `firsts`. A code or a cue may be MISSING."""
    # Each sequence gets a place before it, for its cue or else a gap. A cue counts only if a symbol follows it.
    cued = np.insert(np.zeros(len(codes), bool), firsts, True)
    codes = np.insert(codes, firsts, cues)
    scored = (codes != MISSING) & ~cued
    if not scored.any():
        raise InputError("The sequences hold no symbols.")
    kept = (codes != MISSING) & (scored | np.append(scored[1:], False))
    starts = cued | np.append(True, ~kept[:-1])
    return Runs(symbols, codes[kept], starts[kept], cued[kept])


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    """An argument that must be a whole number within bounds."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= (most or int(value)):
        bounds = f"from {least} to {most:,}" if most else f"of at least {least}"
        raise InputError(f"{name} must be a whole number {bounds} (given: {value!r}).")
    return int(value)


def _listed(items: Any, name: str) -> list[Any]:
    if not isinstance(items, Iterable) or isinstance(items, Mapping | Set):
        raise InputError(f"{name} must be a list (given: {type(items).__name__}).")
    return list(items)


def _joined(sequences: Any, symbols: tuple[Hashable, ...] | None) -> tuple[np.ndarray, np.ndarray]:
    """All the symbols in one array, and the length of each sequence."""
    if isinstance(sequences, pd.DataFrame):
        raise InputError("sequences must be a list of sequences, not a data frame. Group its rows into runs first.")
    rows = [sequences] if isinstance(sequences, str) else _listed(sequences, "sequences")
    for kind in set(map(type, rows)):
        if not issubclass(kind, Sequence | np.ndarray | pd.Series | pd.api.extensions.ExtensionArray):
            place = list(map(type, rows)).index(kind)
            raise InputError(
                f"sequences[{place}] is {rows[place]!r}, not a string or a list of symbols. Give one sequence as [it]."
            )
    rows = read_strings(rows, symbols)
    lengths = np.fromiter(map(len, rows), np.int64, len(rows))
    if lengths.sum() > MAX_OBSERVATIONS:
        raise InputError(f"There are {lengths.sum():,} symbols, and the limit is {MAX_OBSERVATIONS:,}.")
    plain = (row.tolist() if isinstance(row, np.ndarray) else row for row in rows)
    return np.fromiter(chain.from_iterable(plain), object, lengths.sum()), lengths
