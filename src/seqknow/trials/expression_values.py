"""The three kinds of value in an expression, and how one is read as another.

Each holds an array with an element a trial, or of no dimensions for a constant.
"""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seqknow.errors import InputError
from seqknow.sorting import NUMBER
from seqknow.symbols import MISSING, label
from seqknow.trials.levels import level_codes

# In this order, `and` is the minimum, `or` is the maximum and `not` is the reflection, as in R and SQL.
FALSE = np.int8(0)
UNKNOWN = np.int8(1)
TRUE = np.int8(2)


@dataclass(frozen=True)
class Numbers:
    data: np.ndarray  # NaN is missing. A column of whole numbers is not copied into floats


@dataclass(frozen=True)
class Truths:
    data: np.ndarray  # FALSE, UNKNOWN or TRUE


@dataclass(frozen=True)
class Labels:
    data: np.ndarray  # places in `levels`, or MISSING
    levels: tuple[str, ...]


Value = Numbers | Truths | Labels


def of_constant(constant: object) -> Value:
    if isinstance(constant, bool):
        return Truths(np.array(TRUE if constant else FALSE))
    return Labels(np.array(0), (constant,)) if isinstance(constant, str) else Numbers(np.array(constant, float))


def of_column(column: pd.Series) -> Value:
    if column.dtype.kind == "b":
        return truths(column.to_numpy(bool, na_value=False), pd.isna(column.array))
    if isinstance(column.dtype, np.dtype) and column.dtype.kind == "i":
        return Numbers(column.to_numpy())
    if pd.api.types.is_numeric_dtype(column.dtype):
        return Numbers(column.to_numpy(float, na_value=np.nan))
    codes, levels = level_codes(column)
    if levels.inferred_type == "boolean":
        return Truths(np.array([*(TRUE if level else FALSE for level in levels), UNKNOWN])[codes])
    return Labels(codes, tuple(map(label, levels.tolist())))


def truths(holds: np.ndarray, *missing: np.ndarray) -> Truths:
    """`holds`, except where any of `missing` marks an operand as missing."""
    data = np.array(holds, np.int8)
    data *= TRUE  # many times as fast as np.where
    for is_unknown in missing:
        data[is_unknown] = UNKNOWN
    return Truths(data)


def is_missing(value: Value) -> np.ndarray:
    if isinstance(value, Numbers):
        return np.isnan(value.data)
    return value.data == (UNKNOWN if isinstance(value, Truths) else MISSING)


def _number(text: str) -> float:
    return float(text) if NUMBER.fullmatch(text) else {"true": 1.0, "false": 0.0}.get(text.casefold(), np.nan)


def as_numbers(value: Value) -> np.ndarray:
    """A word among numbered labels, such as a block called 'practice', is missing. Other text is refused."""
    if isinstance(value, Numbers):
        return value.data
    if isinstance(value, Truths):
        return np.array([0, np.nan, 1]).take(value.data)
    numbers = np.array([*map(_number, value.levels), np.nan])
    words = np.flatnonzero(np.isnan(numbers[:-1]))
    for place in words:
        text = value.levels[place]
        if (len(words) == len(value.levels) or re.search(r"\d", text)) and (value.data == place).any():
            raise InputError(f"{text!r} is text, where a number is needed.")
    return numbers.take(value.data)


def as_truths(value: Value) -> np.ndarray:
    if isinstance(value, Truths):
        return value.data
    numbers = as_numbers(value)
    if not (is_missing(value) | (numbers == 0) | (numbers == 1)).all():
        raise InputError("A condition must be true or false (or 1 or 0). Compare the value with something.")
    return truths(numbers == 1, np.isnan(numbers)).data


def as_labels(value: Value) -> Labels:
    if isinstance(value, Labels):
        return value
    if isinstance(value, Truths):
        return Labels(np.array([0, MISSING, 1]).take(value.data), ("False", "True"))
    codes, levels = pd.factorize(np.ravel(value.data))
    return Labels(codes.reshape(np.shape(value.data)), tuple(map(label, levels)))


def aligned(first: Value, second: Value) -> tuple[Labels, Labels]:
    """Both as labels with the same levels."""
    one = as_labels(first)
    other = as_labels(second)
    if one.levels == other.levels:
        return one, other
    places = {level: place for place, level in enumerate(dict.fromkeys(one.levels + other.levels))}
    codes = np.array([*(places[level] for level in other.levels), MISSING], np.int32).take(other.data)
    return Labels(one.data, tuple(places)), Labels(codes, tuple(places))


def equal(first: Value, second: Value) -> Truths:
    """Numbers are compared as numbers, and anything else by label, so that 1 equals '1'."""
    if np.ndim(first.data) < np.ndim(second.data):
        first, second = second, first
    missing = [is_missing(first), is_missing(second)]
    if isinstance(second, Labels) and not isinstance(first, Labels) and np.ndim(second.data) == 0:
        return truths(as_numbers(first) == _number(second.levels[second.data]), *missing)
    if not isinstance(first, Labels) and not isinstance(second, Labels):
        return truths(as_numbers(first) == as_numbers(second), *missing)
    _refuse_near_miss(as_labels(first), as_labels(second))
    one, other = aligned(first, second)
    return truths(one.data == other.data, *missing)


def _refuse_near_miss(first: Labels, second: Labels) -> None:
    """'random' for 'Random', or 7 for '07', would match nothing and nobody would notice."""
    absent = set(second.levels).difference(first.levels)
    if not absent:
        return
    wanted = {_loosely(text): text for text in sorted(absent)}
    for level in first.levels:
        text = wanted.get(_loosely(level))
        if text is not None and level not in second.levels:
            raise InputError(f"No value is {text!r}, but some are {level!r}. Write it as the data do, in quotes.")


def _loosely(text: str) -> str | float:
    number = _number(text)
    return text.strip().casefold() if np.isnan(number) else number


def choose(condition: np.ndarray, first: Value, second: Value) -> Value:
    """`first` where the condition is TRUE, `second` where it is FALSE, and missing elsewhere."""

    def pick(yes: np.ndarray, no: np.ndarray, missing: float | np.int8) -> np.ndarray:
        return np.where(condition == TRUE, yes, np.where(condition == FALSE, no, missing))

    if isinstance(first, Labels) or isinstance(second, Labels):
        one, other = aligned(first, second)
        return Labels(pick(one.data, other.data, MISSING), one.levels)
    if isinstance(first, Truths) and isinstance(second, Truths):
        return Truths(pick(first.data, second.data, UNKNOWN))
    return Numbers(pick(as_numbers(first), as_numbers(second), np.nan))
