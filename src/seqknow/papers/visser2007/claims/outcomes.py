"""The steps from which the claims are built. An outcome is 1 if it holds, 0 if it does not, and NaN if unknown."""

from math import isnan, nan

from seqknow.papers.claims import Finding
from seqknow.papers.visser2007.keyed_rows import Row
from seqknow.settings import ALPHA

Findings = dict[str, Finding]


def is_above(value: float, bound: float) -> float:
    margin = value - bound
    return nan if isnan(margin) else float(margin > 0)


def is_below(value: float, bound: float) -> float:
    return is_above(bound, value)


def is_significant(p: float) -> float:
    return is_below(p, ALPHA)


def is_not_significant(p: float) -> float:
    return is_above(p, ALPHA)


def all_hold(*outcomes: float) -> float:
    """Unknown if any of the outcomes is, or if there are none."""
    if not outcomes or any(isnan(outcome) for outcome in outcomes):
        return nan
    return min(outcomes)


def f_finding(test: Row, in_papers_direction: float = nan) -> Finding:
    """An F has no sign, so an outcome says whether the means differ as the paper's do."""
    return Finding(test["F"], p=test["p"], holds=in_papers_direction, df1=test["df1"], df2=test["df2"])


def r_finding(r: float, p: float, n: float) -> Finding:
    return Finding(r, p=p, df1=n - 2)
