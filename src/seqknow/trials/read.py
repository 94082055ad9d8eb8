"""A lab's files as the trial table."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from seqknow.errors import InputError, listing
from seqknow.settings import validated
from seqknow.trials import cells
from seqknow.trials.mapping import participant_table, trial_table
from seqknow.trials.order import numbered_runs
from seqknow.trials.settings import OUR_NAMES, DataSettings


def read_trials(
    files: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    columns: Mapping[str, Any] | None = None,
    rt_unit: str = "ms",
    **settings: Any,
) -> pd.DataFrame:
    """The trials in `files` (paths or patterns), under our names, in order, with RTs in ms.

    `columns` maps our names to the files', and only `subject` is required. The other settings are those of a
    config's `data:` section. Unmapped columns are kept.
    """
    if isinstance(files, pd.DataFrame):
        raise InputError("read_trials takes the names of files. Save the data frame first, as with `to_parquet`.")
    names = [os.fspath(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]
    return read_data(validated(DataSettings, {"files": names, "columns": columns or {}, "rt_unit": rt_unit} | settings))


def read_data(settings: DataSettings, folder: Path | str = ".") -> pd.DataFrame:
    """The trials of a whole `data:` section, whose paths start from `folder`."""
    folder = Path(folder)
    trials = trial_table(settings, folder, settings.task, settings.tasks)
    if settings.generation:
        trials = _with_generation(trials, trial_table(settings.generation, folder, "generation", {}))
    if settings.participants:
        trials = _with_participants(trials, participant_table(settings.participants, folder))
    for names in ["subject"], ["group"], ["stimulus", "response"]:
        names = [name for name in names if name in trials]
        trials = trials.assign(**dict(zip(names, cells.symbols([trials[name].array for name in names]), strict=True)))
    if "correct" in trials:
        trials["correct"] = cells.narrowed(trials["correct"].astype("boolean").array)
    trials["run"] = numbered_runs(trials)
    ours = [name for name in OUR_NAMES if name in trials]
    return trials[ours + [name for name in trials if name not in ours]]


def _check_ids(trials: pd.DataFrame, other: pd.DataFrame, table: str) -> None:
    """An id that the other table writes another way would make two people of one."""
    ours, theirs = (set(frame["subject"].cat.categories) for frame in (trials, other))
    loose = {name.casefold().lstrip("0"): name for name in sorted(ours - theirs)}
    for name in sorted(theirs - ours):
        if twin := loose.get(name.casefold().lstrip("0")):
            raise InputError(f"Subject {twin!r} is written {name!r} in the {table} table. Write the ids alike.")
    if not ours & theirs:
        raise InputError(
            f"The {table} table's subjects ({listing(sorted(theirs), 3)}) are none of those with trials "
            f"({listing(sorted(ours), 3)}). Check `{table}.columns.subject`."
        )


def _with_generation(training: pd.DataFrame, generation: pd.DataFrame) -> pd.DataFrame:
    """Each person's generation rows follow their other rows."""
    _check_ids(training, generation, "generation")
    tables = _with_personal(training, generation), _with_personal(generation, training)
    names = dict.fromkeys([*training.columns, *generation.columns])
    trials = pd.DataFrame({name: _stacked(name, tables) for name in names})
    if "group" in trials and (twice := trials.groupby("subject")["group"].nunique() > 1).any():
        raise InputError(f"The generation table puts subject {listing(twice.index[twice])} in another group.")
    (subjects,) = cells.symbols([trials["subject"].array])
    return trials.take(np.argsort(subjects.codes, kind="stable")).reset_index(drop=True)


def _with_personal(table: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """`table` with those columns of `other` that it lacks and that describe people: one value for each."""
    lacking = [name for name in other if name not in table and (name not in OUR_NAMES or name == "group")]
    varies = other.groupby("subject")[lacking].nunique(dropna=False).gt(1).any()
    return _joined(
        table, other[["subject", *(name for name in lacking if not varies[name])]].drop_duplicates("subject")
    )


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


def _stacked(name: str, tables: tuple[pd.DataFrame, pd.DataFrame]) -> object:
    parts = [table[name] for table in tables if name in table and table[name].notna().any()]
    if len(parts) < 2:
        source = int(name not in tables[0] or (bool(parts) and not tables[0][name].notna().any()))
        rows = [
            np.arange(len(table)) if place == source else np.full(len(table), -1) for place, table in enumerate(tables)
        ]
        return _take(tables[source][name], np.concatenate(rows))
    if {part.dtype.kind for part in parts} in ({"b"}, {"i"}, {"f"}, {"i", "f"}):
        return pd.concat(parts, ignore_index=True)
    return union_categoricals([part.array if part.dtype == "category" else cells.as_text(part) for part in parts])


def _with_participants(trials: pd.DataFrame, people: pd.DataFrame) -> pd.DataFrame:
    _check_ids(trials, people, "participants")
    if absent := trials["subject"].cat.categories.difference(people["subject"].cat.categories, sort=False).tolist():
        raise InputError(
            f"The participants table has no row for subject {listing(absent)}. Add one, or leave their trials out "
            "with `where`."
        )
    clashes = {name: f"{name}_participants" for name in people.columns.drop("subject") if name in trials}
    return _joined(trials, people.rename(columns=clashes))
