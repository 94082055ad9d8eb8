"""Columns, levels, expressions and notes in a reader's words."""

import ast

import numpy as np
import pandas as pd
import pytest

from seqknow.errors import InputError
from seqknow.report import conditions
from seqknow.report.labels import Labels, advice_in, capitalised, in_words
from seqknow.trials.syntax import FUNCTIONS
from tests.study.build import checked
from tests.study.samples import flag, study, written

GIVEN = {"grp": {"label": "training", "levels": {"b": "Blocked", "a": "Mixed"}}, "block": {"levels": {9.0: "Transfer"}}}
GIVEN["late"] = {"label": "half", "levels": {False: "first", True: "second"}}


def labels_of(**sections):
    return Labels(study(**sections).model_dump(mode="json"))


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("grp != 'a'", "training was not Mixed"),
        ("block in [8, 9] or grp not in ['b']", "block was 8 or Transfer or training was not Blocked"),
        ("200 < rt <= 3000", "RT was above 200 ms and RT was at most 3000 ms"),
        ("is_test and (block > 1 or not correct)", "“is test” held and (block was above 1 or “correct” did not hold)"),
        ("not (block == 1 and grp == 'a')", "it did not hold that (block was 1 and training was Mixed)"),
        ("stimulus == lag(stimulus, 2)", "stimulus was the same as stimulus 2 trials before"),
        ("late and lag(rt) > 900", "half was second and RT on the trial before was above 900 ms"),
        ("is_practice != 1", "“is practice” was not 1"),
        ("lag(grp) == 'a'", "training on the trial before was Mixed"),
        ("(trial - 1) % 2 == 0", "the remainder of (trial minus 1) divided by 2 was 0"),
        ("not missing(key_resp.keys)", "key resp keys was not missing"),
        ("contains(`Trial kind`, 'high')", "Trial kind contained “high”"),
        ("fill(correct, false) == true", "correct (or False if missing) was True"),
    ],
)
def test_an_expression_in_words(expression, words):
    assert labels_of(labels=GIVEN).condition(expression) == words


def test_every_function_and_operator_has_words():
    for name, (fewest, _) in FUNCTIONS.items():
        arguments = ["first_column", "'x'"][:fewest]
        assert "first column" in Labels().condition(f"{name}({', '.join(arguments)})")
    for sign in ("+", "-", "*", "/", "//", "%", "**"):
        assert sign not in Labels().condition(f"(-a {sign} b if c else (a < b) + 1) > 0")
    assert set(conditions.COMPARISONS) == set(ast.cmpop.__subclasses__()) - {ast.Is, ast.IsNot}


def test_listed_levels_take_the_configs_order_and_the_others_keep_their_places():
    random = np.random.default_rng(1)
    for _ in range(50):
        found = list(random.permutation(8))
        listed = [int(level) for level in random.permutation(10)[: random.integers(10)]]
        ordered = labels_of(labels={"block": {"levels": listed}}).order("block", found)
        assert [level for level in ordered if level in listed] == [level for level in listed if level in found]
        assert all(ordered[place] == level for place, level in enumerate(found) if level not in listed)


def test_a_table_is_ordered_by_its_first_factor_first():
    table = pd.DataFrame({"grp_level": list("aabb"), "block": [9, 1, 9, 1]}, index=[5, 5, 6, 7])
    ordered = labels_of(labels=GIVEN).ordered(table, {"grp": "grp_level", "block": "block"})
    assert ordered.to_numpy().tolist() == [["b", 9], ["b", 1], ["a", 9], ["a", 1]]


def test_a_mapped_column_has_its_label_under_both_names():
    labels = labels_of(data={"files": "a.csv", "columns": {"group": "grp"}}, labels=GIVEN)
    assert (labels.column("group"), labels.level("group", "a")) == ("training", "Mixed")


def test_names_without_labels():
    names = ["trial_type", "Block number", "blockNumber", "Trial Type", "_", "dose_0.5"]
    assert list(map(in_words, names)) == ["trial type", "Block number", "block number", "Trial Type", "_", "dose 0.5"]
    assert [capitalised(words) for words in ("trial type", "fMRI run", "")] == ["Trial type", "fMRI run", ""]
    assert Labels().cell(["is_aware", "rsi"], [np.True_, 250.0]) == "is aware: yes, RSI 250"


def test_a_note_is_parted_from_its_advice():
    column = "it's. `odd`"
    note = "The participants' 'grp' 'b' differs by 0.5 ms. `conditions.confounds: keep. x` undoes it. Williams' too."
    assert (
        labels_of(labels=GIVEN).message(note) == "The participants' training Blocked differs by 0.5 ms. Williams' too."
    )
    assert advice_in(note) == "`conditions.confounds: keep. x` undoes it."
    assert labels_of(labels={column: "odd"}).message(f"It varies with {column!r}.") == "It varies with odd."


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"blok": "part"}, "labels: There is no column 'blok'. Did you mean 'block'"),
        ({"block": {"levels": [1, 3]}}, "labels.block.levels: no trial has the level '3'. The choices are: 1, 2"),
        ({"block": {"levels": {1: "2"}}}, "the label '2' is the name of another level"),
        ({"block": {"levels": {1: "Early", 2: "Early"}}}, "2 levels have the label 'Early'"),
        ({"block": {1: "Early"}}, "unknown key 1. The choices are: label, levels"),
    ],
)
def test_a_mistaken_label_is_named(labels, message):
    with pytest.raises((InputError, ValueError), match=message):
        config = study(labels=labels)
        checked(flag(written(a="ABCABC ABCABC"), config), config)
