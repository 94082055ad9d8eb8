"""Checks of Table 1 of Visser, Raijmakers and Molenaar (2007), and of the n-gram correlations that go with it."""

from collections.abc import Iterator
from functools import partial
from math import nan

import numpy as np
import pandas as pd

from seqknow.grammar import Grammar
from seqknow.hmm.distance import entropy_rate
from seqknow.papers.audit.printed import Check, Printed, over_rounding, overlaps, significant, span_of
from seqknow.papers.audit.statistics import r_test
from seqknow.papers.visser2007.audit.checks import BLOCK_DISTANCES
from seqknow.stats.correlations import compare_predictors, correlation, fisher_test
from seqknow.symbols import ngram_name

LENGTHS = {"bigram": 2, "trigram": 3, "quad": 4}
UNITS = {"bigram": "bigrams", "trigram": "trigrams", "quad": "quadruples"}
HEADINGS = {"trans": "Trans", "gen": "Gen", "rt": "RT"}
_ROUNDING = {"trans": 0.0005, "gen": 0.0005, "rt": 0.05}  # of the table's columns


def weighted_table(table1: pd.DataFrame, grammar: Grammar) -> pd.DataFrame:
    """Table 1 by quadruple, with the `weight` of each: its share, among those listed, of the grammar's trials."""
    frequency = table1["quad"].map(_quadruples(grammar)).fillna(0)
    return table1.assign(weight=frequency / frequency.sum()).set_index("quad")


def implied_distance(table: pd.DataFrame, column: str, grammar: Grammar) -> float:
    """The distance from the grammar of a model whose probabilities are those of one column."""
    return float(-table["weight"] @ np.log(table[column])) - entropy_rate(grammar)


def table_checks(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Iterator[Check]:
    legal = _quadruples(grammar)
    yield paper.equals("table1", "The legal quadruples in Table 1", table.index.isin(legal).sum())
    missing = ", ".join(quad for quad in legal if quad not in table.index)
    note = f"Table 1 does not list {missing}." if missing else ""
    yield paper.equals("table1", "The quadruples that the grammar has", len(legal), note=note)

    highest = max(paper[block] for block in BLOCK_DISTANCES)
    for column in ("trans", "gen"):
        implied, mean = implied_distance(table, column, grammar), table["weight"] @ table[column]
        check = f"The distance that the {HEADINGS[column]} column implies for Session 4 is no worse than block 1's"
        note = f"The column's mean, weighted by frequency, is {mean:.3f}. Chance is {paper['gen.chance'] / 100}."
        yield paper.check("table1", check, f"at most {highest}", f"{implied:.3f}", implied <= highest, note)

    for name in ("abcd.rt", "abcd.trans", "abcd.gen", "bdad.rt", "cdad.rt"):
        quad, column = name.split(".")
        check = f"The text's {HEADINGS[column]} for {quad.upper()}, against Table 1"
        yield paper.equals(f"table1.{name}", check, table.at[quad.upper(), column])
    for column, share in {"trans": 0, "rt": 0.01}.items():
        value, check = table.at["BCDA", column], f"The text's {HEADINGS[column]} for CDA, against Table 1's for BCDA"
        note = "Only B comes before CDA." + (" A few trials early in a run differ, so 1% is allowed." if share else "")
        span = value * (1 - share), value * (1 + share)
        yield paper.equals(f"cda.{column}.session4", check, value, span, note=note)
    mean, early, late = table["weight"] @ table["rt"], paper["rt.exp2.block13"], paper["rt.exp2.block23"]
    check = "Table 1's mean RT, weighted by frequency, lies between those of blocks 23 and 13"
    yield paper.check("rt.exp2.block23", check, f"{late:g} to {early:g}", f"{mean:.1f}", late <= mean <= early)
    yield from _claims(paper, table)


def _claims(paper: Printed, table: pd.DataFrame) -> Iterator[Check]:
    def span(rt: pd.Series) -> str:
        return f"{rt.min()} to {rt.max()}"

    low, high = table.nsmallest(5, "trans")["rt"], table.nlargest(5, "trans")["rt"]
    yield paper.check("table1.five_lowest", "RTs of the five lowest Trans", "over 300", span(low), low.min() > 300)
    yield paper.check("table1.five_highest", "RTs of the five highest Trans", "under 300", span(high), high.max() < 300)
    low, high = table.nsmallest(5, "gen")["rt"], table.nlargest(5, "gen")["rt"]
    check, computed = "RTs of the five lowest and the five highest Gen", f"{span(low)}; {span(high)}"
    yield paper.check("table1.not_for_gen", check, "not split at 300", computed, not low.min() > 300 > high.max())
    dad, abcd = table[table.index.str.contains("DAD")], table.loc["ABCD"]
    better = (dad["rt"] < abcd["rt"]) & (dad["trans"] > abcd["trans"]) & (dad["gen"] > abcd["gen"])
    check = "Quadruples with DAD that are faster and likelier than ABCD"
    yield paper.check("table1.dad", check, "all", f"{better.sum()} of {len(dad)}", better.all())


def correlation_checks(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Iterator[Check]:
    for kind, length in LENGTHS.items():
        n = len(table) if kind == "quad" else len(grammar.ngrams(length))
        for name in (name for name in paper.rows if name.startswith(f"ngram.{kind}.")):
            yield r_test(paper, name, n, UNITS[kind])

    by_trans, by_gen, _, test = compare_predictors(table["rt"], table["trans"], table["gen"])
    for column, value in {"trans": by_trans.r, "gen": by_gen.r}.items():
        room = _rounding_of_r(table, column)
        check = f"The correlation of Table 1's RT and {HEADINGS[column]}"
        note = f"The table's rounding can move it by up to {room:.4f}."
        yield paper.equals(f"ngram.quad.s4.{column}", check, value, (value - room, value + room), note=note)

    name, printed = "delta.quad.s4", (paper.text("ngram.quad.s4.trans"), paper.text("ngram.quad.s4.gen"))
    yield paper.follows(name, "The difference between the two correlations", lambda trans, gen: gen - trans, *printed)
    note = f"The paper does not name its test. Two-sided, p = {significant(test.p_two_sided)}."
    yield paper.equals(name, "One-sided p of Williams' test on Table 1", test.p_less, column="p", note=note)


def change_p(last: float, change: float, n: int) -> float:
    """One-sided p for the change in a correlation from Session 1 to its `last` value, as if from two samples."""
    return fisher_test(last, n, last + change, n).p_less


def change_checks(paper: Printed, grammar: Grammar) -> Iterator[Check]:
    for kind, length in LENGTHS.items():
        name, last, n = f"delta.{kind}.s1_s4", paper.text(f"ngram.{kind}.s4.trans"), len(grammar.ngrams(length))
        check = f"One-sided p of Fisher's test of the change from Session 1 to 4, over {n - 1} {UNITS[kind]}"
        whole = significant(change_p(float(last), paper[name], n))
        note = f"The paper names neither the test nor n. With all {n} of the grammar's, p = {whole}."
        yield paper.follows(name, check, partial(change_p, n=n - 1), last, paper.text(name), column="p", note=note)

    name, n = "delta.trigram.s1_s4", len(grammar.ngrams(3)) - 1
    first, last = paper.text("ngram.trigram.s1.trans"), paper.text("ngram.trigram.s4.trans")

    def joint_p(last: float, change: float) -> float:
        return change_p(last, change, n) if overlaps((last + change,) * 2, span_of(first)) else nan

    span = over_rounding(joint_p, last, paper.text(name))
    apart = float(first) - float(last)
    check = (
        f"p of the change for trigrams, from values that round to both correlations and to a change of {paper[name]}"
    )
    note = f"The printed correlations differ by {apart:.2f}, which gives p = {change_p(float(last), apart, n):.4f}."
    p = paper.text(name, "p")
    yield paper.check(name, check, p, f"{span[0]:.4f} to {span[1]:.4f}", overlaps(span, span_of(p)), note)


def _quadruples(grammar: Grammar) -> dict[str, float]:
    return {ngram_name(quad): frequency for quad, frequency in grammar.ngrams(4).items()}


def _rounding_of_r(table: pd.DataFrame, column: str) -> float:
    """The most that the rounding of the table's cells can move the correlation of a column with RT, to first order."""
    cells = table[["rt", column]].to_numpy().T
    nudges = np.eye(cells.size).reshape(-1, *cells.shape) * [[_ROUNDING["rt"]], [_ROUNDING[column]]]
    return sum(abs(correlation(*(cells + nudge)).r - correlation(*cells).r) for nudge in nudges)
