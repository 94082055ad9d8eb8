"""Checks of the printed Table 1 against the grammar, and against what the text says of it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from seqknow.grammar import Grammar
from seqknow.hmm.distance import entropy_rate
from seqknow.papers.audit.printed import Check, Printed
from seqknow.papers.visser2007.audit.model_checks import largest_block_distance
from seqknow.papers.visser2007.claims.table1 import QUOTED_CELLS, dad_against_abcd, ends_of
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.symbols import ngram_name

HEADINGS = {"trans": "Trans", "gen": "Gen", "rt": "RT"}


def weighted_table(table1: pd.DataFrame, grammar: Grammar) -> pd.DataFrame:
    """Table 1 by quadruple, with the `weight` of each: its share, among those listed, of the grammar's trials."""
    frequency = table1["quad"].map(_quadruples(grammar)).fillna(0)
    return table1.assign(weight=frequency / frequency.sum()).set_index("quad")


def weighted_mean(table: pd.DataFrame, column: str) -> float:
    return float(table["weight"] @ table[column])


def implied_distance(table: pd.DataFrame, column: str, grammar: Grammar) -> float:
    """The distance from the grammar of a model whose probabilities are those of one column."""
    return float(-table["weight"] @ np.log(table[column])) - entropy_rate(grammar)


def checks_against_the_grammar(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Iterator[Check]:
    legal = _quadruples(grammar)
    yield paper.equals(
        "table1", "The number of quadruples in Table 1 that the grammar can produce", table.index.isin(legal).sum()
    )

    missing = ", ".join(quad for quad in legal if quad not in table.index)
    note = f"Table 1 does not list {missing}." if missing else ""
    yield paper.equals("table1", "The number of quadruples that the grammar can produce", len(legal), note=note)

    largest = largest_block_distance(paper)
    for column in ("trans", "gen"):
        implied = implied_distance(table, column, grammar)
        mean = weighted_mean(table, column)
        check = f"The distance from the grammar that Table 1's {HEADINGS[column]} column implies, against block 1's"
        note = (
            f"On average the column gives a probability of {mean:.3f} to the symbol that comes next in the grammar. "
            f"Guessing gives {paper['gen.chance'] / 100}."
        )
        yield paper.check("table1", check, f"at most {largest}", f"{implied:.3f}", implied <= largest, note)


def checks_against_the_text(paper: Printed, table: pd.DataFrame, criteria: VisserCriteria) -> Iterator[Check]:
    for name, (quad, column) in QUOTED_CELLS.items():
        check = f"The text's {HEADINGS[column]} for {quad}, against Table 1"
        yield paper.equals(name.removeprefix("visser."), check, table.at[quad, column])

    check = "The text's Trans for CDA, against Table 1's for BCDA"
    same_trials = "In the grammar CDA always follows B, so CDA and BCDA end on the same trials."
    yield paper.equals("cda.trans.session4", check, table.at["BCDA", "trans"], note=same_trials)

    rt = table.at["BCDA", "rt"]
    percent = criteria.same_rt_percent
    allowed = (rt * (1 - percent / 100), rt * (1 + percent / 100))
    check = "The text's RT for CDA, against Table 1's for BCDA"
    note = f"{same_trials} The start of a run can cut off the B, so we allow a difference of {percent:g}%."
    yield paper.equals("cda.rt.session4", check, rt, allowed, note=note)

    mean = weighted_mean(table, "rt")
    early = paper["rt.exp2.block13"]
    late = paper["rt.exp2.block23"]
    check = "Table 1's mean RT, weighted by frequency, lies between those of blocks 23 and 13"
    yield paper.check("rt.exp2.block23", check, f"{late:g} to {early:g}", f"{mean:.1f}", late <= mean <= early)


def checks_of_the_observations(paper: Printed, table1: pd.DataFrame) -> Iterator[Check]:
    """Five and 300 ms are the paper's own words here, so that changing the config's criteria faults no paper."""
    by_trans, by_gen = (ends_of(table1, column, count=5, divide_ms=300) for column in ("trans", "gen"))

    check = "The RTs of the five quadruples with the lowest Trans"
    yield paper.check("table1.five_lowest", check, "over 300", _span(by_trans.lowest), by_trans.lowest_are_slow)

    check = "The RTs of the five quadruples with the highest Trans"
    yield paper.check("table1.five_highest", check, "under 300", _span(by_trans.highest), by_trans.highest_are_fast)

    check = "The RTs of the five quadruples with the lowest Gen, and of the five with the highest"
    computed = f"{_span(by_gen.lowest)}; {_span(by_gen.highest)}"
    yield paper.check("table1.not_for_gen", check, "not split at 300", computed, by_gen.exceptions > 0)

    better = dad_against_abcd(table1)
    check = "Quadruples with DAD that are faster and likelier than ABCD"
    yield paper.check("table1.dad", check, "all", f"{better.count(1)} of {len(better)}", all(better))


def _span(rt: np.ndarray) -> str:
    return f"{rt.min()} to {rt.max()}"


def _quadruples(grammar: Grammar) -> dict[str, float]:
    return {ngram_name(quad): frequency for quad, frequency in grammar.ngrams(4).items()}
