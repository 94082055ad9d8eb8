"""A material for each group, block and person, on stimuli that are drawn apart from our grammars."""

from functools import partial

import numpy as np
import pytest

from seqknow.cli.check import check, checked
from seqknow.design.lists import trial_list
from seqknow.design.stimuli import plans
from seqknow.errors import InputError
from seqknow.study.balance import ngram_balance
from seqknow.study.pipeline import pipeline_of
from tests.biased_people import biased_people
from tests.study.cross_examination.labs import (
    NOISY_RULE,
    OTHER,
    TRAINED,
    alternating,
    by_rule,
    examined,
    in_random_order,
    lab,
    stops,
)
from tests.study.samples import flag, study, tables_of_study, written


def follows(trials, cycle):
    """Whether each stimulus ends a triplet of `cycle`."""
    shown = trials["stimulus"].astype(str)
    triplets = shown.shift(2) + shown.shift(1) + shown
    return triplets.map(lambda triplet: triplet in cycle + cycle, na_action="ignore")


def assert_labelled_by(flagged, chosen, cycle):
    chosen = chosen & (flagged["trial"] > 2)
    assert chosen.any()
    assert ((flagged["regularity"] == "regular") == follows(flagged, cycle))[chosen].all()


def test_a_first_order_rule_goes_on_from_a_deviant():
    flagged = flag(written(p="ABDABB"), study(material={"first_order": "ABCD", "noise": 0.4}))
    assert flagged["regularity"].tolist()[1:] == ["regular", "irregular", "regular", "regular", "irregular"]
    assert flagged["probability"].tolist() == pytest.approx([0.25, 0.6, 0.2, 0.6, 0.6, 0])


def two_groups_and_a_random_block():
    def stimuli(subject, block):
        if block == 3:
            return in_random_order
        return partial(by_rule, cycle=OTHER if subject > 4 else TRAINED)

    trials = lab(stimuli)
    return trials.assign(group=np.where(trials["subject"] > 4, "other", "usual"))


EXCEPTIONS = [{"where": "block == 3", "random": "1234"}, {"where": "group == 'other'", "second_order": OTHER}]


def test_each_group_and_block_has_its_own_material():
    trials = two_groups_and_a_random_block()
    material = NOISY_RULE | {"exceptions": EXCEPTIONS}
    flagged = flag(trials, study(material=material))
    assert_labelled_by(flagged, flagged["group"] == "usual", TRAINED)  # in the random block too
    assert_labelled_by(flagged, flagged["group"] == "other", OTHER)
    later = flagged[flagged["trial"] > 2]
    by_the_rule = np.where(later["regularity"] == "regular", 0.85, 0.075)
    np.testing.assert_allclose(later["probability"], np.where(later["block"] == 3, 1 / 3, by_the_rule))
    assert examined(trials, material=material) == ("", [])
    assert "do not fit the material" in stops(trials, material=NOISY_RULE | {"exceptions": EXCEPTIONS[:1]})


def test_an_exception_that_holds_nowhere_is_a_stop():
    material = NOISY_RULE | {"exceptions": [{"where": "block == 9", "noise": 0.3}]}
    assert "material.exceptions.0.where: `block == 9` holds on no trial" in stops(lab(), material=material)


def test_a_design_draws_each_group_and_block_from_its_own_material():
    groups = {"usual": {"size": 2}, "other": {"size": 2}}
    config = study(
        material={"second_order": TRAINED, "exceptions": EXCEPTIONS},
        design={"blocks_per_session": 4, "trials": 60, "groups": groups},
    )
    flagged = tables_of_design(config)
    later = flagged[flagged["trial"] > 2]
    in_sequence = later["block"] != 3
    assert follows(flagged, TRAINED)[later.index][in_sequence & (later["group"] == "usual")].all()
    assert follows(flagged, OTHER)[later.index][in_sequence & (later["group"] == "other")].all()
    assert 0.2 < (later["regularity"][~in_sequence] == "regular").mean() < 0.5
    assert ((flagged["sequence"] == "random") == (flagged["block"] == 3)).all()

    people = list(plans(config.material, config.design, 1))
    listed = trial_list(people[0], config.design, tuple("1234"))
    assert ((listed["sequence"] == "random") == (listed["block"] == 3)).all()
    balance = ngram_balance(people, config.material, config.design)
    assert (balance["expected"] > 0).all()


def tables_of_design(config):
    return pipeline_of(config).run(["flagged"], seed=1)["flagged"]


def test_a_design_knows_no_other_columns():
    material = NOISY_RULE | {"exceptions": [{"where": "age > 30", "noise": 0.3}]}
    config = study(material=material, design={"blocks_per_session": 1, "trials": 9, "groups": {"all": {"size": 1}}})
    with pytest.raises(InputError, match=r"by group, session and block.*'age'"):
        tables_of_design(config)


def test_a_design_that_is_too_short_to_infer_from_is_refused():
    design = {"blocks_per_session": 1, "trials": 9, "groups": {"all": {"size": 1}}}
    config = study(material=NOISY_RULE | {"assignment": "infer"}, design=design)
    with pytest.raises(InputError, match="too few stimuli to infer"):
        checked(config, {"flagged": tables_of_design(config)})


def test_an_assignment_can_be_computed():
    trials = written(p="ABCABC", q="ACBACB")
    columns = {
        "hit": "regularity == 'regular'",
        "is_first": "subject == 'p'",
        "order": "'ABC' if is_first else 'ACB'",
    }
    flagged = flag(trials, study(material={"cycle": "XYZ", "assignment": "order"}, conditions={"columns": columns}))
    assert "".join(flagged["stimulus"]) == "XYZ" * 4
    assert flagged["hit"].sum() == 10


def test_asrt_trials_are_labelled_after_the_random_ones_that_open_a_block():
    material = {"asrt": "2r1r3r4r"}
    trials = biased_people(material, 1, people=6, trials=85, warm_up=5)
    flagged = flag(trials, study(material=material | {"warm_up": 5}))
    truth = np.select([trials["was_due"], trials["was_learnable"]], ["pattern", "random-high"], "random-low")
    later = flagged["trial"] > 2
    assert (flagged["asrt_trial"] == truth)[later].all()
    assert flagged["asrt_trial"][~later].isna().all()
    assert (flagged["probability"][flagged["trial"] <= 5] == 0.25).all()
    assert (flagged["probability"] > 0).all()


def test_a_design_opens_its_asrt_blocks_with_random_trials():
    design = {"blocks_per_session": 40, "trials": 13, "start": "first", "groups": {"all": {"size": 1}}}
    flagged = tables_of_design(study(material={"asrt": "2r1r3r4r", "warm_up": 5}, design=design))
    shown = flagged.groupby("trial")["stimulus"].agg(lambda stimuli: "".join(sorted(set(stimuli))))
    assert shown.tolist() == ["1234"] * 5 + ["2", "1234", "1", "1234", "3", "1234", "4", "1234"]


def test_the_kinds_of_asrt_trial_do_not_differ_in_people_who_learn_nothing():
    material = {"asrt": "2r1r3r4r"}
    p = {}
    for confounds in "control", "keep":
        config = study(
            material=material,
            conditions={"confounds": confounds},
            exclude=[{"rule": "errors"}],
            anovas={"kinds": {"within": ["asrt_trial"]}},
        )
        results = [tables_of_study(biased_people(material, seed), config, "univariate") for seed in range(10)]
        p[confounds] = np.array([tables["univariate"]["p"].item() for tables in results])
    assert (p["control"] < 0.05).sum() <= 2 and (p["keep"] < 0.05).sum() >= 7


def test_a_sequence_is_inferred_for_each_person_and_exception_and_controls_are_yoked():
    def stimuli(subject, block):
        if subject > 2:
            return in_random_order
        return partial(by_rule, cycle=TRAINED if (subject == 1) == (block <= 2) else OTHER)

    exceptions = [{"where": "block > 2", "assignment": "infer"}, {"where": "subject > 2", "random": "1234"}]
    material = NOISY_RULE | {"assignment": "infer", "exceptions": exceptions}
    trials = lab(stimuli, people=4)
    flagged = flag(trials, study(material=material))
    has_trained = flagged["subject"].isin([1, 3]) == (flagged["block"] <= 2)
    assert_labelled_by(flagged, has_trained, TRAINED)
    assert_labelled_by(flagged, ~has_trained, OTHER)
    remark = "The sequence was found from the stimuli for 2 participants. There are 2 different ones."
    assert examined(trials, material=material) == ("", [remark])


def test_check_stops_where_the_stimuli_do_not_decide():
    trials = lab(lambda subject, block: in_random_order if subject == 3 else by_rule, people=5)
    trials = trials[(trials["subject"] != 5) | ((trials["block"] == 1) & (trials["trial"] <= 10))]
    trials = trials.reset_index(drop=True)
    material = NOISY_RULE | {"assignment": "infer"}
    assert "do not decide which sequence these people had.\n  Who: subject 3, 5." in stops(trials, material=material)
    assert not stops(trials, material=material, exclude=[{"rule": "where", "when": "subject in [3, 5]"}])
    flagged = flag(trials, study(material=material))
    assert flagged.loc[flagged["subject"].isin([3, 5]), ["regularity", "probability"]].isna().all(axis=None)


def test_check_lists_the_patterns_as_the_files_spell_them(tmp_path, capsys):
    trials = lab(lambda subject, block: partial(alternating, pattern="2134" if subject < 3 else "4321"), people=3)
    trials.to_csv(tmp_path / "trials.csv", index=False)
    config = "study: {data: {files: trials.csv}, material: {asrt: ArBrCrDr, assignment: infer}}"
    (tmp_path / "study.yaml").write_text(config)
    check([tmp_path / "study.yaml"])
    assert "    1 3 4 2: subject 1, 2\n    1 4 3 2: subject 3\n" in capsys.readouterr().out
