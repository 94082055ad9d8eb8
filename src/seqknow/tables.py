"""Result tables: how stages put them together, and how they are stored."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from seqknow.files import writing

Tables = dict[str, pd.DataFrame]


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
    return {name: stacked({which: tables[name] for which, tables in results.items()}, key) for name in names}


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Parquet keeps the types, for later stages. CSV is for people: full precision, and no text is a formula."""
    with writing(path) as partial:
        if path.suffix == ".parquet":
            table.to_parquet(partial, index=False)
            return
        text = table.select_dtypes(exclude=["number", "bool", "boolean"]).columns
        safe = table.assign(**{name: _inert(table[name]) for name in text})
        safe.to_csv(partial, index=False, header=list(_inert(pd.Series(table.columns))), lineterminator="\n")


def _inert(column: pd.Series) -> pd.Series:
    """Text with an apostrophe before anything, other than a number, that a spreadsheet would take for a formula."""
    text = column.astype("str")
    formula = text.str.match(r"\s*[=+\-@]") & ~text.str.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
    return text.mask(formula, "'" + text)
