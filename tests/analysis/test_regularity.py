"""Regular and irregular symbols, against rules that are written out."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seqknow.analysis.regularity import is_regular, regularity_of
from seqknow.design.stimuli import grammar_of
from seqknow.material import Material
from seqknow.symbols import MISSING, encode
from tests.analysis.test_trial_labels import marked
from tests.study.samples import ARCS

SOC = "121342314324"
TRIPLETS = {(SOC * 2)[place : place + 3] for place in range(12)}


def regular(material, string):
    material = Material(**material)
    codes = encode([None if mark == "." else mark for mark in string], grammar_of(material).symbols)
    return is_regular(material, codes, np.arange(len(codes)) == 0)


def random_string(symbols, seed=0, length=400):
    return "".join(np.random.default_rng(seed).choice(list(symbols), length))


@pytest.mark.parametrize("material", [{"second_order": SOC}, {"second_order": SOC, "noise": 0.8}, {"cycle": SOC}])
def test_a_second_order_rule_goes_by_the_triplet_whatever_came_before(material):
    string = random_string("1234")
    triplets = [string[place - 2 : place + 1] for place in range(2, len(string))]
    expected = [np.nan if triplet[0] == triplet[1] else triplet in TRIPLETS for triplet in triplets]
    np.testing.assert_array_equal(regular(material, string), [np.nan, np.nan, *expected])


def test_a_graph_goes_by_the_last_symbol():
    edges = ["AB", "BC", "CD", "DA", "AC"]
    string = random_string("ABCD")
    expected = [a + b in edges or b + a in edges for a, b in pairwise(string)]
    np.testing.assert_array_equal(regular({"graph": [list(edge) for edge in edges]}, string), [np.nan, *expected])


@pytest.mark.parametrize("seed", range(3))
def test_any_grammar_goes_by_the_fewest_last_symbols_that_settle_it(seed):
    def successors(context):
        nodes = {arc[0] for arc in ARCS}
        for symbol in context:
            nodes = {target for source, emitted, target in ARCS if source in nodes and emitted == symbol}
        return {frozenset(emitted for source, emitted, _ in ARCS if source == node) for node in nodes}

    def by_hand(string, place):
        for length in range(min(place, 6) + 1):
            found = successors(string[place - length : place])
            if len(found) == 1:
                return string[place] in found.pop()
        return np.nan

    string = random_string("ABCD", seed)
    expected = [by_hand(string, place) for place in range(len(string))]
    np.testing.assert_array_equal(regular({"arcs": ARCS}, string), expected)


def test_a_missing_symbol_ends_the_context():
    np.testing.assert_array_equal(regular({"cycle": "ABC"}, "AB.CAA"), [np.nan, 1, np.nan, np.nan, 1, 0])


def test_a_grammar_that_hides_its_node_goes_by_the_run_so_far():
    arcs = [[1, "A", 2, 0.9], [1, "B", 2], [2, "B", 1, 0.9], [2, "A", 1]]
    assert regular({"arcs": arcs}, "AB" * 6 + "BBA")[-4:].tolist() == [1, 0, 1, 1]


def test_an_asrt_goes_by_the_symbol_two_trials_back():
    np.testing.assert_array_equal(regular({"asrt": "2r1r3r4r"}, "241134"), [np.nan, np.nan, 1, 0, 1, 0])


@given(marked(3))
def test_triplets_against_a_loop(sequence):
    codes, starts = sequence
    after = {1: 0, 0: 2, 2: 3, 3: 1}
    expected = [
        np.nan
        if t < 2 or starts[t] or starts[t - 1] or MISSING in (codes[t], codes[t - 2])
        else after[codes[t - 2]] == codes[t]
        for t in range(len(codes))
    ]
    np.testing.assert_array_equal(is_regular(Material(asrt="2r1r3r4r"), codes, starts), expected)


@settings(deadline=None)
@given(marked(3), st.sampled_from([{"asrt": "2r1r3r4r"}, {"cycle": SOC, "noise": 0.2}, {"arcs": ARCS}]))
def test_no_run_depends_on_another(sequence, material):
    codes, starts = sequence
    material = Material(**material)
    generation = np.zeros(len(codes), bool)
    runs = np.split(np.arange(len(codes)), np.flatnonzero(starts)[1:])
    apart = [regularity_of(material, codes[rows], starts[rows], generation[rows]) for rows in runs]
    np.testing.assert_array_equal(regularity_of(material, codes, starts, generation), np.concatenate(apart))
