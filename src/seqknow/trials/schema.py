"""The long trial table, in which everything meets.

A row is a trial, and a person's rows stand together in the order in which they happened.

    subject, session, block, trial   who and when; only `subject` is required
    task, run                        `rt` or `generation`, and the unbroken stretch of one task
    stimulus, response               grammar symbols; on a generation trial, `stimulus` was scheduled and not shown
    correct, rt                      given or derived; milliseconds
    excluded                         the exclusion rule that removed the trial; missing where it is kept
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from seqknow.errors import InputError, suggestion

BLOCK_COLUMNS = ("subject", "session", "block")
RUN_COLUMNS = (*BLOCK_COLUMNS, "task", "run")


def no_such_column(name: object, columns: Iterable[object], owner: object = None) -> str:
    """Two sentences: that the column is not there, or not in `owner`, such as a file; and which one may be meant."""
    opening = "There is" if owner is None else f"{owner} has"
    return f"{opening} no column {name!r}. {suggestion(name, columns)}"


def require_columns(frame: pd.DataFrame, names: Iterable[object]) -> None:
    """Stops at the first of `names` that `frame` lacks."""
    for name in names:
        if name not in frame.columns:
            raise InputError(no_such_column(name, frame.columns))


def changes(trials: pd.DataFrame, columns: Sequence[str]) -> np.ndarray:
    """Whether each row differs from the one before it in any of those `columns` that the table has."""
    changed = np.zeros(len(trials), bool)
    changed[:1] = True
    for name in columns:
        if name in trials:
            codes = _comparable(trials[name])
            changed[1:] |= codes[1:] != codes[:-1]
    return changed


def _comparable(column: pd.Series) -> np.ndarray:
    """Whole numbers that are equal where the column's values are, or where both are missing."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.array.codes
    if isinstance(column.dtype, np.dtype) and column.dtype.kind == "i":
        return column.to_numpy()
    return pd.factorize(column)[0]


def run_starts(trials: pd.DataFrame) -> np.ndarray:
    """Whether each row begins a run. No sequence, lag or n-gram reaches back past such a row."""
    return changes(trials, RUN_COLUMNS)


def positions(starts: np.ndarray) -> np.ndarray:
    """How many rows each row lies after the latest start."""
    rows = np.arange(len(starts))
    return rows - np.maximum.accumulate(np.where(starts, rows, 0))


def follows_a_gap(rows: np.ndarray) -> np.ndarray:
    """Whether the row before each of these, in the trial table, is not among them."""
    follows = np.ones(len(rows), bool)
    follows[1:] = np.diff(rows) > 1
    return follows


def is_generation(trials: pd.DataFrame) -> np.ndarray:
    return np.asarray(trials["task"].array == "generation") if "task" in trials else np.zeros(len(trials), bool)
