import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.ngrams.counts import Ngrams
from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.symbols import encode


@given(runs=st.lists(st.text("ABCD.", min_size=1, max_size=30), min_size=1, max_size=5), length=st.integers(2, 4))
def test_counts_and_sums_against_string_search(visser_grammar, runs, length):
    codes = encode([None if mark == "." else mark for mark in "".join(runs)], "ABCD")
    starts = np.array([place == 0 for run in runs for place in range(len(run))])
    values = np.where(np.arange(len(codes)) % 5 == 4, np.nan, np.arange(len(codes)))
    so_far = [run[: place + 1] for run in runs for place in range(len(run))]

    def ends(*strings):
        return np.array([past.endswith(strings) for past in so_far])

    legal = Ngrams.of(visser_grammar, length)
    found = np.array(
        [*legal.totals(codes, starts, {"x": values}).values(), *legal.occurrences(codes, starts).values()]
    ).T
    for name, row in zip(legal.names, found, strict=True):
        at, continued = values[ends(name)], ends(*(name[:-1] + symbol for symbol in "ABCD"))
        assert row.tolist() == [np.nansum(at), (~np.isnan(at)).sum(), len(at), continued.sum(), ends(name[:-1]).sum()]


def test_probabilities_are_conditional(visser_grammar):
    legal = Ngrams.of(visser_grammar, 3)
    expected = [
        visser_grammar.probability(n, anywhere=True) / visser_grammar.probability(n[:2], anywhere=True)
        for n in legal.names
    ]
    assert legal.probability == pytest.approx(expected)


def test_billions_of_ngrams_are_refused_and_not_listed():
    with pytest.raises(InputError, match="20,000"):
        Ngrams.of(Grammar.from_arcs(Material(random=list(range(50))).to_arcs()), 6)
