from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seqknow as sk
from seqknow.material import Material
from seqknow.symbols import MISSING, alphabet, encode


@st.composite
def grammars(draw):
    nodes = draw(st.integers(1, 4))
    arcs = st.tuples(st.sampled_from("ABC"), st.integers(0, nodes - 1))
    return sk.Grammar.from_arcs(
        (node, *arc) for node in range(nodes) for arc in sorted(draw(st.sets(arcs, min_size=1)))
    )


def test_the_papers_worked_strings(visser_grammar):
    assert [visser_grammar.probability(string) for string in ("ADBD", "BCABCD")] == [0.25, 0.0625]
    assert [visser_grammar.probability(string, anywhere=True) for string in ("BAC", "DAB")] == [0, 0]
    assert [len(visser_grammar.ngrams(length)) for length in (2, 3, 4)] == [8, 13, 20]
    np.testing.assert_allclose(visser_grammar.stationary, [0.2, 0.1, 0.1, 0.2, 0.2, 0.2])


def test_a_walk_has_the_grammars_frequencies(visser_grammar):
    walk = "".join(np.array(visser_grammar.symbols)[visser_grammar.walk(np.random.default_rng(0).random(100_000))])
    trigrams, counts = np.unique([walk[i : i + 3] for i in range(len(walk) - 2)], return_counts=True)
    expected = {"".join(ngram): share for ngram, share in visser_grammar.ngrams(3).items()}
    assert dict(zip(trigrams, counts / counts.sum(), strict=True)) == pytest.approx(expected, abs=0.004)


@given(grammars())
def test_strings_of_one_length_sum_to_one(grammar):
    assert sum(map(grammar.probability, product(grammar.symbols, repeat=3))) == pytest.approx(1)
    assert sum(grammar.ngrams(3).values()) == pytest.approx(1)


@given(grammars(), st.integers(0, 99))
def test_predictions_multiply_to_the_probability_of_the_string(grammar, seed):
    codes = grammar.walk(np.random.default_rng(seed).random(8), int(grammar.stationary.argmax()))
    own, best = grammar.predict(codes, np.arange(8) == 0)
    assert own.prod() == pytest.approx(grammar.probability([grammar.symbols[code] for code in codes], anywhere=True))
    assert (own <= best).all()


def test_prediction_recovers_after_an_illegal_or_missing_symbol(visser_grammar):
    own, _ = visser_grammar.predict(encode([*"BCBC", None, "C"], "ABCD"), np.arange(6) == 0)
    np.testing.assert_allclose(own, [0.3, 2 / 3, 0, 2 / 3, np.nan, 0.2])


def test_arcs_without_a_probability_share_the_rest():
    grammar = sk.Grammar.from_arcs([(0, "A", 0, 0.8), (0, "B", 0), (0, "C", 0)])
    assert [arc.probability for arc in grammar.arcs] == pytest.approx([0.8, 0.1, 0.1])


@pytest.mark.parametrize(
    ("arcs", "message"),
    [
        ([], "no arcs"),
        ([(1, "A")], "must be .from, symbol, to"),
        ([(1, "A", 2)], "No arc leaves node 2"),
        ([(1, "A", 1), (1, "A", 1)], "listed twice"),
        ([(1, "A", 1, 0.5), (1, "B", 1, 0.2)], "node 1 must sum to 1"),
        ([(1, "A", 1, -1)], "from 0 to 1"),
        (((node, "A", node + 1) for node in range(10**9)), "limit"),
    ],
)
def test_bad_arcs_are_named(arcs, message):
    with pytest.raises(sk.InputError, match=message):
        sk.Grammar.from_arcs(arcs)


def test_a_symbol_is_the_same_as_number_or_text():
    assert alphabet([10, 2.0, "2", None, 1]) == (1, "2", 10)
    assert encode([1.0, "2", np.nan], [2, "1"]).tolist() == [1, 0, MISSING]
    with pytest.raises(sk.InputError, match="Unknown symbol 'E'"):
        encode("AE", "AB")


@pytest.mark.parametrize("material", [Material(asrt="2r1r3r4r"), Material(second_order="121342314324", noise=0.1)])
def test_the_limit_on_ngrams_is_on_their_exact_number(material):
    grammar = sk.Grammar.from_arcs(material.to_arcs())
    count = len(grammar.ngrams(5))
    grammar.check_ngrams(5, count)
    with pytest.raises(sk.InputError, match="limit"):
        grammar.check_ngrams(5, count - 1)


def test_too_many_ngrams_are_refused_and_a_few_long_ones_are_listed(visser_grammar):
    with pytest.raises(sk.InputError, match="more than 250,000 n-grams of length 60"):
        visser_grammar.ngrams(60)
    cycle = sk.Grammar.from_arcs(["1A2", "2B1"])
    assert len(cycle.ngrams(60)) == 2
    for length in (10**9, -1, 2.5):
        with pytest.raises(sk.InputError, match="whole number up to 1,000"):
            cycle.ngrams(length)
