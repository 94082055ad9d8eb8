"""Formats that name their own columns and hold more than text: JSON, Parquet, and R's and SPSS's files."""

import io
import json
import re
import warnings
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from seqknow.errors import InputError
from seqknow.symbols import label
from seqknow.trials.formats.sheet import Sheet, best_sheet, check_size, choose_sheet, loosely
from seqknow.trials.settings import TableSettings

_BETWEEN_DOCUMENTS = re.compile(r"[\s,]*")


def _sheet(table: pa.Table, format: str, encoding: str | None = None, name: str | None = None) -> Sheet:
    check_size(table.num_rows, table.num_columns)
    cells = pa.table([_as_text(column) for column in table.columns], names=table.column_names)
    return Sheet(cells, np.arange(1, len(table) + 1), format, encoding, name)


def _as_text(column: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    if pa.types.is_nested(column.type):
        return pa.array([None if item is None else str(item) for item in column.to_pylist()], pa.string())
    return column.cast(pa.string())


def read_parquet(content: bytes) -> Sheet:
    from pyarrow.parquet import ParquetFile

    file = ParquetFile(pa.BufferReader(content))
    check_size(file.metadata.num_rows, file.metadata.num_columns)
    return _sheet(file.read(use_threads=False), "Parquet")


def read_spss(content: bytes) -> Sheet:
    """The values, and not their labels. Those that the file declares to be missing are missing."""
    import pyreadstat

    try:
        frame, _ = pyreadstat.read_sav(io.BytesIO(content))
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise InputError(f"This is not a readable SPSS file ({error}). Save it from SPSS as CSV.") from None
    return _sheet(pa.Table.from_pandas(frame, preserve_index=False), "SPSS")


def read_r(content: bytes, settings: TableSettings, wanted: Collection[str]) -> Sheet:
    """The data frame in an .rds file, or one of those in a workspace. No R code is run."""
    import rdata

    try:
        with warnings.catch_warnings(action="ignore"):  # about classes, such as a tibble's, that do not matter here
            saved = rdata.read_rds(io.BytesIO(content), default_encoding=settings.encoding or "utf-8")
    except Exception as error:  # the library has no error class of its own
        raise InputError(f"This is not a readable R file ({error!r}). Save it from R with write.csv().") from None
    objects = saved if isinstance(saved, dict) else {"": saved}
    frames = {str(name): frame for name, frame in objects.items() if isinstance(frame, pd.DataFrame)}
    if not frames:
        raise InputError("This R file holds no data frame. Save the trials from R with saveRDS() or write.csv().")
    known_names = {
        name: sum(loosely(str(column)) in wanted for column in frames[name]) for name in choose_sheet(frames, settings)
    }
    name = best_sheet(known_names)
    return _sheet(pa.Table.from_pandas(frames[name], preserve_index=False), "R", name=name or None)


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*(\[\s*)*\{\s*"', text))


def read_json(text: str, encoding: str) -> Sheet:
    """A row for each object. A list or an object inside one stays JSON, as in jsPsych's own CSV files."""
    records = [record for document in _documents(text) for record in _records(document)]
    names = list(dict.fromkeys(name for record in records for name in record))
    check_size(len(records), len(names))
    columns = [pa.array([_json_cell(record.get(name)) for record in records], pa.string()) for name in names]
    return _sheet(pa.table(columns, names=names), "JSON", encoding)


def _documents(text: str) -> Iterator[Any]:
    """JSON Lines has a document for each trial, and a server such as JATOS writes one for each person."""
    decoder = json.JSONDecoder()
    end = 0
    while True:
        gap = _BETWEEN_DOCUMENTS.match(text, end)
        assert gap
        if gap.end() == len(text):
            return
        try:
            document, end = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise InputError(f"This is not valid JSON ({error}).") from None
        yield document


def _records(document: Any) -> list[dict[str, Any]]:
    """The trials in a document: a list of them, one of them, or a table written column by column."""
    if isinstance(document, list):
        return [record for item in document for record in _records(item)]
    if not isinstance(document, dict):
        raise InputError(f"This JSON has the value {str(document)[:40]!r} where a trial should be an object.")
    # As in {"subject": 7, "trials": [...]}, where each trial gets the values beside the list.
    for name in ("trials", "data", "results"):
        inner = document.get(name)
        if isinstance(inner, list) and inner and all(isinstance(item, dict) for item in inner):
            shared = {key: value for key, value in document.items() if not isinstance(value, list | dict)}
            return [shared | record for record in _records(inner)]
    if document and all(isinstance(value, list | dict) for value in document.values()):
        return _from_columns(document)
    return [document]


def _from_columns(columns: dict[str, Any]) -> list[dict[str, Any]]:
    values = [list(column.values()) if isinstance(column, dict) else column for column in columns.values()]
    has_objects = any(isinstance(value, dict) for column in values for value in column)
    if has_objects or len({len(column) for column in values}) > 1:
        raise InputError("This JSON is no table. Save it as a list with an object for each trial, or as CSV.")
    return [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]


def _json_cell(value: object) -> str | None:
    if value is None:
        return None
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return label(value)
