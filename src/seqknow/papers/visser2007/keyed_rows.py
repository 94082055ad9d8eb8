"""A table's rows by their keys, for the claims and the page. A result that a smaller design lacks reads as NaN."""

from collections import defaultdict
from math import nan
from typing import Any

import pandas as pd

Row = dict[str, Any]
Rows = dict[Any, Row]


def rows_by(table: pd.DataFrame, *keys: str) -> Rows:
    """Each row under its value of the one key, or its tuple of several. Any other value gives a row of NaN."""
    names = table.columns.tolist()
    rows: Rows = defaultdict(lambda: dict.fromkeys(names, nan))
    for values in table.to_numpy(object).tolist():  # the claims do this thousands of times, and `to_dict` is slow
        row = dict(zip(names, values, strict=True))
        key = tuple(row[name] for name in keys)
        rows[key if len(keys) > 1 else key[0]] = row
    return rows


def f_tests(table: pd.DataFrame) -> Rows:
    """The rows of either ANOVA table by analysis and term. Of the multivariate statistics, Pillai's trace."""
    if "test" in table:
        table = table[table["test"] == "Pillai"]
    return rows_by(table, "analysis", "term")
