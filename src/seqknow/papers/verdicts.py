"""The rules by which replications agree with a published result, or differ from it."""

from collections.abc import Mapping
from math import nan
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.papers.published import numbers, rounding
from seqknow.settings import ALPHA
from seqknow.stats.intervals import Spread, spread


class Verdict(NamedTuple):
    agrees: bool
    value: Spread
    upper: Spread  # of the upper end, where the paper prints a range
    share: float  # of replications with the paper's outcome; NaN for a value


def judge(row: Mapping[str, str], findings: pd.DataFrame) -> Verdict:
    """Judge one row of the published table by its findings, one a replication."""
    value = spread(findings["value"])
    upper = spread(findings["upper"])
    if row["kind"] == "value":
        slack = rounding(row["value"]) if row["basis"] in ("exact", "data") else 0
        return Verdict(_covers(row["value"], value, upper, slack), value, upper, nan)
    recurs = _same_outcome(row, findings) if row["kind"] == "test" else findings["holds"] == 1
    return Verdict(recurs.mean() >= 0.5, value, upper, recurs.mean())


def printed_significant(p: str) -> bool:
    if p in ("ns", "significant"):
        return p == "significant"
    return numbers(p)[0] <= ALPHA if p.startswith("<") else numbers(p)[0] < ALPHA


def _covers(printed: str, value: Spread, upper: Spread, slack: float) -> bool:
    """Whether the printed value, or each end of a printed range, lies within the replications' 95% range."""
    ends = numbers(printed)
    if printed.startswith("<"):
        return value.low < ends[0]
    # The second of the `ends` is there only where the paper prints a range.
    for end, rebuilt in zip(ends, (value, upper), strict=False):
        if not rebuilt.low - slack <= end <= rebuilt.high + slack:
            return False
    return True


def _same_outcome(row: Mapping[str, str], findings: pd.DataFrame) -> pd.Series:
    """A result that was not significant has no direction to repeat."""
    if not printed_significant(row["p"]):
        return findings["p"] >= ALPHA
    same_sign = np.sign(findings["value"]) == np.sign(numbers(row["value"])[0])
    return (findings["p"] < ALPHA) & same_sign & (findings["holds"] != 0)
