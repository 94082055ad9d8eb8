"""A table's files as they were written: joined by column name, with every row's place kept for messages."""

import re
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

from seqknow.errors import InputError, listing
from seqknow.progress import counted
from seqknow.trials import cells
from seqknow.trials.expressions import select
from seqknow.trials.formats.read_file import read_file
from seqknow.trials.formats.sheet import check_size, loosely, position_name
from seqknow.trials.schema import no_such_column
from seqknow.trials.settings import TableSettings
from seqknow.trials.syntax import column_names, has_lag


class DataWarning(UserWarning):
    """Something in the files was left out."""


@dataclass(frozen=True)
class SourceFile:
    path: Path
    columns: Collection[str]
    format: str
    encoding: str | None
    sheet: str | None
    has_header: bool


@dataclass(frozen=True)
class Table:
    columns: dict[str, pd.Categorical]  # text, under the files' names
    files: Sequence[SourceFile]
    file: np.ndarray  # each row's place in `files`
    row: np.ndarray  # and its number in that file
    unused: dict[str, np.ndarray]  # for each cause, how many rows of each file have been left out

    def __len__(self) -> int:
        return len(self.row)

    @property
    def paths(self) -> list[Path]:
        return [file.path for file in self.files]

    def rows_per_file(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return np.bincount(self.file[rows], minlength=len(self.files))

    def file_starts(self) -> np.ndarray:
        """Whether each row is the first of its file."""
        return np.diff(self.file, prepend=-1) != 0

    def take(self, rows: np.ndarray) -> "Table":
        if rows.dtype == bool and rows.all():
            return self
        columns = {name: cells.used(column[rows]) for name, column in self.columns.items()}
        return replace(self, columns=columns, file=self.file[rows], row=self.row[rows])

    def without(self, **causes: np.ndarray) -> "Table":
        """The table less the rows that each cause marks, which are counted. No row may have two causes."""
        counts = {cause: self.rows_per_file(np.flatnonzero(rows)) for cause, rows in causes.items()}
        return replace(self.take(~np.logical_or.reduce(list(causes.values()))), unused=self.unused | counts)

    def with_columns(self, columns: dict[str, pd.Categorical]) -> "Table":
        return replace(self, columns=self.columns | columns)

    def place(self, row: int | np.intp) -> str:
        return f"{self.files[self.file[row]].path}, row {self.row[row]}"

    def find(self, name: str) -> str | None:
        """The column of that name, or else the only one that differs in letter case or spacing, or at that position."""
        if name in self.columns:
            near = [name]
        else:
            near = [other for other in self.columns if loosely(other) == loosely(name) or other == position_name(name)]
        if len(near) > 1 or (near and f"{near[0]} (2)" in self.columns):
            raise InputError(f"{self.paths[0]}: more than one column is called {name!r}. Rename all but one.")
        return near[0] if near else None

    def require(self, name: str, setting: str) -> str:
        found = self.find(name)
        if found is None:
            raise InputError(
                f"`{setting}`: {no_such_column(name, self.columns, self.paths[0])} "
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
    """The files' rows, without titles, empty rows, notes and repeated headers. `wanted` names help to find headers."""
    mapped = [name for names in settings.columns.values() for name in names or ()]
    known_names = {loosely(name) for name in [*wanted, *mapped, *_filter_columns(settings)]}
    spellings: dict[str, str] = {}
    sheets = []
    total_rows = 0
    for path in counted(paths):
        sheet = read_file(path, settings, known_names)
        names = _distinct_names(sheet.cells.column_names, spellings)
        sheets.append(replace(sheet, cells=sheet.cells.rename_columns(names)))
        total_rows += len(sheet.rows)
        check_size(total_rows, len(spellings))

    joined = pa.concat_tables([sheet.cells for sheet in sheets], promote_options="default")
    columns = {}
    for name in joined.column_names:
        column = cells.text_column(joined[name])
        if not name.startswith("(") or cells.is_filled(column).any():  # a column with no name and no cells is none
            columns[name] = column
    table = Table(
        columns,
        files=[
            SourceFile(path, sheet.cells.column_names, sheet.format, sheet.encoding, sheet.name, sheet.has_header)
            for path, sheet in zip(paths, sheets, strict=True)
        ],
        file=np.repeat(np.arange(len(paths)), [len(sheet.rows) for sheet in sheets]),
        row=np.concatenate([sheet.rows for sheet in sheets]),
        unused={"title": np.array([sheet.title_rows for sheet in sheets])},
    )
    table = _only_data(table)
    if not len(table):
        raise InputError(f"There are no rows of data in {listing(paths, 3)}.")
    return table


def _filter_columns(settings: TableSettings) -> tuple[str, ...]:
    return column_names(settings.where) if settings.where else ()


def _distinct_names(header: Sequence[str], spellings: dict[str, str]) -> list[str]:
    """A file's column names, made distinct, and spelt as in the first file that had them."""
    names = [" ".join(unicodedata.normalize("NFC", name).split()) for name in header]
    names = [name or f"(column {place})" for place, name in enumerate(names, 1)]
    alike = Counter(name.casefold() for name in names)
    uses: Counter[str] = Counter()
    distinct = []
    for name in names:
        if alike[name.casefold()] == 1:
            name = spellings.setdefault(name.casefold(), name)
        uses[name] += 1
        distinct.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return distinct


def _only_data(table: Table) -> Table:
    filled_cells = np.zeros(len(table), np.int16)
    header_cells = np.zeros(len(table), np.int16)
    for name, column in table.columns.items():
        filled_cells += cells.is_filled(column)
        is_own_name = column.categories.str.lower().str.lstrip("\ufeff") == name.lower()
        if is_own_name.any():
            header_cells += cells.by_row(column, is_own_name)
    empty = filled_cells == 0
    repeated_header = ~empty & (header_cells == filled_cells)
    if len(table.columns) == 1 and not empty.all():  # here an empty row is an empty cell, which must split its run
        return table.without(repeated_header=repeated_header)
    note = _notes(table, filled_cells) & ~repeated_header
    return table.without(empty=empty, repeated_header=repeated_header, note=note)


def _notes(table: Table, filled_cells: np.ndarray) -> np.ndarray:
    """A note stands alone in the first column, and is neither a number nor like any cell of a fuller row."""
    if not ((filled_cells == 1).any() and (filled_cells > 1).any()):
        return np.zeros(len(table), bool)
    first = next(iter(table.columns.values()))
    has_letters = cells.by_row(first, first.categories.str.contains(r"\pL"))
    in_fuller_rows = np.isin(first.codes, np.unique(first.codes[filled_cells > 1]))
    return (filled_cells == 1) & has_letters & ~in_fuller_rows


def from_file_names(table: Table, pattern: str, setting: str) -> pd.Categorical:
    """For each row, what `pattern` finds in the name of its file: the first group, or else the whole match."""
    found = []
    for path, rows in zip(table.paths, table.rows_per_file(), strict=True):
        match = re.search(pattern, file_stem(path)) or re.search(
            pattern, path.as_posix() if "/" in pattern else path.name
        )
        text = match[min(1, match.re.groups)] if match else None
        if rows and not text:
            raise InputError(f"{path}: `{setting}` ({pattern}) finds no id in the name {file_stem(path)!r}.")
        found.append(text if rows else None)
    return cells.relabelled(pd.Categorical.from_codes(table.file, range(len(found))), found)


def file_stem(path: Path) -> str:
    """The name without the endings of its format and its compression."""
    return re.sub(r"(\.[a-zA-Z]\w*)?(\.(gz|bz2|xz|zip|zst))?$", "", path.name, count=1)


def check_spelling(table: Table, names: Collection[str], settings: TableSettings) -> None:
    if settings.letter_case is not None:
        return
    for name in names:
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


def check_files(table: Table, keep: np.ndarray, needed: Sequence[Sequence[str]], settings: TableSettings) -> None:
    """A file that gives rows must have a column from each list in `needed`.

    A file that has them all, and yet gives no rows, must not be lacking a column that `where` reads.
    """
    filtered_on = [table.require(name, "where") for name in _filter_columns(settings)]
    kept_rows = table.rows_per_file(keep)
    for file, rows, kept in zip(table.files, table.rows_per_file(), kept_rows, strict=True):
        absent = [names[0] for names in needed if not any(name in file.columns for name in names)]
        if not kept:
            has_trials = rows > 0 and not absent
            absent = [name for name in filtered_on if has_trials and name not in file.columns]
        if absent:
            raise InputError(
                f"{no_such_column(absent[0], sorted(file.columns), file.path)} Other files have it. "
                "Leave the file out of `files`, or its rows out with `where`."
            )
    unread = [path for path, kept in zip(table.paths, kept_rows, strict=True) if not kept]
    if unread:
        warnings.warn(f"No rows were read from {listing(unread)}.", DataWarning, stacklevel=2)
