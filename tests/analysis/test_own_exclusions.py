import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.exclusions import exclude
from seqknow.analysis.selection import measured, measured_with_notes
from seqknow.errors import InputError
from seqknow.settings import validated
from seqknow.study.config import Study
from tests.study.cross_examination.labs import NOISY_RULE, by_rule, in_random_order, lab, stops
from tests.study.samples import flag, study, tables_of_study

RULES = {
    "first_trials": {"rule": "first_trials", "count": 2},
    "errors": {"rule": "errors"},
    "slow": {"rule": "bounds", "max": 700, "name": "slow"},
    "sd": {"rule": "sd", "limit": 2},
}
TRIALS = lab(people=3, blocks=2, trials=60)


def selection_in(**settings):
    config = study(exclude=list(RULES.values()), anovas={"a": {"within": ["block"]} | settings})
    return flag(TRIALS, config), config.anovas["a"]


@given(st.lists(st.sampled_from(list(RULES)), unique=True))
def test_named_rules_give_what_a_study_with_only_those_rules_gives(names):
    alone = study(exclude=[rule for name, rule in RULES.items() if name in names], anovas={"a": {"within": ["block"]}})
    expected = measured(flag(TRIALS, alone), alone.anovas["a"])
    pd.testing.assert_frame_equal(measured(*selection_in(exclude=names)), expected)


def test_trimming_goes_by_the_trials_that_the_analysis_has_left():
    cells = TRIALS.groupby(["subject", "block"])["rt"]
    kept = (TRIALS["rt"] - cells.transform("mean")).abs() <= 2 * cells.transform("std")
    trials, notes = measured_with_notes(*selection_in(exclude=["sd"]))
    assert trials.index.tolist() == TRIALS.index[kept].tolist()
    assert notes == [f"The exclusions for this analysis removed {(~kept).sum()} of all 360 RT trials."]


def test_an_error_rate_obeys_every_rule_that_it_lists_and_keeps_its_timeouts():
    trials = pd.DataFrame(
        {"subject": 1, "block": 1, "rt": [400, 900, np.nan, 0], "correct": [True, True, False, False]}
    )
    rules = [{"rule": "bounds", "min": 100, "max": 700}]
    config = study(anovas={"a": {"measure": "error_rate", "within": ["block"], "exclude": rules}})
    assert measured(flag(trials, config), config.anovas["a"])["error_rate"].to_dict() == {0: 0, 2: 100}


def test_a_score_has_its_own_rules_and_they_survive_being_stored():
    config = study(exclude=list(RULES.values()), scores={"speed": {"exclude": ["errors"], "splits": 0}})
    assert validated(Study, config.model_dump(mode="json")).scores == config.scores
    scores = tables_of_study(TRIALS, config, "scores")["scores"]
    np.testing.assert_allclose(scores["value"], TRIALS[TRIALS["correct"]].groupby("subject")["rt"].mean())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"exclude": ["slwo"]}, "anovas: a: exclude: the study has no rule called 'slwo'. Did you mean 'slow'"),
        ({"exclude": ["errors"], "measure": "error_rate"}, "would leave no error to count"),
        ({"exclude": [], "before": "sd"}, "before or exclude, not both"),
        ({"exclude": [{"rule": "sdd"}]}, "Did you mean 'sd'"),
    ],
)
def test_mistakes_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        selection_in(**settings)


def test_check_examines_the_people_whom_an_analysis_brings_back():
    trials = lab(lambda subject, block: in_random_order if subject == 2 else by_rule)
    sections = {"material": NOISY_RULE, "exclude": [{"rule": "where", "when": "subject == 2"}]}
    assert not stops(trials, **sections)
    assert "Who: subject 2." in stops(trials, **sections, anovas={"a": {"within": ["block"], "exclude": []}})


def two_sessions(seed):
    subject, session, block, _ = np.indices((6, 2, 2, 10)).reshape(4, -1)
    correct = np.random.default_rng(seed).random(len(subject)) < 0.85
    return pd.DataFrame({"subject": subject, "session": session, "block": block, "correct": correct})


def excluded_people(trials, rule):
    flagged = exclude(trials, [rule]).trials
    return set(flagged["subject"][flagged["excluded"].notna()])


@given(st.integers(0, 1000), st.sampled_from([["subject"], ["subject", "session"], ["subject", "session", "block"]]))
def test_people_are_judged_by_their_worst_block_or_session(seed, unit):
    trials = two_sessions(seed)
    worst = trials.groupby(unit)["correct"].mean().groupby("subject").min()
    assert excluded_people(trials, {"rule": "accuracy", "min": 0.8, "per": unit[-1]}) == set(worst.index[worst < 0.8])


def test_a_short_or_missing_block_is_incomplete_and_an_extra_one_is_asked_of_nobody():
    trials = two_sessions(0)
    trials = trials.drop(index=[0, 1, 2, *range(40, 50)])
    trials = pd.concat([trials, trials.tail(3).assign(block=2)], ignore_index=True)
    assert excluded_people(trials, {"rule": "completeness", "min": 0.75}) == set()
    assert excluded_people(trials, {"rule": "completeness", "min": 0.75, "per": "block"}) == {0, 1}
    assert excluded_people(trials, {"rule": "completeness", "min": 0.75, "per": "session"}) == {1}
