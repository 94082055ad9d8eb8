"""Result tables: how stages put them together, and how they are stored."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from seqknow.files import writing
from seqknow.progress import counted

Tables = dict[str, pd.DataFrame]

ROWS_AT_ONCE = 100_000  # of a CSV file, since a row takes far more memory as text


def stacked(frames: Mapping[Any, pd.DataFrame], key: str) -> pd.DataFrame:
    """The frames one under another, with a first column `key` that says which each row came from."""
    if not frames:
        return pd.DataFrame({key: []})
    table = pd.concat(frames.values(), ignore_index=True)
    table.insert(0, key, [name for name, frame in frames.items() for _ in range(len(frame))])
    return table


def stacked_tables(results: Mapping[Any, Tables], key: str, names: Iterable[str] | None = None) -> Tables:
    """`stacked` for each of several tables, such as those that every replication gave."""
    names = next(iter(results.values())) if names is None else names
    joined = {}
    for name in names:
        frames = {which: tables[name] for which, tables in results.items()}
        joined[name] = stacked(frames, key)
    return joined


def unstacked_tables(tables: Tables, key: str) -> dict[Any, Tables]:
    """The reverse of `stacked_tables`: for each value of `key`, its rows of every table, which may be none."""
    without_key = {name: table.drop(columns=key) for name, table in tables.items()}
    without_rows = {name: table.head(0) for name, table in without_key.items()}
    results: dict[Any, Tables] = {}
    for name, table in tables.items():
        for which, rows in without_key[name].groupby(table[key]):
            results.setdefault(which, dict(without_rows))[name] = rows
    return results


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Parquet keeps the types, for later stages. CSV is for people: full precision, and no text is a formula."""
    with writing(path) as partial:
        if path.suffix == ".parquet":
            table.to_parquet(partial, index=False)
            return
        names = _inert(pa.array(map(str, table.columns), pa.string())).to_pylist()
        pd.DataFrame(columns=names).to_csv(partial, index=False, lineterminator="\n")
        with partial.open("ab") as file:  # pyarrow's writer is ten times as fast as pandas'
            for first in counted(range(0, len(table), ROWS_AT_ONCE)):
                rows = table.iloc[first : first + ROWS_AT_ONCE]
                cells = pa.table([_inert(pa.array(rows[name])) for name in rows], names)
                csv.write_csv(cells, file, csv.WriteOptions(include_header=False))


def load_table(file: Path | BinaryIO, columns: Sequence[str] = ()) -> pd.DataFrame:
    """A table that was written as Parquet, or only some of its `columns`."""
    with parquet.ParquetFile(file, pre_buffer=False) as stored:  # pandas' reader takes more time and more memory
        table = stored.read(list(columns) or None, use_threads=False).to_pandas(use_threads=False)
    pa.default_memory_pool().release_unused()  # pyarrow would keep as much memory again as the table takes
    return table


def _inert(column: pa.Array) -> pa.Array:
    """Text gets an apostrophe before anything, other than a number, that a spreadsheet would take for a formula."""
    if pa.types.is_dictionary(column.type):
        return _inert(column.dictionary).take(column.indices)
    if not (pa.types.is_string(column.type) or pa.types.is_large_string(column.type)):
        return column
    number = pc.match_substring_regex(column, r"^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$")
    return pc.if_else(number, column, pc.replace_substring_regex(column, r"^(\s*[=+\-@])", r"'\1"))
