import json

import numpy as np
import pandas as pd
import pytest
import yaml

from seqknow.cli.stimuli import stimuli
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.papers.config import load_config
from seqknow.seeds import derive
from seqknow.study.prepare import label_trials
from seqknow.study.simulate import simulate
from seqknow.trials.read import read_trials

RUNS = {"runs": 3, "trials": 15, "length": [3, 7], "rt_length": [15, 25]}
GRAMMAR = {"arcs": [list(arc) for arc in ["1A3", "1B2", "2C5", "3D4", "4B6", "5A4", "5D1", "6C5", "6D1"]]}


@pytest.fixture
def write(tmp_path):
    def lists(material=GRAMMAR, seed=3, **changes):
        groups = {"plain": {"size": 4}, "generating": {"size": 4, "generation": RUNS}}
        design = {"sessions": 2, "blocks_per_session": 2, "trials": 80, "random_blocks": [4], "groups": groups}
        config = tmp_path / "study.yaml"
        values = {"seed": seed, "study": {"material": material, "design": design | changes}}
        config.write_text(yaml.safe_dump(values, sort_keys=False))
        stimuli([config], None, tmp_path / "lists")
        return load_config([config])[0].study, sorted((tmp_path / "lists").glob("subject_*.csv"))

    return lists


@pytest.mark.parametrize(
    ("material", "keys"),
    [
        (GRAMMAR, [1, 2, 4, 5]),
        (GRAMMAR, ["z", "x", ".", "/"]),
        (GRAMMAR, ["z", "|", ".", "/"]),
        ({"second_order": "121432413423"}, None),
    ],
    ids=["digits", "signs", "a bar", "keys that are named as the symbols"],
)
def test_lists_with_responses_read_back_as_the_study(write, material, keys):
    study, paths = write(material, keys=keys)
    truth = simulate(study.material, study.design, study.participants, derive(3, "study", 0))["trials"]
    for path, (_, own) in zip(paths, truth.groupby("subject"), strict=True):
        trials = pd.read_csv(path, dtype=str)
        key_of = dict(zip(trials["symbol"], trials["stimulus"], strict=True))
        trials.assign(response=[key_of[symbol] for symbol in own["response"]], rt=own["rt"].array).to_csv(
            path, index=False
        )

    read, truth = (label_trials(t, study.material, study.design, study.conditions) for t in (read_trials(paths), truth))
    assert not truth["correct"].all()
    for name in truth.columns.drop(["rt", "run"]):  # the reader numbers runs through; run_trial shows their bounds
        assert read[name].astype(str).tolist() == truth[name].astype(str).tolist(), name
    np.testing.assert_allclose(read["rt"], truth["rt"])


def test_lists_obey_their_grammar_and_the_latin_square(write):
    study, paths = write(keys=list("dfjk"))
    trials = pd.concat(map(pd.read_csv, paths))
    for (_, block), symbols in trials.groupby(["subject", "block"])["symbol"]:
        assert (grammar_of(study.material).probability(symbols, anywhere=True) > 0) == (block != 4)
        assert (symbols != symbols.shift()).all()
    assert (trials["stimulus"] == np.array(list("dfjk"))[trials["position"] - 1]).all()
    for _, group in trials.groupby("group"):
        square = group.drop_duplicates(["subject", "symbol", "stimulus"]).pivot(
            index="subject", columns="symbol", values="stimulus"
        )
        assert all(sorted(line) == list("dfjk") for line in [*square.to_numpy(), *square.to_numpy().T])


def test_the_json_holds_the_rows_of_the_csv(write):
    path = write(keys=list("dfjk"))[1][-1]
    trials = pd.read_csv(path)
    assert json.loads(path.with_suffix(".json").read_text()) == trials.to_dict("records")
    assert trials.columns.str.fullmatch(r"[a-z][a-z_]*").all() and trials.notna().all(axis=None)


def test_the_balance_counts_what_is_shown(write):
    paths = write()[1]
    balance = pd.read_csv(paths[0].with_name("ngram_balance.csv"))
    trials = pd.concat(map(pd.read_csv, paths), ignore_index=True).query("task == 'rt'")
    trials["ngram"] = trials.groupby(["subject", "block", "run"])["symbol"].shift() + trials["symbol"]
    bigrams = balance.query("length == 2").set_index(["group", "sequence", "ngram"])
    assert bigrams["count"].to_dict() == trials.groupby(["group", "sequence", "ngram"]).size().to_dict()
    np.testing.assert_allclose(bigrams["share"], bigrams["expected"], atol=0.05)
    np.testing.assert_allclose(balance.groupby(["group", "sequence", "length"])[["share", "expected"]].sum(), 1)


def test_a_list_that_differs_is_never_overwritten(write):
    first, second, *_ = write()[1]
    drawn = first.read_bytes()
    first.unlink()
    write()
    assert first.read_bytes() == drawn
    with pytest.raises(InputError, match=r"subject_001\.csv"):
        write(seed=4)
    first.unlink()
    second.write_text("responses")
    with pytest.raises(InputError, match=r"Nothing was written.*subject_002\.csv"):
        write()
    assert second.read_text() == "responses" and not first.exists()


def test_three_keys_do_not_look_like_a_date(write):
    paths = write({"cycle": "ABC"})[1]
    assert [pd.read_csv(path)["symbol_keys"][0] for path in paths[:3]] == ["1|2|3", "2|3|1", "3|1|2"]


def test_stored_lists_with_spaces_between_the_keys_are_kept_and_read_back(write):
    study, paths = write({"cycle": "ABC"})
    stored = [path.with_suffix(suffix) for path in paths[:5] for suffix in (".csv", ".json")]
    for path in stored:
        path.write_bytes(path.read_bytes().replace(b"|", b" "))
    write({"cycle": "ABC"})
    assert not any(b"|" in path.read_bytes() for path in stored)
    trials = label_trials(read_trials(paths), study.material, study.design, study.conditions)
    assert trials["stimulus"].tolist() == trials["symbol"].tolist()


def test_labels_stay_text(write):
    names = ["=1+1", "[1 + 1]", 'a,"b" é']
    paths = write(groups={name: {"size": 1} for name in names})[1]
    assert [pd.read_csv(path)["group"][0] for path in paths] == ["'=1+1", "'[1 + 1]", names[2]]
    assert [json.loads(path.with_suffix(".json").read_text())[0]["group"] for path in paths] == names


@pytest.mark.parametrize("key", ["=", ",", "left shift", "NA"])
def test_a_key_that_would_not_come_back_is_refused(write, key, tmp_path):
    with pytest.raises(InputError, match=r"design\.keys"):
        write(keys=["a", "b", "c", key])
    assert not (tmp_path / "lists").exists()


def test_the_study_must_be_named_where_there_are_two(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="visser2007, cleeremans1997"):
        stimuli([], None, tmp_path)
    with pytest.raises(InputError, match="Did you mean 'visser2007'"):
        stimuli([], "visser", tmp_path)
