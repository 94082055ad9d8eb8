"""What one run of a study says about one published result. A finding never sees the published value."""

from collections.abc import Callable, Mapping
from math import nan
from typing import NamedTuple

import pandas as pd

from seqknow.tables import stacked


class Finding(NamedTuple):
    value: float = nan  # in the paper's units; for a test, its statistic
    upper: float = nan  # where the paper prints a range, `value` is its lower end and this its upper
    p: float = nan
    holds: float = nan  # for a claim, 1 or 0; for an F test, whether the effect runs in the paper's direction
    df1: float = nan
    df2: float = nan


def findings_table(findings: Mapping[str, Finding]) -> pd.DataFrame:
    table = pd.DataFrame(list(findings.values()), columns=Finding._fields, dtype=float)
    return table.assign(id=list(findings))[["id", *Finding._fields]]


def findings_by_replication(find: Callable[..., Mapping[str, Finding]], **tables: pd.DataFrame) -> pd.DataFrame:
    """Call `find` on each replication's rows of `tables`, as if they came from a single run."""
    parts = {name: dict(iter(table.groupby("replication"))) for name, table in tables.items()}
    return stacked(
        {
            number: findings_table(find(**{name: own[number] for name, own in parts.items()}))
            for number in next(iter(parts.values()))
        },
        "replication",
    )
