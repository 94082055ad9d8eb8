"""From a long table of trials to one value for each subject and cell."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing, suggestion
from seqknow.sorting import natural
from seqknow.symbols import cell_name
from seqknow.trials.levels import cell_codes
from seqknow.trials.schema import require_columns

MAX_CELLS = 2000  # the product of all the factors' numbers of levels


class DroppedSubjectsWarning(UserWarning):
    """Subjects were left out of an analysis because they have no value in some cell."""


@dataclass(frozen=True, eq=False)
class Factors:
    """Crossed factors. Their cells are numbered with the last factor changing fastest."""

    levels: dict[str, pd.Index]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.levels.values()))

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def labels(self, cells: np.ndarray) -> dict[str, pd.Index]:
        """Each factor's level in each of these cells."""
        codes = np.unravel_index(cells, self.shape) if self.levels else ()
        return {name: levels.take(code) for (name, levels), code in zip(self.levels.items(), codes, strict=True)}

    def describe_absent(self, cells: np.ndarray) -> str:
        """The cells that are not among these, for a message; empty if there are none."""
        absent = np.flatnonzero(np.bincount(cells, minlength=self.size) == 0)
        if not len(absent):
            return ""
        labels = self.labels(absent)
        rows = zip(*labels.values(), strict=True)
        return listing((f"({cell_name(dict(zip(labels, row, strict=True)))})" for row in rows), 4)


@dataclass(frozen=True, eq=False)
class CellTable:
    """The subjects who have a value in every within cell that occurs."""

    values: np.ndarray  # subjects x cells
    subjects: pd.Index
    groups: np.ndarray  # each row's between cell
    cells: np.ndarray  # each column's within cell
    between: Factors
    within: Factors
    dropped: list[Any]


def tabulate(
    frame: pd.DataFrame, dv: str, subject: str, within: Sequence[str], between: Sequence[str], aggregate: str
) -> CellTable:
    """Each subject's mean or median in each cell. A row without a value or a within level counts as absent."""
    within, between = as_names(within), as_names(between)
    check_table(frame, [dv, subject, *between, *within])
    if aggregate not in ("mean", "median"):
        raise InputError(f"Unknown aggregate {aggregate!r}. {suggestion(aggregate, ['mean', 'median'])}")
    values = real_numbers(frame[dv])
    used = ~np.isnan(values)
    people, subjects = pd.factorize(frame[subject])
    if (nameless := used & (people < 0)).any():
        raise InputError(f"Column {subject!r} names no subject in row {listing(frame.index[nameless][:100], 5)}.")
    coded = {name: pd.factorize(frame[name]) for name in (*between, *within)}
    for name in within:
        used &= coded[name][0] >= 0
    if not used.any():
        raise InputError(f"No row has a value in {' and in '.join(map(repr, [dv, *within]))}.")
    values, people = values[used], people[used]
    coded = {name: _in_order(codes[used], levels, name) for name, (codes, levels) in coded.items()}
    if (size := math.prod(len(levels) for _, levels in coded.values())) > MAX_CELLS:
        shape = " x ".join(f"{len(levels)} ({name})" for name, (_, levels) in coded.items())
        raise InputError(f"The design has {size:,} cells, {shape}, and the limit is {MAX_CELLS:,}.")

    groups, complete = np.zeros(len(subjects), np.intp), np.ones(len(subjects), bool)
    for name in between:
        level = _level_of_each(people, coded[name][0], subjects, name)
        groups = groups * len(coded[name][1]) + level
        complete &= level >= 0
    cell = np.zeros(len(values), np.intp)
    for name in within:
        cell = cell * len(coded[name][1]) + coded[name][0]
    occurs = np.bincount(cell) > 0
    width = int(occurs.sum())

    # Setting aside those with fewer rows than cells keeps the table no larger than the input.
    complete &= np.bincount(people, minlength=len(subjects)) >= width
    kept = complete[people]
    places = (_ranks(complete)[people] * width + _ranks(occurs)[cell])[kept]
    table = aggregated(values[kept], places, int(complete.sum()) * width, aggregate).reshape(-1, width)
    full = ~np.isnan(table).any(axis=1)
    complete[complete] = full
    dropped = [] if complete.all() else subjects[~complete].tolist()
    if not complete.any():
        raise InputError(
            f"No subject has a value of {dv!r} in every cell of {' x '.join(map(repr, coded))}. "
            "Is a between-subject factor listed as within?"
        )
    if dropped:
        message = f"Left out of the analysis of {dv!r} for an empty cell: {subject} {listing(dropped, 50)}."
        warnings.warn(message, DroppedSubjectsWarning, stacklevel=3)
    outer, inner = (Factors({name: coded[name][1] for name in names}) for names in (between, within))
    return CellTable(table[full], subjects[complete], groups[complete], np.flatnonzero(occurs), outer, inner, dropped)


def cell_values(trials: pd.DataFrame, dv: str, aggregate: str = "mean") -> tuple[pd.DataFrame, np.ndarray]:
    """A row for each combination of the other columns, with its mean or median of `dv`; and how many trials each has.

    They are in the order of their levels. A missing level counts as a level, and a missing value is passed over.
    """
    factors = [name for name in trials.columns.tolist() if name != dv]
    places, size = cell_codes(trials, factors)
    rows = one_row_each(places, size, np.arange(len(places)))
    values = real_numbers(trials[dv])
    known = ~np.isnan(values)
    averages = aggregated(values[known], places[known], size, aggregate)
    levels = {name: trials[name].array.take(rows) for name in factors}
    cells = pd.DataFrame(levels | {dv: averages[places[rows]]}, copy=False)
    return cells, np.bincount(places)[places[rows]]


def one_row_each(codes: np.ndarray, size: int, rows: np.ndarray) -> np.ndarray:
    """One of the `rows` for each of their `codes`, which are below `size`, in the order of the codes."""
    chosen = np.full(size, -1)
    chosen[codes] = rows
    return chosen[chosen >= 0]


def as_names(names: str | Sequence[str] | None) -> tuple[str, ...]:
    return () if names is None else (names,) if isinstance(names, str) else tuple(names)


def labelled(labels: dict[str, pd.Index], results: dict[str, Any]) -> pd.DataFrame:
    """Factors' levels beside columns of results, neither overwriting the other."""
    if clash := labels.keys() & results.keys():
        raise InputError(f"Rename the factor {listing(map(repr, sorted(clash)))}: a column of results has that name.")
    return pd.DataFrame(labels | results)


def check_table(frame: pd.DataFrame, names: list[str]) -> None:
    """Refuse anything but a data frame that has each of these columns once."""
    if not isinstance(frame, pd.DataFrame):
        if hasattr(frame, "to_pandas"):  # as the tables of polars and Arrow have
            library = type(frame).__module__.partition(".")[0]
            raise InputError(f"The data must be a pandas DataFrame, not a table of {library}. Call .to_pandas() on it.")
        raise InputError(
            f"The data must be a pandas DataFrame, not {type(frame).__name__}. Read a file with read_trials."
        )
    require_columns(frame, names)
    columns = frame.columns.tolist()
    for name in names:
        if columns.count(name) > 1:
            raise InputError(f"The table has more than one column named {name!r}.")
        if names.count(name) > 1:
            raise InputError(f"Column {name!r} is given twice: it can be the measure, the subject or one factor.")


def is_numeric(column: pd.Series) -> bool:
    """Whether a column holds numbers, and not truth values, text or categories."""
    return pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column)


def real_numbers(column: pd.Series) -> np.ndarray:
    if column.dtype.kind in "mMc":
        raise InputError(f"Column {column.name!r} must hold real numbers, not {column.dtype}.")
    try:
        values = column.to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"Column {column.name!r} must hold numbers: {error}.") from None
    if (infinite := np.isinf(values)).any():
        raise InputError(f"Column {column.name!r} is infinite in row {listing(column.index[infinite][:100], 5)}.")
    return values


def ordered_codes(column: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Each row's place among the levels that occur, or -1, and those levels in category order or else natural order."""
    codes, levels = pd.factorize(column)
    return _in_order(codes, levels, str(column.name))


def _in_order(codes: np.ndarray, levels: pd.Index, name: str) -> tuple[np.ndarray, pd.Index]:
    """Recode to the levels that occur, in category order or else natural order. Missing stays -1."""
    occurring = np.flatnonzero(np.bincount(codes + 1, minlength=len(levels) + 1)[1:])
    if len(occurring) > MAX_CELLS:
        raise InputError(f"Factor {name!r} has {len(occurring):,} levels, and the limit is {MAX_CELLS:,} cells.")
    found = levels.take(occurring)
    keys = found.codes if isinstance(found, pd.CategoricalIndex) else [natural(level) for level in found.tolist()]
    order = np.array(sorted(range(len(found)), key=keys.__getitem__), np.intp)
    recoded = np.full(len(levels) + 1, -1)
    recoded[occurring[order]] = np.arange(len(order))
    return recoded[codes], found.take(order)


def _level_of_each(people: np.ndarray, codes: np.ndarray, subjects: pd.Index, name: str) -> np.ndarray:
    """Each subject's one level of a between factor."""
    levels = np.full(len(subjects), -1)
    levels[people] = codes
    differs = levels[people] != codes
    if differs.any():
        raise InputError(
            f"Between-subject factor {name!r} is not the same in all the rows of subject "
            f"{listing(subjects[np.unique(people[differs])])}. If groups reuse ids, give each person their own id; "
            f"if {name!r} varies within a person, list it as within."
        )
    return levels


def _ranks(chosen: np.ndarray) -> np.ndarray:
    return np.cumsum(chosen) - 1


def aggregated(values: np.ndarray, places: np.ndarray, size: int, aggregate: str) -> np.ndarray:
    """The mean or median of the values at each place, and NaN where there are none."""
    counts = np.bincount(places, minlength=size)
    result = np.full(size, np.nan)
    if aggregate == "median":
        result[counts > 0] = pd.Series(values).groupby(places).median()
        return result
    # Summing departures from one of the cell's own values loses no digits to a large mean.
    result[places] = values
    return result + np.bincount(places, values - result[places], size) / np.maximum(counts, 1)
