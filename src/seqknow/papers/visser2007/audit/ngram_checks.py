"""Checks of the printed n-gram correlations, and of the tests of their differences."""

from collections.abc import Iterator
from functools import partial
from math import nan

import pandas as pd

from seqknow.grammar import Grammar
from seqknow.papers.audit.printed import Check, Printed, over_rounding, overlaps, significant, span_of
from seqknow.papers.audit.statistics import r_test
from seqknow.papers.visser2007.audit.table1_checks import HEADINGS
from seqknow.papers.visser2007.reported_tests import NGRAM_PLURALS, NGRAMS
from seqknow.stats.correlations import compare_predictors, correlation, fisher_test

ROUNDING = {"trans": 0.0005, "gen": 0.0005, "rt": 0.05}  # of the columns of Table 1


def correlation_checks(paper: Printed, table: pd.DataFrame, grammar: Grammar) -> Iterator[Check]:
    for length, kind in NGRAMS.items():
        n = len(table) if length == 4 else len(grammar.ngrams(length))
        for name in paper.rows:
            if name.startswith(f"ngram.{kind}."):
                yield r_test(paper, name, n, NGRAM_PLURALS[length])

    by_trans, by_gen, _, williams = compare_predictors(table["rt"], table["trans"], table["gen"])
    for column, r in {"trans": by_trans.r, "gen": by_gen.r}.items():
        room = _rounding_of_r(table, column)
        check = f"The correlation of Table 1's RT and {HEADINGS[column]}"
        note = f"The rounding of the table's cells can move this correlation by up to {room:.4f}."
        yield paper.equals(f"ngram.quad.s4.{column}", check, r, (r - room, r + room), note=note)

    name = "delta.quad.s4"
    printed = (paper.text("ngram.quad.s4.trans"), paper.text("ngram.quad.s4.gen"))
    yield paper.follows(name, "The difference between the two correlations", lambda trans, gen: gen - trans, *printed)

    note = f"The paper does not name its test. A two-sided test would give p = {significant(williams.p_two_sided)}."
    yield paper.equals(name, "One-sided p of Williams' test on Table 1", williams.p_less, column="p", note=note)


def change_checks(paper: Printed, grammar: Grammar) -> Iterator[Check]:
    for length, kind in NGRAMS.items():
        name = f"delta.{kind}.s1_s4"
        last = paper.text(f"ngram.{kind}.s4.trans")
        n = len(grammar.ngrams(length))
        p_with_all = _change_p(float(last), paper[name], n)
        check = f"One-sided p of Fisher's test of the change from Session 1 to 4, over {n - 1} {NGRAM_PLURALS[length]}"
        note = (
            f"The paper names neither its test nor its number of {NGRAM_PLURALS[length]}. "
            f"With all {n} that the grammar can produce, p would be {significant(p_with_all)}."
        )
        yield paper.follows(name, check, partial(_change_p, n=n - 1), last, paper.text(name), column="p", note=note)
    yield _trigram_change_check(paper, n=len(grammar.ngrams(3)) - 1)


def _trigram_change_check(paper: Printed, n: int) -> Check:
    """For trigrams alone the paper prints both correlations as well as their change, so all three must fit the p."""
    name = "delta.trigram.s1_s4"
    printed_first = paper.text("ngram.trigram.s1.trans")
    printed_last = paper.text("ngram.trigram.s4.trans")
    printed_p = paper.text(name, "p")

    def p_if_all_fit(last: float, change: float) -> float:
        first = last + change
        return _change_p(last, change, n) if overlaps((first, first), span_of(printed_first)) else nan

    least, most = over_rounding(p_if_all_fit, printed_last, paper.text(name))
    is_consistent = overlaps((least, most), span_of(printed_p))
    apart = float(printed_first) - float(printed_last)
    p_apart = _change_p(float(printed_last), apart, n)
    check = f"The p for trigrams, if both printed correlations and their printed change of {paper[name]} are right"
    note = (
        f"The two printed correlations differ by {apart:.2f}, which gives p = {p_apart:.4f}. "
        "The mismatch is slight, and depends on our guess at the test."
    )
    return paper.check(name, check, printed_p, f"{least:.4f} to {most:.4f}", is_consistent, note)


def _change_p(last: float, change: float, n: int) -> float:
    """One-sided p for the change in a correlation from Session 1 to its `last` value, as if from two samples."""
    return fisher_test(last, n, last + change, n).p_less


def _rounding_of_r(table: pd.DataFrame, column: str) -> float:
    """The most that the rounding of the table's cells can move the correlation of a column with RT, to first order."""
    r = correlation(table["rt"], table[column]).r
    total = 0.0
    for name in ("rt", column):
        for quad in table.index:
            nudged = table.copy()
            nudged.at[quad, name] += ROUNDING[name]
            total += abs(correlation(nudged["rt"], nudged[column]).r - r)
    return total
