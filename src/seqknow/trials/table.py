"""A table's files, joined by column name and filtered, with every row's place kept for messages."""

import unicodedata
import warnings
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from seqknow.errors import InputError, listing, suggestion
from seqknow.trials import cells
from seqknow.trials.expressions import select
from seqknow.trials.files import check_size, loosely, read_file
from seqknow.trials.settings import TableSettings
from seqknow.trials.syntax import column_names, has_lag


class DataWarning(UserWarning):
    """Something in the files was left out."""


@dataclass(frozen=True)
class Table:
    columns: dict[str, pd.Categorical]  # text, under the files' names
    paths: Sequence[Path]
    headers: Sequence[Collection[str]]  # the columns of each file
    file: np.ndarray  # each row's place in `paths`
    row: np.ndarray  # and its number in that file

    def __len__(self) -> int:
        return len(self.row)

    def take(self, rows: np.ndarray) -> "Table":
        if rows.dtype == bool and rows.all():
            return self
        columns = {name: cells.used(column[rows]) for name, column in self.columns.items()}
        return replace(self, columns=columns, file=self.file[rows], row=self.row[rows])

    def place(self, row: int | np.intp) -> str:
        return f"{self.paths[self.file[row]]}, row {self.row[row]}"

    def find(self, name: str) -> str | None:
        """The column of that name, or else the only one that differs from it in letter case or spacing."""
        near = [name] if name in self.columns else [other for other in self.columns if loosely(other) == loosely(name)]
        if len(near) > 1 or (near and f"{near[0]} (2)" in self.columns):
            raise InputError(f"{self.paths[0]}: more than one column is called {name!r}. Rename all but one.")
        return near[0] if near else None

    def require(self, name: str, setting: str) -> str:
        if (found := self.find(name)) is None:
            raise InputError(
                f"{self.paths[0]} has no column {name!r}, which `{setting}` names. {suggestion(name, self.columns)} "
                "If the header was misread, set `separator` or `header_row`."
            )
        return found

    @contextmanager
    def placing(self, name: str) -> Iterator[None]:
        """Turns a BadCell in that column into an InputError that says where it is."""
        try:
            yield
        except cells.BadCell as bad:
            row = np.argmax(self.columns[name] == bad.cell)
            raise InputError(f"{self.place(row)}, column {name!r}: {bad.cell[:80]!r} {bad.fault}") from None


def read_table(paths: Sequence[Path], settings: TableSettings, wanted: Collection[str]) -> Table:
    """The files' rows without empty ones, notes and repeated headers, and with missing-value codes read."""
    named = [name for names in settings.columns.values() for name in names or ()]
    loose = {loosely(name) for name in [*wanted, *named, *column_names(settings.where or "1")]}
    spellings: dict[str, str] = {}
    tables, rows, total = [], [], 0
    for path in paths:
        sheet = read_file(path, settings, loose)
        tables.append(sheet.cells.rename_columns(_names(sheet.cells.column_names, spellings)))
        rows.append(sheet.rows)
        check_size(total := total + len(sheet.rows), len(spellings))
    joined = pa.concat_tables(tables, promote_options="default")
    columns = {name: cells.text_column(joined[name]) for name in joined.column_names}
    columns = {name: column for name, column in columns.items() if len(column.categories) or name[0] != "("}
    file = np.repeat(np.arange(len(paths)), [len(numbers) for numbers in rows])
    table = Table(columns, paths, [set(table.column_names) for table in tables], file, np.concatenate(rows))
    if not (filled := _holds_data(table)).any():
        raise InputError(f"There are no rows of data in {listing(paths, 3)}.")
    return _missing_read(table.take(filled), settings)


def _names(header: Sequence[str], spellings: dict[str, str]) -> list[str]:
    """A file's column names, made distinct, and spelt as in the first file that had them."""
    names = [" ".join(unicodedata.normalize("NFC", name).split()) for name in header]
    names = [name or f"(column {place})" for place, name in enumerate(names, 1)]
    alike = Counter(name.casefold() for name in names)
    uses: Counter[str] = Counter()
    distinct = []
    for name in names:
        name = spellings.setdefault(name.casefold(), name) if alike[name.casefold()] == 1 else name
        uses[name] += 1
        distinct.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return distinct


def _holds_data(table: Table) -> np.ndarray:
    filled, as_header = np.zeros((2, len(table)), np.int16)
    for name, column in table.columns.items():
        filled += column.codes >= 0
        if (same := column.categories.str.lower().str.lstrip("\ufeff") == name.lower()).any():
            as_header += np.append(same, False)[column.codes]
    if len(table.columns) == 1:  # here an empty row is an empty cell, which must split its run
        return (as_header == 0) & filled.any()
    data = (filled > 0) & (as_header < filled)
    for column in list(table.columns.values())[:1]:
        # A note stands alone in the first column, and is neither a number nor like any cell of a fuller row.
        alone = (filled == 1) & (column.codes >= 0)
        if alone.any() and (filled > 1).any():
            words = np.append(column.categories.str.contains(r"\pL"), False)
            words[column.codes[filled > 1]] = False
            data &= ~(alone & words[column.codes])
    return data


def _missing_read(table: Table, settings: TableSettings) -> Table:
    missing = settings.missing
    if isinstance(missing, dict):
        codes = {table.require(name, "missing"): own for name, own in missing.items()}
    else:
        codes = dict.fromkeys(table.columns, missing)
    on_trial = ("stimulus", "response", "expected", "correct", "error")
    outcomes = {table.find(name) for ours in on_trial for name in settings.columns.get(ours, [ours]) or ()}
    columns = {}
    for name, column in table.columns.items():
        real = [*settings.not_missing, *(getattr(settings, "keys", ()) if name in outcomes else ())]
        # None is no key; in another column of words it may be a condition.
        none = ["None"] if name in outcomes and "None" not in real else []
        columns[name] = cells.without_missing(column, [*codes.get(name, ()), *none], real)
    if settings.letter_case == "ignore":
        columns = {name: cells.one_spelling(column) for name, column in columns.items()}
    return replace(table, columns=columns)


def check_spelling(table: Table, names: Collection[str], settings: TableSettings) -> None:
    for name in names if settings.letter_case is None else ():
        with table.placing(name):
            cells.check_spelling(table.columns[name])


def selected(table: Table, settings: TableSettings) -> np.ndarray:
    """The rows that `where` keeps."""
    if settings.where is None:
        return np.ones(len(table), bool)
    names = {name: table.require(name, "where") for name in column_names(settings.where)}
    if has_lag(settings.where):
        raise InputError("`where` is applied before the rows are in order, so it cannot lag. Use an exclusion rule.")
    check_spelling(table, names.values(), settings)
    values = {name: cells.typed(cells.labels(table.columns[found]), settings.decimal) for name, found in names.items()}
    keep = select(settings.where, pd.DataFrame(values, pd.RangeIndex(len(table))))
    if not keep.any():
        seen = "; ".join(f"{name} is {listing(table.columns[name].categories, 6)}" for name in names.values())
        raise InputError(f"`where` ({settings.where}) keeps no row of {listing(table.paths, 3)}, in which {seen}.")
    return keep


def check_files(table: Table, keep: np.ndarray, needed: Collection[str], settings: TableSettings) -> None:
    """A file must have every `needed` column, or give no rows; and not for lack of a column that `where` reads."""
    filtered_on = [table.require(name, "where") for name in column_names(settings.where or "1")]
    rows = np.bincount(table.file[keep], minlength=len(table.paths))
    for place, (path, header) in enumerate(zip(table.paths, table.headers, strict=True)):
        absent = [name for name in (needed if rows[place] else filtered_on) if name not in header]
        if absent and (rows[place] or all(name in header for name in needed)) and (table.file == place).any():
            raise InputError(
                f"{path} has no column {absent[0]!r}, which other files have. {suggestion(absent[0], sorted(header))} "
                "Leave the file out of `files`, or its rows out with `where`."
            )
    if empty := [path for path, count in zip(table.paths, rows, strict=True) if not count]:
        warnings.warn(f"No rows were read from {listing(empty)}.", DataWarning, stacklevel=2)
