"""Opens a file, unpacks and decodes it, and hands it to the reader of its format."""

import bz2
import codecs
import csv
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
from bs4 import UnicodeDammit

from seqknow.errors import InputError, located
from seqknow.trials.formats import unreadable
from seqknow.trials.formats.delimited import read_delimited
from seqknow.trials.formats.sheet import HEADER_ROWS, Sheet, check_size, empty_sheet
from seqknow.trials.formats.typed_tables import is_json, read_json, read_parquet, read_r, read_spss
from seqknow.trials.formats.workbooks import read_workbook
from seqknow.trials.settings import TableSettings

MAX_BYTES = 2_000_000_000  # of one file, decompressed
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, pa.ArrowException, csv.Error)


def read_file(path: Path, settings: TableSettings, wanted: Collection[str]) -> Sheet:
    """The header is the row that has most of the `wanted` names, which are given `loosely`."""
    try:
        with located(str(path)):
            return _read(path, settings, wanted)
    except _DAMAGE as error:
        raise InputError(f"{path} cannot be read: {error}") from None


def _read(path: Path, settings: TableSettings, wanted: Collection[str]) -> Sheet:
    unpacked_name = path.stem if path.suffix.lower() in _OPENERS else path.name
    suffix = Path(unpacked_name).suffix.lower()
    unreadable.check_suffix(suffix)
    content = _content(path)
    if content in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE):
        return empty_sheet()
    if suffix in WORKBOOKS:
        return read_workbook(content, settings, wanted)
    if suffix in (".parquet", ".pq"):
        return read_parquet(content)
    if suffix in (".rds", ".rda", ".rdata"):
        return read_r(content, settings, wanted)
    if suffix in (".sav", ".zsav"):
        return read_spss(content)

    unreadable.check_first_bytes(content)
    text, encoding = _decoded(content, settings.encoding)
    del content
    unreadable.check_text(text)
    if text.isspace() or not text:
        return empty_sheet()
    if is_json(text) or suffix in (".json", ".jsonl", ".ndjson"):
        return read_json(text, encoding)
    return read_delimited(text, encoding, settings, wanted)


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding. Unless one is given: that of a byte-order mark, or UTF-8, or else Windows-1252."""
    if encoding is None:
        decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
        return decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    try:
        return content.decode(encoding).removeprefix("\ufeff"), encoding
    except UnicodeError as error:
        raise InputError(
            f"This is not {encoding} text ({error}). Set `encoding`: utf-16 for E-DataAid's and Excel's Unicode text, "
            "windows-1252 for older files from Windows. Without the setting, both are recognised."
        ) from None


@contextmanager
def _only_member(path: Path) -> Iterator[Any]:
    with zipfile.ZipFile(path) as archive:
        members = [item for item in archive.infolist() if not item.is_dir() and "__MACOSX" not in item.filename]
        has_password = any(member.flag_bits & 1 for member in members)
        if len(members) != 1 or has_password:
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
    """The file's bytes, read piece by piece so that one past the limits is refused before it fills the memory."""
    opener = _OPENERS.get(path.suffix.lower())
    opened: AbstractContextManager[Any] = opener(path) if opener else path.open("rb")
    chunks = []
    size = 0
    lines = 0
    with opened as stream:
        while chunk := stream.read(1 << 20):
            chunks.append(chunk)
            size += len(chunk)
            lines += chunk.count(b"\n") or chunk.count(b"\r")
            check_size(lines - HEADER_ROWS)
            if size > MAX_BYTES:
                raise InputError(f"The file passes the limit of {MAX_BYTES:,} bytes. Split it.")
    return b"".join(chunks)
