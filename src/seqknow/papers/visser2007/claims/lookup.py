"""What the findings share. A result that a smaller design lacks is NaN, and so is a claim that rests on it."""

from collections import defaultdict
from math import isnan, nan
from typing import Any

import pandas as pd

from seqknow.papers.claims import Finding

Findings = dict[str, Finding]
Rows = dict[Any, dict[str, Any]]


def rows(table: pd.DataFrame, *keys: str) -> Rows:
    """A table's rows by the values of `keys`. Any other key gives a row of NaN."""
    columns = {name: column.tolist() for name, column in table.items()}
    found: Rows = defaultdict(lambda: dict.fromkeys(columns, nan))
    for values in zip(*columns.values(), strict=True):
        row = dict(zip(columns, values, strict=True))
        found[tuple(row[key] for key in keys) if len(keys) > 1 else row[keys[0]]] = row
    return found


def f_tests(table: pd.DataFrame) -> Rows:
    """The rows of either ANOVA table by analysis and term. Of the multivariate statistics, Pillai's trace."""
    table = table[table["test"] == "Pillai"] if "test" in table else table
    return rows(table[["analysis", "term", "F", "df1", "df2", "p", "partial_eta_sq"]], "analysis", "term")


def positive(*margins: float) -> float:
    """1 if every margin is above 0 and 0 if not, unless one of them is unknown."""
    return nan if not margins or any(map(isnan, margins)) else float(min(margins) > 0)


def f_finding(test: dict[str, Any], effect: float = nan) -> Finding:
    """`effect` is above 0 where the means differ in the direction that the paper states."""
    return Finding(test["F"], p=test["p"], holds=positive(effect), df1=test["df1"], df2=test["df2"])


def r_finding(r: float, p: float, n: float) -> Finding:
    return Finding(r, p=p, df1=n - 2)
