"""Symbols as people write them, and as the integer codes that the kernels read."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing

MISSING = -1
MAX_SYMBOLS = 256
_SEPARATORS = " \t\r\n,;"
_LONGEST_WORD = 12


def label(symbol: object) -> str:
    """A symbol's text. 1, 1.0 and '1' are one symbol, since files and configs spell it all three ways."""
    if isinstance(symbol, float | np.floating) and symbol.is_integer():
        return str(int(symbol))
    return str(symbol)


def cell_name(levels: Mapping[Any, object]) -> str:
    """A level of each of some columns, for a message. A report replaces what is in quotes with its labels."""
    return " with ".join(f"{column!r} = {label(level)!r}" for column, level in levels.items())


def ngram_name(ngram: Iterable[Any]) -> str:
    """Symbols in a row as one piece of text: 'ABC', or '1 12 3' if any has more than one character."""
    labels = [label(symbol) for symbol in ngram]
    separator = "" if all(len(text) == 1 for text in labels) else " "
    return separator.join(labels)


def listed_symbols(symbols: Any) -> Any:
    """An alphabet as it was given, unless it is a string with spaces or commas between the symbols."""
    return read_strings([symbols], None)[0] if isinstance(symbols, str) else symbols


def alphabet(symbols: Iterable[Any]) -> tuple[Any, ...]:
    """The distinct symbols that are not missing: whole numbers by value (2 before 10), then the rest as plain text.

    This is not `sorting.natural`, and must not change. Stored lists and `material.assignment` columns give a key for
    each symbol in this order, so under another they would be misread in silence.
    """
    distinct = {label(symbol): symbol for symbol in dict.fromkeys(symbols) if not pd.isna(symbol)}
    if len(distinct) > MAX_SYMBOLS:
        raise InputError(f"There are {len(distinct)} distinct symbols, and the limit is {MAX_SYMBOLS}.")
    numbers = sorted((text for text in distinct if text.isdecimal()), key=lambda text: (int(text), text))
    others = sorted(text for text in distinct if not text.isdecimal())
    return tuple(distinct[text] for text in numbers + others)


def read_strings(sequences: Sequence[Any], symbols: Sequence[Hashable] | None) -> list[Any]:
    """The sequences, with each string among them made ready to be read item by item.

    A string is a row of characters, as 'ADB' is. If any has spaces, commas or semicolons within it, as '1 2 10' has,
    then they divide the symbols in all. Strings that may be words are refused. `symbols` is the alphabet, if known.
    """
    known = {label(symbol) for symbol in symbols or ()}
    separators = "".join(character for character in _SEPARATORS if character not in known)
    strings = {sequence.strip(separators) for sequence in sequences if isinstance(sequence, str)}
    if not strings:
        return list(sequences)
    characters = set("".join(strings))
    if characters.intersection(separators):
        symbol = re.compile(f"[^{separators}]+")
        return [symbol.findall(sequence) if isinstance(sequence, str) else sequence for sequence in sequences]

    if symbols is None:
        _refuse_likely_words([sequence for sequence in sequences if isinstance(sequence, str)])
    else:
        _refuse_long_symbols(strings, known)
    return [sequence.strip(separators) if isinstance(sequence, str) else sequence for sequence in sequences]


def _refuse_long_symbols(strings: set[str], known: set[str]) -> None:
    text = "\n".join(strings)
    for symbol in sorted(known):
        if len(symbol) > 1 and symbol in text:
            raise InputError(
                f"{symbol!r} is one symbol, but a string would be read character by character. Give each sequence as "
                f"a list of symbols, as in [[{symbol!r}, ...]], or put spaces between its symbols."
            )


def _refuse_likely_words(strings: list[str]) -> None:
    """Sequences share their characters. Words mostly do not, and they are short, and recur or are in lower case."""
    distinct = list(dict.fromkeys(strings))
    if len(distinct) < 2 or not 1 < max(map(len, distinct)) <= _LONGEST_WORD:
        return
    strings_with = Counter(character for string in distinct for character in set(string))
    unshared = [character for character, count in strings_with.items() if count == 1]
    recur = len(distinct) < len(strings)
    lower_case = any(character.islower() for character in strings_with)
    if len(unshared) > len(strings_with) / 2 and (recur or lower_case):
        raise InputError(
            f"{listing(map(repr, distinct), 3)} may be the symbols of one sequence, or sequences of single characters. "
            "For the first, put the list in a list of its own: [it]. For the second, name the characters in `symbols`."
        )


def encode(sequence: Iterable[Any], symbols: Sequence[Hashable]) -> np.ndarray:
    """Each symbol's place in `symbols`, and MISSING for None or NaN. A string is read by `read_strings`.

    Args:
        sequence: A string, a list or an array.
        symbols: The alphabet, such as `grammar.symbols`.

    Example:
        >>> encode(["B", None, "A"], ("A", "B")).tolist()
        [1, -1, 0]
    """
    if isinstance(sequence, str):
        [sequence] = read_strings([sequence], symbols)
    values = sequence if isinstance(sequence, np.ndarray | pd.Series) else np.fromiter(sequence, object)
    codes, found = pd.factorize(values)
    places = {label(symbol): place for place, symbol in enumerate(symbols)}
    unknown = [label(symbol) for symbol in found if label(symbol) not in places]
    if unknown:
        raise InputError(f"Unknown symbol {listing(map(repr, unknown))}: the symbols are {listing(places, 30)}.")
    found_at = [places[label(symbol)] for symbol in found]
    return np.array([*found_at, MISSING], np.int16)[codes]  # pandas codes a missing value as -1, which is the last
