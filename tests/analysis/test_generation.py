import numpy as np
import pandas as pd
import pytest

from seqknow.analysis.generation.runs import Generated, generated_sets, grouped_rows, guessed
from seqknow.analysis.generation_accuracy.scoring import chance_of_match, chance_of_regular, is_regular
from seqknow.analysis.trial_labels import as_symbols
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.symbols import MISSING
from tests.study.samples import written

SYMBOLS = tuple("ABCD")
NO_REPEATS = Grammar.from_arcs(Material(random="ABCD").to_arcs())


def in_symbols(trials):
    return trials.assign(**{name: as_symbols(trials[name], list(SYMBOLS)) for name in ("stimulus", "response")})


def only_set(trials, dropped=()):
    kept = (trials["task"] == "generation").to_numpy() & ~np.isin(np.arange(len(trials)), dropped)
    return generated_sets(in_symbols(trials), kept, [], 4)[()]


@pytest.mark.parametrize(
    ("people", "dropped", "runs", "cues"),
    [
        ({"p": "ABcdAab"}, [], ["CD", "AB"], ["B", "A"]),
        ({"p": "Ba.c"}, [], ["A", "C"], ["B", None]),  # A to C is never counted
        ({"p": "Baxc"}, [], ["A", "C"], ["B", None]),  # nor across a stray key
        ({"p": "Babc"}, [1], ["BC"], [None]),  # the cue was not next to it
        ({"p": "abC cd", "q": "ab"}, [], ["AB", "CD", "AB"], [None] * 3),  # no cue from another block or person
        ({"p": "aab"}, [], ["AAB"], [None]),
    ],
)
def test_runs_and_their_cues(people, dropped, runs, cues):
    data = only_set(written(**people), dropped)
    assert ["".join(run) for run in data.runs(SYMBOLS)] == runs
    assert data.cue_symbols(SYMBOLS) == cues


@pytest.mark.parametrize("by", [["kind"], ["block"], ["kind", "block"], ["block", "flag", "text"]])
def test_groups_are_those_of_pandas_in_its_order(by):
    rng = np.random.default_rng(0)
    trials = pd.DataFrame(
        {
            "kind": pd.Categorical(rng.choice(["z", "a", None], 200), ["z", "unused", "a"]),
            "block": rng.choice([10, 2, np.nan], 200),
            "flag": pd.array(rng.choice([True, False, None], 200), "boolean"),
            "text": pd.array(rng.choice(["y", "x"], 200), "str"),
        }
    )
    chosen = rng.random(200) < 0.8
    expected = [(levels, own.index.tolist()) for levels, own in trials[chosen].groupby(by, observed=True)]
    assert [(levels, rows.tolist()) for levels, rows in grouped_rows(trials, chosen, by).items()] == expected
    assert grouped_rows(trials, np.zeros(200, bool), by) == {}


def test_guessing_keeps_the_runs_and_never_repeats_even_a_cue():
    like = only_set(written(p="AbcdAb" * 200, q="abab"))
    guess = guessed(like, NO_REPEATS, 1)
    assert list(map(len, guess.runs(SYMBOLS))) == list(map(len, like.runs(SYMBOLS)))
    assert ((guess.cues == MISSING) == (like.cues == MISSING)).all()
    for cue, run in zip(guess.cue_symbols(SYMBOLS), guess.runs(SYMBOLS), strict=True):
        assert all(a != b for a, b in zip([cue, *run], run, strict=False))
    assert np.bincount(guess.codes) / len(guess.codes) == pytest.approx(0.25, abs=0.05)


def test_regular_symbols_under_a_cycle():
    cycle = Grammar.from_arcs(Material(cycle="ABCD").to_arcs())
    data = only_set(written(p="Abcab abb"))
    np.testing.assert_array_equal(is_regular(data, cycle), [1, 1, 0, 1, np.nan, 1, 0])
    np.testing.assert_array_equal(is_regular(data.uncued(), cycle), [np.nan, 1, 0, 1, np.nan, 1, 0])
    assert chance_of_regular(data, np.ones(7, bool), cycle, NO_REPEATS, 1) == pytest.approx(1 / 3, abs=0.005)


def test_chance_is_taken_at_the_chosen_places():
    grammar = Grammar.from_arcs(Material(random="ABCD", avoid=["repeats", "reversals"]).to_arcs())
    like = Generated(np.arange(3), np.arange(3), np.array([True, False, False]), np.array([3]))
    assert chance_of_regular(like, like.starts, grammar, NO_REPEATS, 1) == 1
    # One guess in three is a reversal, after which only that symbol is known and any guess is regular.
    later = (2 / 3 + (2 / 3 * 2 / 3 + 1 / 3)) / 2
    assert chance_of_regular(like, ~like.starts, grammar, NO_REPEATS, 1) == pytest.approx(later, abs=0.005)


@pytest.mark.parametrize(
    ("avoid", "expected"),
    [
        ([], [1 / 4, 1 / 4, 1 / 4, 1 / 4, np.nan]),
        (["repeats"], [1 / 4, 1 / 3, 0, 1 / 3, np.nan]),
        (["repeats", "reversals"], [1 / 4, 1 / 3, 0, 1 / 2, np.nan]),
    ],
)
def test_the_chance_of_guessing_the_scheduled_stimulus(avoid, expected):
    trials = in_symbols(written(p="Abcda").assign(stimulus=["A", "C", "B", "A", None]))
    np.testing.assert_allclose(chance_of_match(trials, 4, avoid), expected)
