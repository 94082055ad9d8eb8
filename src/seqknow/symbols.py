"""Symbols as people write them, and as the integer codes that the kernels read."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing

MISSING = -1
MAX_SYMBOLS = 256


def label(symbol: object) -> str:
    """A symbol's text. 1, 1.0 and '1' are one symbol, since files and configs spell it all three ways."""
    if isinstance(symbol, float | np.floating) and symbol.is_integer():
        return str(int(symbol))
    return str(symbol)


def ngram_name(ngram: Iterable[Any]) -> str:
    """Symbols in a row as one piece of text: 'ABC', or '1 12 3' if any has more than one character."""
    labels = [label(symbol) for symbol in ngram]
    separator = "" if all(len(text) == 1 for text in labels) else " "
    return separator.join(labels)


def alphabet(symbols: Iterable[Any]) -> tuple[Any, ...]:
    """The distinct symbols that are not missing, in natural order (2 before 10)."""
    distinct = {label(symbol): symbol for symbol in dict.fromkeys(symbols) if not pd.isna(symbol)}
    if len(distinct) > MAX_SYMBOLS:
        raise InputError(f"There are {len(distinct)} distinct symbols, and the limit is {MAX_SYMBOLS}.")
    numbers = sorted((text for text in distinct if text.isdecimal()), key=lambda text: (int(text), text))
    others = sorted(text for text in distinct if not text.isdecimal())
    return tuple(distinct[text] for text in numbers + others)


def encode(sequence: Iterable[Any], symbols: Sequence[Hashable]) -> np.ndarray:
    """Each symbol's place in `symbols`, and MISSING for None or NaN. A string is a sequence of characters.

    Args:
        sequence: A string, a list or an array.
        symbols: The alphabet, such as `grammar.symbols`.

    Example:
        >>> encode(["B", None, "A"], ("A", "B")).tolist()
        [1, -1, 0]
    """
    values = sequence if isinstance(sequence, np.ndarray | pd.Series) else np.fromiter(sequence, object)
    codes, found = pd.factorize(values)
    places = {label(symbol): place for place, symbol in enumerate(symbols)}
    unknown = [label(symbol) for symbol in found if label(symbol) not in places]
    if unknown:
        raise InputError(f"Unknown symbol {listing(map(repr, unknown))}: the symbols are {listing(places, 30)}.")
    found_at = [places[label(symbol)] for symbol in found]
    return np.array([*found_at, MISSING], np.int16)[codes]  # pandas codes a missing value as -1, which is the last
