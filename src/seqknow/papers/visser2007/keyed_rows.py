"""A table's rows by their keys, for the claims and the page. A result that a smaller design lacks reads as NaN."""

from collections import defaultdict
from math import nan
from operator import itemgetter
from typing import Any

import pandas as pd

Row = dict[str, Any]
Rows = dict[Any, Row]


def rows_by(table: pd.DataFrame, *keys: str, **only: object) -> Rows:
    """Each row under its value of the one key, or its tuple of several. Any other value gives a row of NaN.

    `only` names columns, each with the value that a row must have to be taken.
    """
    names = table.columns.tolist()
    rows: Rows = defaultdict(lambda: dict.fromkeys(names, nan))
    key_of = itemgetter(*keys)
    cells = table.to_numpy(object)  # the claims do this thousands of times, and pandas' own ways are slow
    for name, value in only.items():
        cells = cells[cells[:, names.index(name)] == value]
    for values in cells.tolist():
        row = dict(zip(names, values, strict=True))
        rows[key_of(row)] = row
    return rows


def f_tests(table: pd.DataFrame) -> Rows:
    """The rows of either ANOVA table by analysis and term. Of the multivariate statistics, Pillai's trace."""
    if "test" in table:
        return rows_by(table, "analysis", "term", test="Pillai")
    return rows_by(table, "analysis", "term")
