"""Text with a row on each line and a separator between its cells."""

import csv
import io
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from seqknow.errors import InputError, listing
from seqknow.trials.formats.sheet import (
    HEADER_ROWS,
    Header,
    Sheet,
    check_size,
    check_titles,
    find_header,
    other_header,
    position_name,
    resembles_header,
    text_table,
    under_one_header,
)
from seqknow.trials.settings import TableSettings

SEPARATORS = "\t;|,"  # where two fit equally well, the first: a comma may be a decimal mark


@dataclass(frozen=True)
class _Layout:
    """The first rows of a file as one separator cuts them."""

    separator: str
    rows: list[list[str]]
    header: Header

    @cached_property
    def data_rows(self) -> list[list[str]]:
        return [row for row in self.rows[self.header.row :] if any(row)]

    @cached_property
    def usual_width(self) -> int:
        widths = Counter(map(len, self.data_rows))
        return widths.most_common(1)[0][0] if widths else 0

    @property
    def has_row_names(self) -> bool:
        """R's write.table numbers the rows, and gives that column no name."""
        if self.header.row == 0 or self.separator == "," or self.usual_width != len(self.rows[self.header.row - 1]) + 1:
            return False
        first_cells = {row[0] for row in self.data_rows if row[0].isdigit() and row[-1]}
        return len(first_cells) == len(self.data_rows)

    @cached_property
    def names(self) -> list[str]:
        if self.header.row == 0:
            return [position_name(place) for place in range(1, max(self.usual_width, 1) + 1)]
        names = self.rows[self.header.row - 1] or [""]
        return ["", *names] if self.has_row_names else names

    @property
    def is_table(self) -> bool:
        """Whether the header and most rows have the same several cells, give or take a separator at the end."""
        return min(len(self.names), self.usual_width) > 1 and abs(len(self.names) - self.usual_width) <= 1

    @property
    def merit(self) -> tuple[int, bool, int, int]:
        return self.header.known_names, self.is_table, self.header.words, len(self.names)


def read_delimited(text: str, encoding: str, settings: TableSettings, wanted: Collection[str]) -> Sheet:
    head = text[: csv.field_size_limit()]
    layout = _likeliest_layout(head, settings, wanted)
    check_size(0, len(layout.names))
    check_titles(layout.rows, layout.header, settings)

    lines = io.StringIO(head, newline="")
    _first_rows(lines, layout.separator, layout.header.row, settings)
    header_bytes = len(head[: lines.tell()].encode())
    body = pa.py_buffer((text if text.endswith("\n") else text + "\n").encode())[header_bytes:]
    cells, numbers = _body(body if body.size else pa.py_buffer(b"\n"), layout, '"' in text, settings)
    return Sheet(
        under_one_header(cells, numbers),
        numbers,
        "text",
        encoding,
        title_rows=max(layout.header.row - 1, 0),
        has_header=layout.header.row > 0,
    )


def _first_rows(lines: io.StringIO, separator: str, count: int, settings: TableSettings) -> list[list[str]]:
    quotation_mark = None if settings.quotes is False else '"'
    return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True, quotechar=quotation_mark), count))


def _likeliest_layout(head: str, settings: TableSettings, wanted: Collection[str]) -> _Layout:
    def cut_by(separator: str) -> _Layout:
        rows = _first_rows(io.StringIO(head, newline=""), separator, HEADER_ROWS + (settings.header_row or 0), settings)
        return _Layout(separator, rows, find_header(rows, settings, wanted))

    if settings.separator:
        return cut_by(settings.separator)
    present = [separator for separator in SEPARATORS if separator in head] or [","]
    best = max(map(cut_by, present), key=lambda layout: layout.merit) if len(present) > 1 else cut_by(present[0])
    # Names and titles have spaces too, so spaces separate only where nothing else makes a table under a header.
    if best.header.known_names < 2 and not (best.is_table and best.header.row):
        spaced = cut_by(" ")
        if spaced.is_table and spaced.merit > best.merit:
            return spaced
    return best


def _body(body: pa.Buffer, layout: _Layout, has_quotes: bool, settings: TableSettings) -> tuple[pa.Table, np.ndarray]:
    """The cells under the header, and each row's number."""
    names = layout.names
    places = [str(place) for place in range(len(names))]  # the names themselves may be repeated
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[layout.header.row + row.number] = row.text
        return "skip"

    cells = pyarrow.csv.read_csv(
        body,
        pyarrow.csv.ReadOptions(column_names=places, use_threads=False, block_size=1 << 24),
        pyarrow.csv.ParseOptions(
            delimiter=layout.separator,
            quote_char=False if settings.quotes is False else '"',
            newlines_in_values=has_quotes,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(places, pa.string()), check_utf8=False),
    )
    numbers = layout.header.row + np.arange(1, len(cells) + len(ragged) + 1)
    if ragged:
        mended = [_mended(row, number, names, layout.separator, settings) for number, row in ragged.items()]
        as_stacked = np.concatenate([numbers[~np.isin(numbers, list(ragged))], list(ragged)])
        cells = pa.concat_tables([cells, text_table(places, mended)]).take(as_stacked.argsort())
    if cells.column(-1)[-1].as_py().endswith("\n") and not body[-3:].to_pybytes().rstrip().endswith(b'"'):
        raise InputError(f"A quotation mark in row {numbers[-1]} is never closed. {_PLAIN_QUOTES}")
    if settings.quotes is None and has_quotes:
        _check_swallowed_rows(cells, numbers, layout.separator)
    return cells.rename_columns(names), numbers


_PLAIN_QUOTES = "If quotation marks are ordinary characters in this file, set `quotes: false`."


def _check_swallowed_rows(cells: pa.Table, numbers: np.ndarray, separator: str) -> None:
    """Two stray quotation marks make one cell of the rows between them. It has a row's separators for each line."""
    for column in cells.columns:
        if not any(_has_line_end(chunk) for chunk in column.chunks):
            continue
        line_ends = pc.count_substring_regex(column, r"\r\n|\r|\n").to_numpy()
        separators = pc.count_substring(column, separator).to_numpy()
        swallowed = (line_ends > 0) & (separators == line_ends * (cells.num_columns - 1))
        if swallowed.any():
            place = int(np.argmax(swallowed))
            raise InputError(
                f"A quotation mark in row {numbers[place]} makes one cell of {line_ends[place] + 1} lines that look "
                f"like rows. {_PLAIN_QUOTES} If it is one cell, set `quotes: true`."
            )


def _has_line_end(cells: pa.StringArray) -> bool:
    """This looks at all the cells' characters at once, which is much quicker than cell by cell."""
    characters = cells.buffers()[2].to_pybytes()
    return b"\n" in characters or b"\r" in characters


def _mended(text: str, number: int, header: list[str], separator: str, settings: TableSettings) -> list[str]:
    """A row of the wrong length, if only empty cells make it so, or it is a note such as END OF FILE."""
    rows = _first_rows(io.StringIO(text, newline=""), separator, 1, settings)
    cells = rows[0] if rows else []
    is_note = len(cells) == 1 and "\n" not in text and not text.strip()[:1].isdigit() and separator not in text
    is_empty = not any(cell.strip() for cell in cells)
    too_long = any(cell.strip() for cell in cells[len(header) :])
    too_short = any(header[len(cells) :]) and not is_empty and not is_note
    if (too_long or too_short) and resembles_header(cells, header):
        raise other_header(number, cells)
    if too_long or (too_short and settings.short_rows != "pad"):
        padding = " If rows only leave out their empty last cells, set `short_rows: pad`." if too_short else ""
        quotes = f" {_PLAIN_QUOTES}" if '"' in text else ""
        raise InputError(
            f"Row {number} has {len(cells)} cells, but the header ({listing(header, 3)}) has {len(header)}: "
            f"{text[:80]!r}. Look for a stray {separator!r} or quotation mark, and check `separator` and `header_row`."
            f"{padding}{quotes}"
        )
    return [cells[place] if place < len(cells) else "" for place in range(len(header))]
