import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import seqknow as sk
from seqknow.hmm.markov import first_order_hmm, fit_markov
from seqknow.hmm.runs import read_runs
from seqknow.symbols import alphabet, encode, ngram_name


def read(sequences, symbols=None):
    runs = read_runs(sequences, symbols)
    return [runs.symbols[code] for code in runs.codes]


@given(
    st.lists(st.sampled_from(["1", "2", "10", "left", "A"]), min_size=2), st.sampled_from([" ", ",", ", ", ";", "\t"])
)
def test_separators_divide_symbols(sequence, separator):
    assert read([separator.join(sequence), "10"]) == [*sequence, "10"]


def test_every_function_reads_a_spaced_string_as_its_list():
    spaced, listed = ["1 2 3 1 2"], [list("12312")]
    fit = sk.fit_hmm(spaced, states=2, starts=8)
    assert fit.model.symbols == ("1", "2", "3")
    assert fit.log_likelihood == sk.fit_hmm(listed, states=2, starts=8).log_likelihood
    assert fit_markov(spaced, 1, symbols="1 2 3") == fit_markov(listed, 1)
    np.testing.assert_array_equal(sk.train_networks(spaced, "1 2 3").outputs, sk.train_networks(listed, "123").outputs)
    assert sk.Grammar.from_arcs(["1A2", "2B1", "2C1"]).probability("A B") == 0.5


@pytest.mark.parametrize(
    "words", [["left", "up", "left"], ["LEFT", "UP", "LEFT"], ["red", "green", "blue"], ["10", "11", "12", "10"]]
)
def test_words_are_not_taken_apart(words):
    with pytest.raises(sk.InputError, match="may be the symbols of one sequence"):
        sk.fit_hmm(words, states=2)
    with pytest.raises(sk.InputError, match="may be the symbols of one sequence"):
        first_order_hmm(words)
    with pytest.raises(sk.InputError, match="is one symbol"):
        sk.train_networks(words, sorted(set(words)))
    assert read([words]) == words
    assert read(words, sorted(set("".join(words)))) == list("".join(words))


@pytest.mark.parametrize("strings", [["ADB", "BCABC"], ["abca", "cab", "abca"], ["ABCD"] * 9, ["AB", "CD"], ["AB\n"]])
def test_rows_of_characters_are_read_as_such(strings):
    assert read(strings) == list("".join(strings).strip())


def test_a_space_that_is_named_as_a_symbol_stays_one():
    assert encode("a b", ["a", "b", " "]).tolist() == [0, 2, 1]


def test_digits_that_may_be_one_symbol_are_refused():
    with pytest.raises(sk.InputError, match="'11' is one symbol"):
        encode("112", range(1, 13))


def test_long_symbols_are_kept_apart_in_a_name():
    assert [ngram_name(("1", 2.0)), ngram_name(("1", "12"))] == ["12", "1 12"]


def test_the_order_of_symbols_is_the_one_that_stored_lists_rely_on():
    assert alphabet(["s2", "a", "10", "B", "s10", "2", None]) == ("2", "10", "B", "a", "s10", "s2")
