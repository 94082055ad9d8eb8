"""The rules by which replications agree with a published result, differ from it, or leave it undecided."""

from collections.abc import Mapping
from math import inf, nan, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.papers.published import numbers, rounding
from seqknow.settings import ALPHA
from seqknow.stats.intervals import Spread, binomial_interval, spread

AGREES = "agrees"
DIFFERS = "differs"
UNDECIDED = "undecided"
NOT_TESTED = "not tested"

ABOUT_PEOPLE = ("calibrated", "predicted")  # the bases of the rows that rest on simulated participants
NOT_SAMPLED = ("exact", "data")  # the bases that have one result, and no Monte Carlo error
FEWEST_FOR_A_RANGE = 10  # replications
# In n normal values, an end of the central 95% has a standard error of 2.67 SD / sqrt(n), and lies 1.96 SD from the
# median. So 95% of its estimates miss that distance by less than this share of it, over sqrt(n).
END_ERROR = 2.67


class Verdict(NamedTuple):
    outcome: str = NOT_TESTED
    value: Spread = Spread()
    upper: Spread = Spread()  # of the upper end, where the paper prints a range
    share: float = nan  # of replications with the paper's outcome; NaN for a value
    size: str | None = None  # the verdict on the value, or on a test's statistic as if it were one
    replications: int | None = None  # None where there is one result
    second_share: float = nan  # for a claim, the share by a second measure


def judge(row: Mapping[str, str], findings: pd.DataFrame, approximate: bool = False) -> Verdict:
    """Judge one row of the published table by its findings, one a replication.

    An `approximate` value is read as rounded at its last digit that is not 0, and so is one that is "about" a number.
    """
    replications = None if row["basis"] in NOT_SAMPLED else len(findings)
    value = spread(findings["value"])
    upper = spread(findings["upper"])
    size = None
    if row["kind"] != "claim":
        size = _judge_value(row["value"], value, upper, replications, approximate)
    if row["kind"] == "value":
        return Verdict(str(size), value, upper, nan, size, replications)
    recurs = same_outcome(row, findings)
    outcome = _judge_share(recurs, replications)
    return Verdict(outcome, value, upper, recurs.mean(), size, replications, findings["second_holds"].mean())


def same_outcome(row: Mapping[str, str], findings: pd.DataFrame) -> pd.Series:
    """Whether each run gives the paper's outcome. A test that was not significant has no direction to repeat."""
    if row["kind"] == "claim":
        return findings["holds"] == 1
    if not printed_significant(row["p"]):
        return findings["p"] >= ALPHA
    same_sign = np.sign(findings["value"]) == np.sign(numbers(row["value"])[0])
    return (findings["p"] < ALPHA) & same_sign & (findings["holds"] != 0)


def printed_significant(p: str) -> bool:
    if p in ("ns", "significant"):
        return p == "significant"
    return numbers(p)[0] <= ALPHA if p.startswith("<") else numbers(p)[0] < ALPHA


def _judge_share(recurs: pd.Series, replications: int | None) -> str:
    """An outcome must recur in at least half of the replications. It is undecided if its interval includes a half."""
    if replications:
        low, high = binomial_interval(recurs.sum(), replications)
        if low < 0.5 < high:
            return UNDECIDED
    return AGREES if recurs.mean() >= 0.5 else DIFFERS


def _judge_value(printed: str, value: Spread, upper: Spread, replications: int | None, approximate: bool) -> str:
    """Each number that is printed, or one that rounds to it, must lie within the replications' 95% range."""
    slack = rounding(printed, approximate or printed.startswith("about"))
    outcomes = set()
    # There is a second number only where the paper prints a range.
    for number, rebuilt in zip(numbers(printed), (value, upper), strict=False):
        if printed.startswith("<"):
            outcomes.add(_judge_overlap(-inf, number, rebuilt, replications))
        else:
            outcomes.add(_judge_overlap(number - slack, number + slack, rebuilt, replications))
    return next(outcome for outcome in (DIFFERS, UNDECIDED, AGREES) if outcome in outcomes)


def _judge_overlap(least: float, most: float, rebuilt: Spread, replications: int | None) -> str:
    """Whether the values from `least` to `most` meet the range, wherever Monte Carlo error may put its ends."""
    if np.isnan(rebuilt.median):
        return DIFFERS
    if replications and replications < FEWEST_FOR_A_RANGE:
        return UNDECIDED
    error = END_ERROR / sqrt(replications) if replications else 0

    def meets_the_range(stretch: float) -> bool:
        low = rebuilt.median - stretch * (rebuilt.median - rebuilt.low)
        high = rebuilt.median + stretch * (rebuilt.high - rebuilt.median)
        return most >= low and least <= high

    if meets_the_range(1 / (1 + error)):
        return AGREES
    return UNDECIDED if meets_the_range(1 / (1 - error)) else DIFFERS
