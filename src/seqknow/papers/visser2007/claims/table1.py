"""The paper's observations on its Table 1. The audit puts the printed table through the same steps."""

from math import nan
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.claims.outcomes import Findings, all_hold, is_above, is_below
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.papers.visser2007.keyed_rows import rows_by

# The cells that the text quotes, each a quadruple and a column.
QUOTED_CELLS = {
    "visser.table1.abcd.rt": ("ABCD", "rt"),
    "visser.table1.abcd.trans": ("ABCD", "trans"),
    "visser.table1.abcd.gen": ("ABCD", "gen"),
    "visser.table1.bdad.rt": ("BDAD", "rt"),
    "visser.table1.cdad.rt": ("CDAD", "rt"),
}


@claim(*QUOTED_CELLS)
def quoted_cells(table1: pd.DataFrame) -> Findings:
    quadruples = rows_by(table1, "quad")
    return {name: Finding(quadruples[quad][column]) for name, (quad, column) in QUOTED_CELLS.items()}


@claim("visser.table1.dad")
def dad_is_known_better_than_abcd(table1: pd.DataFrame) -> Finding:
    """The claim holds if each of BDAD, CDAD and DADB has a shorter RT than ABCD, and both a higher transition
    probability and a higher generated probability. The value is the number of them that do.
    """
    outcomes = dad_against_abcd(table1)
    return Finding(outcomes.count(1), holds=all_hold(*outcomes))


@claim("visser.table1.five_lowest")
def least_probable_are_slow(table1: pd.DataFrame, criteria: VisserCriteria) -> Finding:
    """The claim holds if the {table_ends} quadruples with the lowest transition probabilities all have RTs above
    {divide_ms:g} ms. It therefore depends on how fast the group is overall.
    """
    return Finding(holds=ends_of(table1, "trans", criteria.table_ends, criteria.divide_ms).lowest_are_slow)


@claim("visser.table1.five_highest")
def most_probable_are_fast(table1: pd.DataFrame, criteria: VisserCriteria) -> Finding:
    """The claim holds if the {table_ends} quadruples with the highest transition probabilities all have RTs below
    {divide_ms:g} ms. It therefore depends on how fast the group is overall.
    """
    return Finding(holds=ends_of(table1, "trans", criteria.table_ends, criteria.divide_ms).highest_are_fast)


@claim("visser.table1.not_for_gen")
def generated_probabilities_do_not_sort_rts(table1: pd.DataFrame, criteria: VisserCriteria) -> Finding:
    """The {table_ends} least probable quadruples should take over {divide_ms:g} ms, and the {table_ends} most probable
    should take less. The claim holds if there are more exceptions when the quadruples are sorted by generated
    probability than when they are sorted by transition probability. The value is the number of exceptions for generated
    probability.
    """
    by_gen = ends_of(table1, "gen", criteria.table_ends, criteria.divide_ms)
    by_trans = ends_of(table1, "trans", criteria.table_ends, criteria.divide_ms)
    return Finding(by_gen.exceptions, holds=is_above(by_gen.exceptions, by_trans.exceptions))


def dad_against_abcd(table1: pd.DataFrame) -> list[float]:
    """For each quadruple that contains DAD, whether it is faster than ABCD and more probable by both measures."""
    quadruples = rows_by(table1, "quad")
    with_dad = [row for name, row in quadruples.items() if "DAD" in name]
    abcd = quadruples["ABCD"]
    outcomes = []
    for row in with_dad:
        faster = is_below(row["rt"], abcd["rt"])
        more_probable = all_hold(is_above(row["trans"], abcd["trans"]), is_above(row["gen"], abcd["gen"]))
        outcomes.append(all_hold(faster, more_probable))
    return outcomes


class Ends(NamedTuple):
    """The RTs of the least and of the most probable quadruples, and on which side of a dividing RT they lie."""

    lowest: np.ndarray
    highest: np.ndarray
    lowest_are_slow: float
    highest_are_fast: float
    exceptions: float  # how many of them lie on the other side


def ends_of(table1: pd.DataFrame, column: str, count: int, divide_ms: float) -> Ends:
    """`count` quadruples at either end, when those without a missing value are sorted by `column`."""
    rt = table1.dropna().sort_values(column, kind="stable")["rt"].to_numpy()
    lowest = rt[:count]
    highest = rt[-count:]
    slow = [is_above(value, divide_ms) for value in lowest]
    fast = [is_below(value, divide_ms) for value in highest]
    exceptions = slow.count(0) + fast.count(0) if len(rt) else nan
    return Ends(lowest, highest, all_hold(*slow), all_hold(*fast), exceptions)
