"""A file's cells as text under their header, and how that header is told from the titles and the data around it."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from seqknow.errors import InputError, listing, suggestion
from seqknow.trials.settings import TableSettings

MAX_ROWS = 20_000_000
MAX_COLUMNS = 5_000
HEADER_ROWS = 50  # how far down a header is looked for

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Sheet:
    cells: pa.Table  # text, under the header's names, which may be empty or repeated
    rows: np.ndarray  # each row's number, as a spreadsheet would show it
    format: str
    encoding: str | None = None  # of a text file
    name: str | None = None  # of the sheet in a workbook, or of the data frame in an R workspace
    title_rows: int = 0  # those above the header
    has_header: bool = True


class Header(NamedTuple):
    """The likeliest header among a file's first rows."""

    row: int  # counted from 1; 0 if there is none
    known_names: int  # how many of the wanted names it has
    words: int  # how many different words it has


def empty_sheet() -> Sheet:
    return Sheet(pa.table({}), np.empty(0, int), "empty")


def text_table(names: Sequence[str], rows: Rows) -> pa.Table:
    columns = [pa.array([row[place] for row in rows], pa.string()) for place in range(len(names))]
    return pa.table(columns, names=names)


def position_name(position: int | str) -> str:
    """What a column is called in a file without a header."""
    return f"column_{position}"


def check_size(rows: int, columns: int = 0) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(f"The data pass the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")


def loosely(name: str) -> str:
    """A name or label without the differences that people do not mean: letter case, spacing, how accents are coded."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def find_header(rows: Rows, settings: TableSettings, wanted: Collection[str]) -> Header:
    """The row with most of the `wanted` names, which are given `loosely`, and then with most different words."""
    if settings.header_row == 0 or not rows:
        return Header(0, 0, 0)
    if settings.header_row is not None:
        if settings.header_row > len(rows):
            raise InputError(f"There is no row {settings.header_row}, which `header_row` names.")
        return _as_header(rows, settings.header_row, wanted)

    widest = max(map(len, rows))
    best = _as_header(rows, 1, wanted)
    for number in range(2, len(rows) + 1):
        if best.known_names >= 2 and best.words > widest / 2:
            break
        other = _as_header(rows, number, wanted)
        if (other.known_names, other.words) > (best.known_names, best.words):
            best = other
    if best.known_names < 2 and _is_data(rows, best.row):
        return Header(0, 0, 0)
    return best


def _as_header(rows: Rows, number: int, wanted: Collection[str]) -> Header:
    words = {loosely(cell) for cell in rows[number - 1] if any(map(str.isalpha, cell))}
    return Header(number, len(words.intersection(wanted)), len(words))


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?", cell.strip()))


def _starts_as_number(cell: str) -> bool:
    return bool(re.match(r"\s*[-+]?[.,]?[0-9]", cell))


def _filled(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _is_data(rows: Rows, number: int) -> bool:
    """Whether a row is like the others: most of its cells are numbers, or turn up again in their columns."""
    row = rows[number - 1]
    others = [other for other in [*rows[: number - 1], *rows[number:]] if len(other) == len(row)]
    if not any(map(_starts_as_number, row)) and any(is_number(cell) for other in others for cell in other):
        return False
    ordinary = 0
    for place, cell in enumerate(row):
        if _starts_as_number(cell) or (cell.strip() and any(other[place] == cell for other in others)):
            ordinary += 1
    return ordinary > len(_filled(row)) / 2


def check_titles(rows: Rows, header: Header, settings: TableSettings) -> None:
    """The rows above the header are left out, so they must not be trials."""
    if settings.header_row is not None or header.row == 0:
        return
    width = len(_filled(rows[header.row - 1]))
    for number, row in enumerate(rows[: header.row - 1], 1):
        if len(_filled(row)) >= width and sum(map(is_number, row)) >= max(2, width / 2):
            raise InputError(
                f"Row {number} looks like data, but the header is further down, in row {header.row}. Move the header "
                f"to the top. If the rows above it are no trials, set `header_row: {header.row}`."
            )


def choose_sheet(names: Collection[str], settings: TableSettings) -> list[str]:
    """The sheets that may hold the data."""
    if settings.sheet is None:
        return list(names)
    if settings.sheet not in names:
        raise InputError(f"There is no sheet {settings.sheet!r}. {suggestion(settings.sheet, names)}")
    return [settings.sheet]


def best_sheet(known_names: dict[str, int]) -> str:
    """The one sheet whose header has most of the wanted names."""
    most = max(known_names.values())
    best = [name for name, count in known_names.items() if count == most]
    if len(best) > 1:
        raise InputError(f"The sheets {listing(best)} could each hold the data. Set `sheet`.")
    return best[0]


def resembles_header(row: Sequence[str], header: Sequence[str]) -> bool:
    shared = {loosely(cell.lstrip("\ufeff")) for cell in _filled(row)}.intersection(map(loosely, header))
    return len(shared) >= 2 and len(shared) > len(_filled(row)) / 2 and not any(map(is_number, row))


def other_header(number: int, row: Sequence[str]) -> InputError:
    return InputError(
        f"Row {number} is a second header, with other columns than the first: {listing(_filled(row), 30)}. Split the "
        "file there. Files are joined by their columns' names."
    )


def under_one_header(cells: pa.Table, numbers: np.ndarray) -> pa.Table:
    """Files that were pasted together may each order their columns differently. This puts them in the first order."""
    header = [loosely(name) for name in cells.column_names]
    later = _later_headers(cells)
    if all(names == header for names in later.values()):
        return cells
    starts = [0, *later]
    ends = [*later, len(cells)]
    parts = []
    for start, end, names in zip(starts, ends, [header, *later.values()], strict=True):
        part = cells[start:end]
        if names != header:
            if sorted(names) != sorted(header) or len(set(names)) < len(names):
                raise other_header(numbers[start], names)
            part = part.select([names.index(name) for name in header]).rename_columns(cells.column_names)
        parts.append(part)
    return pa.concat_tables(parts)


def _later_headers(cells: pa.Table) -> dict[int, list[str]]:
    """The place and the names of each row that is a header."""
    names = _filled(cells.column_names)
    spellings = pa.array([spelling for name in names for spelling in (name, name.lower(), f" {name}", f"\ufeff{name}")])
    if len(names) < 2:
        return {}
    # A second header has one of the names in at least one of its first two cells.
    first, second = (pc.is_in(column, spellings) for column in cells.columns[:2])
    places = np.flatnonzero(pc.or_(first, second).to_numpy())
    if not len(places):
        return {}
    matches = sum(pc.is_in(column, spellings).to_numpy().astype(np.int16) for column in cells.take(places).columns)
    places = places[matches >= 2]
    columns = [column.to_pylist() for column in cells.take(places).columns]
    return {
        int(place): [loosely(cell.lstrip("\ufeff")) for cell in row]
        for place, row in zip(places, zip(*columns, strict=True), strict=True)
        if resembles_header(row, names)
    }
