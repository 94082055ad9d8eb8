"""A lab's files as the trial table."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from seqknow.errors import InputError, listing
from seqknow.settings import validated
from seqknow.trials import cells
from seqknow.trials.account import file_account, subject_files
from seqknow.trials.download import fetch
from seqknow.trials.mapping import Mapped, participant_table, trial_table
from seqknow.trials.order import numbered_runs
from seqknow.trials.settings import OUR_NAMES, DataSettings


@dataclass(frozen=True)
class Reading:
    """The trials, and the account of where they came from.

    `files` has a row for each file of each table. Its columns are `table` (trials, generation or participants), `file`
    (from the config's folder), `format`, `encoding`, `sheet`, `rows_read` (all but the header), `rows_used`, and a
    count of the other rows for each of `account.CAUSES`. `subject_files` has `subject`, `table`, `file` and `rows`.
    """

    trials: pd.DataFrame
    files: pd.DataFrame
    subject_files: pd.DataFrame


def read_trials(
    files: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    columns: Mapping[str, Any] | None = None,
    rt_unit: str = "ms",
    **settings: Any,
) -> pd.DataFrame:
    """Read a lab's files into one long table, with a row for each trial.

    Parameters
    ----------
    files
        A path or a pattern such as "data/*.csv", or several. Text, JSON, workbooks, Parquet, R and SPSS are read.
    columns
        Our names, each with the files' name for it, as in {"subject": "id"}. Only `subject` is required, and a column
        that already has our name needs no entry.
    rt_unit
        The unit of the files' RTs, such as "ms" or "s".
    **settings
        Any other key of a config's `data:` section, such as `where` or `keys`. docs/data.md lists them.

    Returns
    -------
    Each person's trials in the order in which they happened. The columns are `subject`, `trial`, `task` ("rt" or
    "generation") and `run` (the person's unbroken stretches, from 1); those of `group`, `session`, `block`,
    `stimulus`, `response`, `correct` and `rt` (in ms) that the files give or imply; and then all unmapped columns.

    Raises
    ------
    InputError
        If a file cannot be read, or can be read in two ways. The message names the place and the setting that decides.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = Path(folder, "trials.csv")
    ...     _ = path.write_text("id,stimulus,key,time\\n7,A,f,0.412\\n7,B,f,0.38\\n")
    ...     columns = {"subject": "id", "response": "key", "rt": "time"}
    ...     trials = read_trials(path, columns, rt_unit="s", keys={"f": "A", "j": "B"})
    >>> trials
      subject  trial task  run stimulus response  correct     rt
    0       7      1   rt    1        A        A     True  412.0
    1       7      2   rt    1        B        A    False  380.0
    """
    given = [files] if isinstance(files, str | os.PathLike) else files
    if hasattr(given, "columns"):
        raise InputError(
            "read_trials takes the names of files. Save the data frame first, as with `to_parquet`. For a polars "
            "frame, call `.to_pandas()` before that."
        )
    section = {"files": [os.fspath(file) for file in given], "columns": columns or {}, "rt_unit": rt_unit}
    return read_data(validated(DataSettings, section | settings))


def read_data(settings: DataSettings, folder: Path | str = ".") -> pd.DataFrame:
    """The trials of a whole `data:` section, whose paths start from `folder`."""
    return _trials(_tables(settings, Path(folder)))


def read_with_account(settings: DataSettings, folder: Path | str = ".") -> Reading:
    """The same trials, with an account of every file and row."""
    folder = Path(folder)
    tables = _tables(settings, folder)
    trials = _trials(tables)
    subjects = trials["subject"].cat.categories
    labels = subjects.astype(str)
    files = []
    people = []
    for kind, table in tables.items():
        has_trials = table.frame["subject"].isin(labels).to_numpy()
        source = table.source.without(no_trials=~has_trials)
        files.append(file_account(kind, source, folder))
        people.append(subject_files(kind, source, table.frame["subject"].array[has_trials], folder))
    by_subject = pd.concat(people, ignore_index=True)
    by_subject["subject"] = pd.Categorical.from_codes(labels.get_indexer(by_subject["subject"]), subjects)
    by_subject = by_subject.sort_values("subject", kind="stable", ignore_index=True)
    return Reading(trials, pd.concat(files, ignore_index=True), by_subject)


def _tables(settings: DataSettings, folder: Path) -> dict[str, Mapped]:
    if settings.download:
        fetch(settings.download, folder)
    tables = {"trials": trial_table(settings, folder, settings.task, settings.tasks)}
    if settings.generation:
        tables["generation"] = trial_table(settings.generation, folder, "generation", {})
    if settings.participants:
        tables["participants"] = participant_table(settings.participants, folder)
    return tables


def _trials(tables: dict[str, Mapped]) -> pd.DataFrame:
    trials = tables["trials"].frame
    if "generation" in tables:
        trials = _with_generation(trials, tables["generation"].frame)
    if "participants" in tables:
        trials = _with_participants(trials, tables["participants"].frame)
    for sharing_levels in ["subject"], ["group"], ["stimulus", "response"]:
        names = [name for name in sharing_levels if name in trials]
        columns = cells.symbols([trials[name].array for name in names])
        trials = trials.assign(**dict(zip(names, columns, strict=True)))
    if "correct" in trials:
        trials["correct"] = cells.narrowed(trials["correct"].astype("boolean").array)
    trials["run"] = numbered_runs(trials)
    ours = [name for name in OUR_NAMES if name in trials]
    return trials[ours + [name for name in trials if name not in ours]]


def _check_ids(trials: pd.DataFrame, other: pd.DataFrame, table: str) -> None:
    """An id that the other table writes another way would make two people of one."""
    ours = set(trials["subject"].cat.categories)
    theirs = set(other["subject"].cat.categories)
    loose = {name.casefold().lstrip("0"): name for name in sorted(ours - theirs)}
    for name in sorted(theirs - ours):
        twin = loose.get(name.casefold().lstrip("0"))
        if twin:
            raise InputError(f"Subject {twin!r} is written {name!r} in the {table} table. Write the ids alike.")
    if not ours & theirs:
        raise InputError(
            f"The {table} table's subjects ({listing(sorted(theirs), 3)}) are none of those with trials "
            f"({listing(sorted(ours), 3)}). Check `{table}.columns.subject`."
        )


def _with_generation(training: pd.DataFrame, generation: pd.DataFrame) -> pd.DataFrame:
    """Each person's generation rows follow their other rows."""
    _check_ids(training, generation, "generation")
    names = dict.fromkeys([*training.columns, *generation.columns])
    training, generation = _with_personal(training, generation), _with_personal(generation, training)
    trials = pd.DataFrame({name: _stacked(name, training, generation) for name in names})
    if "group" in trials:
        twice = trials.groupby("subject")["group"].nunique() > 1
        if twice.any():
            raise InputError(f"The generation table puts subject {listing(twice.index[twice])} in another group.")
    (subjects,) = cells.symbols([trials["subject"].array])
    return trials.take(np.argsort(subjects.codes, kind="stable")).reset_index(drop=True)


def _with_personal(table: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """`table` with those columns of `other` that it lacks and that describe people: one value for each."""
    lacking = [name for name in other if name not in table and (name not in OUR_NAMES or name == "group")]
    varies = other.groupby("subject")[lacking].nunique(dropna=False).gt(1).any()
    personal = [name for name in lacking if not varies[name]]
    return _joined(table, other[["subject", *personal]].drop_duplicates("subject"))


def _joined(trials: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    subjects = trials["subject"].array
    rows = pd.Index(people["subject"], dtype=str).get_indexer(subjects.categories).take(subjects.codes)
    added = {name: _take(people[name], rows) for name in people.columns.drop("subject")}
    return pd.concat([trials, pd.DataFrame(added, trials.index)], axis=1)


def _take(column: pd.Series, rows: np.ndarray) -> object:
    """Those rows, and a missing value for -1, without falling back on Python objects."""
    if column.dtype == bool:
        return cells.narrowed(column.astype("boolean").array.take(rows, allow_fill=True))
    if column.name in ("session", "block") and column.dtype.kind == "i":
        return cells.narrowed(column.astype("Int64").array.take(rows, allow_fill=True))
    values = column.array.take(rows, allow_fill=True)
    return cells.used(values) if column.dtype == "category" else values


def _stacked(name: str, upper: pd.DataFrame, lower: pd.DataFrame) -> object:
    """One column of two tables, of which one may lack it or have nothing in it."""
    in_upper = name in upper and upper[name].notna().any()
    in_lower = name in lower and lower[name].notna().any()
    if name in upper and not in_lower:
        return _take(upper[name], np.concatenate([np.arange(len(upper)), np.full(len(lower), -1)]))
    if not in_upper:
        return _take(lower[name], np.concatenate([np.full(len(upper), -1), np.arange(len(lower))]))
    parts = [upper[name], lower[name]]
    if {part.dtype.kind for part in parts} in ({"b"}, {"i"}, {"f"}, {"i", "f"}):
        return pd.concat(parts, ignore_index=True)
    return union_categoricals([part.array if part.dtype == "category" else cells.as_text(part) for part in parts])


def _with_participants(trials: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    _check_ids(trials, people, "participants")
    absent = trials["subject"].cat.categories.difference(people["subject"].cat.categories, sort=False).tolist()
    if absent:
        raise InputError(
            f"The participants table has no row for subject {listing(absent)}. Add one, or leave their trials out "
            "with `where`."
        )
    clashes = {name: f"{name}_participants" for name in people.columns.drop("subject") if name in trials}
    return _joined(trials, people.rename(columns=clashes))
