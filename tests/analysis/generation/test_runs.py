import numpy as np
import pandas as pd
import pytest

from seqknow.analysis.generation.runs import generated_sets, grouped_rows, guessed
from seqknow.analysis.trial_labels import as_symbols
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.symbols import MISSING
from tests.study.samples import written

SYMBOLS = tuple("ABCD")
NO_REPEATS = Grammar.from_arcs(Material(random="ABCD").to_arcs())


def in_symbols(trials):
    return trials.assign(**{name: as_symbols(trials[name], list(SYMBOLS)) for name in ("stimulus", "response")})


def cue_symbols(data):
    return [None if cue == MISSING else SYMBOLS[cue] for cue in data.cues]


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
    assert cue_symbols(data) == cues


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
    expected = [(levels, group.index.tolist()) for levels, group in trials[chosen].groupby(by, observed=True)]
    assert [(levels, rows.tolist()) for levels, rows in grouped_rows(trials, chosen, by).items()] == expected
    assert grouped_rows(trials, np.zeros(200, bool), by) == {}


def test_guessing_keeps_the_runs_and_never_repeats_even_a_cue():
    like = only_set(written(p="AbcdAb" * 200, q="abab"))
    guess = guessed(like, NO_REPEATS, 1)
    assert list(map(len, guess.runs(SYMBOLS))) == list(map(len, like.runs(SYMBOLS)))
    assert ((guess.cues == MISSING) == (like.cues == MISSING)).all()
    for cue, run in zip(cue_symbols(guess), guess.runs(SYMBOLS), strict=True):
        assert all(a != b for a, b in zip([cue, *run], run, strict=False))
    assert np.bincount(guess.codes) / len(guess.codes) == pytest.approx(0.25, abs=0.05)
