"""Practice and a test around the training, what differs between people, and exact shares."""

import shutil
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from seqknow.cli.check import check
from seqknow.cli.stimuli import stimuli
from seqknow.design.lists import as_csv, trial_list
from seqknow.design.stimuli import grammar_of, plans
from seqknow.errors import InputError
from seqknow.papers.config import load_config
from seqknow.seeds import derive
from seqknow.settings import validated
from seqknow.sources import ROOT
from seqknow.study.config import Study
from seqknow.study.pipeline import pipeline_of
from seqknow.study.prepare import label_trials
from seqknow.study.simulate import simulate

EXAMPLE = ROOT / "examples" / "follow_up"
RULE = {"first_order": "265341", "noise": 0.4}
FOLLOWS = dict(zip("265341", "653412", strict=True))
SECOND_ORDER = "121342314324"
TEST = {"trials": 20}
RUNS = {"runs": 2, "trials": 10, "length": [3, 7], "rt_length": [10, 25]}


def study_of(material=RULE, size=12, participants=None, **changes):
    design = {"blocks_per_session": 3, "trials": 51, "groups": {"all": {"size": size}}} | changes
    return validated(Study, {"material": material, "design": design, "participants": participants or {}})


def lists_of(study):
    symbols = grammar_of(study.material).symbols
    return [trial_list(plan, study.design, symbols) for plan in plans(study.material, study.design, 1)]


def labelled(study):
    trials = simulate(study.material, study.design, study.participants, 1)["trials"]
    return label_trials(trials, study.material, study.design, study.conditions)


def test_practice_and_test_stand_around_a_training_that_they_leave_alone():
    trials = lists_of(study_of(sessions=2, practice=10, test=TEST))[1]
    blocks = trials.groupby(["block", "session", "phase", "task"])["trial"].agg(list)
    assert blocks.index.tolist() == [
        (0, 1, "practice", "rt"),
        *((block, 1, "training", "rt") for block in (1, 2, 3)),
        *((block, 2, "training", "rt") for block in (4, 5, 6)),
        *((block, 2, "test", "generation") for block in (7, 8)),
    ]
    assert blocks.tolist() == [list(range(1, length + 1)) for length in [10, *[51] * 6, 20, 20]]
    test = trials[trials["phase"] == "test"]
    assert test["instruction"].tolist() == ["exclusion"] * 20 + ["inclusion"] * 20
    assert test[["symbol", "stimulus"]].isna().all(axis=None) and (test["position"] == 0).all()
    plain = lists_of(study_of(sessions=2))[1]
    pd.testing.assert_frame_equal(trials.query("phase == 'training'")[plain.columns].reset_index(drop=True), plain)


def test_practice_is_in_random_order_and_is_lived_through_but_not_analysed():
    shown = "".join(lists_of(study_of(practice=2000))[0].query("sequence == 'random'")["symbol"])
    pairs = Counter(pairwise(shown))
    assert len(shown) == 2000 and len(pairs) == 30 and max(pairs.values()) < 100
    people = {"learner": "none", "practice_ms": 400, "practice_trials": 50}
    with_practice = labelled(study_of(participants=people, practice=2000))
    without = labelled(study_of(participants=people))
    assert with_practice["block"].tolist() == without["block"].tolist()
    assert with_practice["rt"].mean() < without["rt"].mean() - 100


@pytest.mark.parametrize("count", [2, 3, 4])
def test_orders_are_balanced_early_and_crossed_with_the_keys(count):
    test = TEST | {"instructions": dict.fromkeys("abcd"[:count], "follow")}
    study = study_of(size=6 * count, test=test)
    people = list(plans(study.material, study.design, 1))
    assert len({(plan.mapping, *plan.instructions) for plan in people}) == 6 * count
    for place in range(count):
        assert sorted(plan.instructions[place] for plan in people[:count]) == list("abcd"[:count])


def test_a_fixed_order_is_the_written_one():
    trials = pd.concat(lists_of(study_of(test=TEST | {"order": "fixed"})))
    assert set(trials.query("block == 4")["instruction"]) == {"inclusion"}
    assert set(trials["order"]) == {"inclusion first"}


@pytest.mark.parametrize(("key_mapping", "fewest", "most"), [("fixed", 1, 1), ("rotated", 6, 6), ("random", 10, 12)])
@pytest.mark.parametrize("relabel", [False, True])
def test_keys_and_labels_vary_apart_from_each_other(key_mapping, fewest, most, relabel):
    key_maps = set()
    sequences = set()
    for trials in lists_of(study_of(key_mapping=key_mapping, relabel=relabel, keys=list("sdfjkl"))):
        shown = trials["shown" if relabel else "symbol"]
        triples = sorted(set(zip(trials["symbol"], shown, trials["stimulus"], strict=True)))
        _, labels, keys = zip(*triples, strict=True)
        assert sorted(labels) == list("123456") and sorted(keys) == sorted("sdfjkl")
        assert trials["symbol_keys"][0] == "|".join(keys)
        assert trials["stimulus"].tolist() == ["sdfjkl"[position - 1] for position in trials["position"]]
        key_maps.add(frozenset(zip(labels, keys, strict=True)))
        sequences.add(labels)
    assert fewest <= len(key_maps) <= most
    assert len(sequences) >= 10 if relabel else len(sequences) == 1


def test_an_exact_share_holds_in_every_block_and_favours_no_place_or_deviant():
    study = study_of(size=200, exact_share=True)
    blocks = np.vstack([plan.stimuli for plan in plans(study.material, study.design, 1)]) + 1
    due = np.array([0, *(int(FOLLOWS[symbol]) for symbol in "123456")])[blocks[:, :-1]]
    regular = blocks[:, 1:] == due
    assert (regular.sum(axis=1) == 30).all()
    np.testing.assert_allclose(regular.mean(axis=0), 0.6, atol=0.08)
    deviants = Counter(zip(blocks[:, :-1][~regular], blocks[:, 1:][~regular], strict=True))
    np.testing.assert_allclose(list(deviants.values()), [600 * 20 / 24] * 24, rtol=0.2)


@pytest.mark.parametrize(
    ("material", "group", "irregular"),
    [
        ({"second_order": SECOND_ORDER, "noise": 0.2}, {}, [10, 10]),
        ({"cycle": SECOND_ORDER, "noise": 0.1}, {}, [5, 5]),
        (RULE | {"avoid": ["repeats", "reversals"]}, {"schedule": {"noise": [0.5, 0.1]}}, [25, 5]),
        (RULE | {"exceptions": [{"where": "block == 2", "noise": 0.2}]}, {}, [20, 10]),
        (RULE, {"generation": RUNS}, [19, 19]),
    ],
)
def test_the_analysis_finds_the_exact_share(material, group, irregular):
    groups = {"all": {"size": 6} | group}
    trials = labelled(study_of(material, exact_share=True, sessions=2, blocks_per_session=1, groups=groups))
    counts = trials.query("task == 'rt' and regularity == 'irregular'").groupby(["subject", "block"]).size()
    assert counts.tolist() == irregular * 6


@pytest.mark.parametrize(
    ("material", "message"),
    [({"asrt": "1r2r3r4r"}, "with `noise`"), ({"second_order": SECOND_ORDER, "noise": 0.2, "avoid": []}, "neither")],
)
def test_a_share_that_cannot_be_held_is_refused(material, message):
    with pytest.raises(InputError, match=message):
        study_of(material, exact_share=True)


def regular_shares(**participants):
    trials = labelled(study_of(participants=participants, trials=800, test={"trials": 200})).query("phase == 'test'")
    assert trials["response"].notna().all() and trials[["stimulus", "correct", "rt"]].isna().all(axis=None)
    last = trials.groupby(["subject", "block"])["response"].shift().dropna().astype(str)
    regular = trials["response"][last.index].astype(str) == last.map(FOLLOWS)
    return regular.groupby(trials["instruction"]).mean()


@pytest.mark.parametrize("learner", ["lag_buffer", "ngram", "srn"])
def test_a_learner_follows_the_rule_under_inclusion_and_avoids_it_under_exclusion(learner):
    shares = regular_shares(learner=learner, reversal_odds=1, fresh_odds=1)
    assert shares["exclusion"] < 0.17 and shares["inclusion"] > 0.25  # a guess is regular one time in five


@pytest.mark.parametrize("participants", [{"learner": "none"}, {"sharpness_exclusion": 0.7}])
def test_instructions_do_nothing_without_knowledge_or_without_control(participants):
    shares = regular_shares(**participants)
    assert shares["exclusion"] == pytest.approx(shares["inclusion"], abs=0.04)


def test_an_instructions_name_stays_text():
    trials = lists_of(study_of(size=1, test=TEST | {"instructions": {"=1+1": "follow"}}))[0]
    assert ",'=1+1,'=1+1 first," in as_csv(trials).splitlines()[-1]


def test_the_follow_up_is_written_as_lists_and_read_back_by_config_alone(tmp_path, capsys):
    shutil.copytree(EXAMPLE, tmp_path, dirs_exist_ok=True, ignore=lambda _, names: set(names) - {"study.yaml"})
    configs = [tmp_path / "study.yaml", tmp_path / "small.yaml"]
    configs[1].write_text("study: {design: {blocks_per_session: 3, groups: {trained: {size: 6}}}}")
    config, _ = load_config(configs)
    truth = pipeline_of(config.study).run(["flagged", "univariate"], seed=derive(config.seed, "study", 0))

    stimuli(configs, None, tmp_path / "data")
    for subject, person in truth["flagged"].groupby("subject"):
        path = tmp_path / "data" / f"subject_{subject:0>3}.csv"
        trials = pd.read_csv(path, dtype=str).assign(response="s", rt=500.0)
        key_of = dict(zip(trials["symbol"], trials["stimulus"], strict=True))
        trials.loc[24:, "response"] = [key_of[symbol] for symbol in person["response"]]
        trials.loc[24:, "rt"] = person["rt"].to_numpy()
        trials.to_csv(path, index=False)
    configs.append(shutil.copy(EXAMPLE / "with_data.yaml", tmp_path / "with_data.yaml"))
    read = pipeline_of(load_config(configs)[0].study).run(["flagged", "univariate"], folder=tmp_path)
    for name in truth["flagged"].columns.drop(["rt", "run"]):
        assert list(map(str, read["flagged"][name])) == list(map(str, truth["flagged"][name])), name
    pd.testing.assert_frame_equal(read["univariate"], truth["univariate"])
    assert "order:instruction" in set(read["univariate"]["term"])
    check(configs)
    assert "6 participants" in capsys.readouterr().out.split("ngram_balance.csv")[-1]

    configs[-1].write_text("study: {data: {files: data/subject_*.csv}}")
    with pytest.raises(InputError, match="would be analysed as training"):
        check(configs)
