"""One file, of any format, as a table of text cells under its header."""

import bz2
import csv
import gzip
import io
import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from seqknow.errors import InputError, listing, suggestion
from seqknow.symbols import label
from seqknow.trials.settings import TableSettings

MAX_ROWS = 20_000_000
MAX_BYTES = 2_000_000_000  # of one file, decompressed
MAX_COLUMNS = 5_000
HEADER_ROWS = 50  # how far down a header is looked for
SEPARATORS = ",;\t|"
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


@dataclass(frozen=True)
class Sheet:
    cells: pa.Table  # text, under the header's names, which may be empty or repeated
    rows: np.ndarray  # each row's number, as a spreadsheet would show it


_EMPTY = Sheet(pa.table({}), np.empty(0, int))


def loosely(name: str) -> str:
    """A name or label without the differences that people do not mean: letter case, spacing, how accents are coded."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def read_file(path: Path, settings: TableSettings, wanted: Collection[str]) -> Sheet:
    """The header is the row that has most of the `wanted` names, which are given `loosely`."""
    try:
        content = _content(path)
        if not content:
            return _EMPTY
        kind = Path(path.stem if path.suffix.lower() in _OPENERS else path.name).suffix.lower()
        if kind in (".parquet", ".pq"):
            return _parquet(content)
        return (_workbook if kind in WORKBOOKS else _delimited)(content, settings, wanted)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowException, csv.Error) as error:
        raise InputError(f"{path} cannot be read: {error}") from None


def check_size(rows: int, columns: int = 0) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(f"The data pass the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns.")


@contextmanager
def _only_member(path: Path) -> Iterator[Any]:
    with zipfile.ZipFile(path) as archive:
        members = [item for item in archive.infolist() if not item.is_dir() and "__MACOSX" not in item.filename]
        if len(members) != 1 or members[0].flag_bits & 1:
            raise InputError("A zip archive must hold one file, without a password. Unpack it, and name its files.")
        with archive.open(members[0]) as member:
            yield member


_OPENERS: dict[str, Any] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zip": _only_member,
    ".zst": lambda path: pa.input_stream(path, "zstd"),
}


def _content(path: Path) -> bytes:
    opened: AbstractContextManager[Any] = _OPENERS.get(path.suffix.lower(), lambda path: path.open("rb"))(path)
    chunks, size, lines = [], 0, 0
    with opened as stream:
        while chunk := stream.read(1 << 20):
            chunks.append(chunk)
            size += len(chunk)
            lines += chunk.count(b"\n") or chunk.count(b"\r")
            check_size(lines - HEADER_ROWS)
            if size > MAX_BYTES:
                raise InputError(f"The file passes the limit of {MAX_BYTES:,} bytes. Split it.")
    return b"".join(chunks)


def _header(rows: Sequence[Sequence[str]], settings: TableSettings, wanted: Collection[str]) -> tuple[Any, int]:
    """A score for the likeliest header among `rows`, and its place: most wanted names, then most distinct words."""
    places = range(len(rows)) if settings.header_row is None else range(len(rows))[settings.header_row - 1 :][:1]
    best = (-1, -1), 0
    for place in places:
        words = {loosely(cell) for cell in rows[place] if any(map(str.isalpha, cell))}
        if (score := (len(words.intersection(wanted)), len(words))) > best[0]:
            best = score, place
        if score[0] >= 2 and 2 * score[1] > max(map(len, rows)):
            break
    if best[0][0] < 0 and rows:
        raise InputError(f"There is no row {settings.header_row}, which `header_row` names.")
    return best


def _delimited(content: bytes, settings: TableSettings, wanted: Collection[str]) -> Sheet:
    try:
        text = content.decode(settings.encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(_not_text(settings, str(error))) from None
    if "\0" in text:
        raise InputError(_not_text(settings, "it holds zero bytes"))
    if not text.strip():
        return _EMPTY
    head = text[: csv.field_size_limit()]

    def top(separator: str, rows: int) -> tuple[list[list[str]], int]:
        lines = io.StringIO(head, newline="")
        return list(islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), rows)), lines.tell()

    separators = settings.separator or [mark for mark in SEPARATORS if mark in head] or ","
    found = {mark: _header(top(mark, settings.header_row or HEADER_ROWS)[0], settings, wanted) for mark in separators}
    separator = max(found, key=lambda mark: found[mark][0])
    above, start = top(separator, found[separator][1] + 1)
    check_size(0, len(above[-1]))
    body = pa.py_buffer((text if text.endswith("\n") else text + "\n").encode())[len(head[:start].encode()) :]
    del text
    return _body(body if body.size else pa.py_buffer(b"\n"), above[-1] or [""], len(above), separator, settings)


def _not_text(settings: TableSettings, cause: str) -> str:
    return (
        f"This is not {settings.encoding} text ({cause}). Set `encoding`: utf-16 for E-DataAid's and Excel's "
        "Unicode text, windows-1252 for older files from Windows."
    )


def _body(body: pa.Buffer, header: list[str], header_row: int, separator: str, settings: TableSettings) -> Sheet:
    names = [str(place) for place in range(len(header))]
    ragged: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        ragged[row.number] = row.text
        return "skip"

    cells = pyarrow.csv.read_csv(
        body,
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 24),
        pyarrow.csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=set_aside
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    rows = np.arange(1, len(cells) + len(ragged) + 1)
    if ragged:
        mended = [_mended(row, header, header_row + number, separator, settings) for number, row in ragged.items()]
        rows = np.concatenate([np.delete(rows, np.array(list(ragged)) - 1), list(ragged)])
        cells = pa.concat_tables([cells, _table(names, mended)]).take(rows.argsort())
        rows.sort()
    if cells.column(-1)[-1].as_py().endswith("\n") and not body[-3:].to_pybytes().rstrip().endswith(b'"'):
        raise InputError(f"A quotation mark in row {header_row + rows[-1]} is never closed.")
    return Sheet(cells.rename_columns(header), header_row + rows)


def _mended(text: str, header: list[str], number: int, separator: str, settings: TableSettings) -> list[str]:
    """A row of the wrong length, if only empty cells make it so, or it is a note such as END OF FILE."""
    cells = next(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), [])
    long = any(cell.strip() for cell in cells[len(header) :])
    note = len(cells) == 1 and "\n" not in text and not text.strip()[:1].isdigit() and separator not in text
    short = any(header[len(cells) :]) and any(map(str.strip, cells)) and not note and settings.short_rows != "pad"
    if long or short:
        raise InputError(
            f"Row {number} has {len(cells)} cells, but the header ({listing(header, 3)}) has {len(header)}: "
            f"{text[:80]!r}. Look for a stray {separator!r} or quotation mark, and check `separator` and `header_row`."
            + (" If rows only leave out their empty last cells, set `short_rows: pad`." if short else "")
        )
    return (cells + [""] * len(header))[: len(header)]


def _table(names: Sequence[str], rows: Sequence[Sequence[str]]) -> pa.Table:
    return pa.table([pa.array([row[place] for row in rows], pa.string()) for place in range(len(names))], names=names)


def _workbook(content: bytes, settings: TableSettings, wanted: Collection[str]) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook

    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if settings.sheet is not None and settings.sheet not in book.sheet_names:
            raise InputError(f"There is no sheet {settings.sheet!r}. {suggestion(settings.sheet, book.sheet_names)}")
        for name in book.sheet_names if settings.sheet is None else [settings.sheet]:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            check_size(sheet.total_height, sheet.total_width)
            if rows := [list(map(label, row)) for row in sheet.to_python(skip_empty_area=False)]:
                sheets[name] = rows, *_header(rows[: settings.header_row or HEADER_ROWS], settings, wanted)
    except CalamineError as error:
        raise InputError(f"This is not a readable workbook ({error}). If it is text, name it .csv.") from None
    if not sheets:
        return _EMPTY
    most = max(score[0] for _, score, _ in sheets.values())
    best, *others = [name for name, (_, score, _) in sheets.items() if score[0] == most]
    if others:
        raise InputError(f"The sheets {listing([best, *others])} could each hold the data. Set `sheet`.")
    rows, _, place = sheets[best]
    return Sheet(_table(rows[place], rows[place + 1 :]), np.arange(place + 2, len(rows) + 1))


def _parquet(content: bytes) -> Sheet:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(pa.BufferReader(content))
    check_size(file.metadata.num_rows, file.metadata.num_columns)
    table = file.read(use_threads=False)
    columns = [
        pa.array([None if item is None else str(item) for item in column.to_pylist()], pa.string())
        if pa.types.is_nested(column.type)
        else column.cast(pa.string())
        for column in table.columns
    ]
    return Sheet(pa.table(columns, names=table.column_names), np.arange(1, len(table) + 1))
