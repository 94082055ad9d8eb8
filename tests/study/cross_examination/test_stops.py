"""Data that contradict their config or each other are stopped, and the setting that a stop offers lets them through."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
import yaml

from tests.study.cross_examination.labs import (
    EXCLUDE,
    NOISY_RULE,
    OTHER,
    TRAINED,
    alternating,
    by_cycle,
    by_rule,
    examined,
    in_random_order,
    lab,
    stops,
)
from tests.study.samples import simulated

CLEAN = lab()
OTHER_RULE = partial(by_rule, cycle=OTHER)
KEYS = {"keys": {"a": 1, "s": 2, "k": 3, "l": 4}}


def offered(message):
    """The settings that the stops offer, as one section."""
    settings = {}
    for line in re.findall("as_intended: .*", message):
        settings |= yaml.safe_load(line)["as_intended"]
    return settings


def assert_stops(trials, expected, data=None, **sections):
    message = stops(trials, data, **sections)
    assert offered(message) == expected, message
    still, remarks = examined(trials, data, as_intended=expected, **sections)
    assert not still
    assert sum("accepted as intended" in remark for remark in remarks) == len(expected)
    return message


def changed(where, trials=CLEAN, **columns):
    """The trials with other values where the expression holds. Each is a constant or a function of the table."""
    others = trials.assign(**columns)
    rows = trials.eval(where)
    return trials.assign(**{name: trials[name].mask(rows, others[name]) for name in columns})


def swapped(pairs):
    return lambda trials: trials["response"].replace(pairs)


def rescored(trials):
    return trials.assign(correct=trials["response"] == trials["stimulus"])


def everyone(source):
    return lab(lambda subject, block: source)


@pytest.mark.parametrize(
    ("source", "material", "said"),
    [
        (OTHER_RULE, NOISY_RULE, "where it gives 15%"),
        (in_random_order, NOISY_RULE, "do not fit"),
        (partial(by_rule, noise=0.3), NOISY_RULE, "`noise`"),
        (by_cycle, NOISY_RULE, "more regular"),
        (by_rule, {"second_order": TRAINED}, "where it gives 0%"),
        (by_cycle, {"cycle": "121342314342"}, "mistyped"),
        (alternating, {"asrt": "1r2r3r4r"}, "do not fit"),
        (alternating, {"random": "1234"}, "`avoid`"),
        (partial(in_random_order, symbols="12345"), {"random": "1234"}, "lacks the symbols 5"),
    ],
)
def test_a_material_that_nobody_had(source, material, said):
    assert said in assert_stops(everyone(source), {"stimuli": True}, material=material)


@pytest.mark.parametrize("column", [None, "group", "sequence"])
def test_people_who_had_the_other_sequence_are_named_and_are_no_control_group(column):
    trials = lab(lambda subject, block: by_rule if subject % 2 else OTHER_RULE)
    if column:
        trials[column] = np.where(trials["subject"] % 2, "A", "B")
    message = assert_stops(trials, {"stimuli": "subject in [2, 4, 6, 8]"}, material=NOISY_RULE)
    assert "Who: subject 2, 4, 6, 8." in message and "material.assignment" in message


def test_a_shared_random_block_hides_nobody_with_the_other_sequence():
    trials = lab(lambda subject, block: in_random_order if block == 3 else OTHER_RULE if subject == 5 else by_rule)
    assert_stops(trials, {"stimuli": "subject in [5] and block in [1, 2, 4]"}, material=NOISY_RULE)


def test_one_persons_block_is_named():
    trials = lab(lambda subject, block: in_random_order if (subject, block) == (2, 3) else by_rule)
    assert_stops(trials, {"stimuli": "subject in [2] and block in [3]"}, material=NOISY_RULE)


def test_the_random_block_is_not_the_one_declared():
    trials = lab(lambda subject, block: in_random_order if block == 3 else by_rule)
    conditions = {"columns": {"sequence": "'random' if block == 4 else 'trained'"}}
    assert_stops(trials, {"stimuli": "block in [3]"}, material=NOISY_RULE, conditions=conditions)


def test_a_sequence_column_that_marks_single_trials_hides_no_wrong_pattern():
    trials = lab(alternating)
    trials["sequence"] = np.where(trials["trial"] % 2, "pattern", "random")
    assert_stops(trials, {"stimuli": True}, material={"asrt": "1r2r3r4r"})
    assert not stops(trials, material={"asrt": "2r1r3r4r"})


def test_tails_that_follow_other_heads_than_the_material_says():
    trials = simulated({"embedded": {"outer": "ABC", "tokens": "XYZ"}}, generation=None)
    assert not stops(trials, material={"embedded": {"outer": "ABC", "tokens": "XYZ"}})
    assert "do not fit" in stops(trials, material={"embedded": {"outer": "ACB", "tokens": "XYZ"}})


def test_rows_sorted_by_stimulus_without_a_material():
    assert_stops(CLEAN.sort_values(["subject", "block", "stimulus"], ignore_index=True), {"stimuli": True})


ROTATED = {"1": "2", "2": "3", "3": "4", "4": "1"}


@pytest.mark.parametrize(
    ("trials", "data", "expected"),
    [
        (CLEAN.assign(response=swapped(ROTATED)), KEYS, True),
        (CLEAN.assign(response=swapped({"1": "2", "2": "1"})), KEYS, True),
        (CLEAN.assign(response=swapped({"1": "2"})), KEYS, True),
        (CLEAN.assign(response=swapped(dict(zip("1234", "ABCD", strict=True)))), KEYS, True),
        (CLEAN.assign(response=swapped(dict(zip("1234", "0123", strict=True)))), None, True),
        (CLEAN.assign(stimulus=np.roll(CLEAN["stimulus"], 1)), None, True),
        (CLEAN.assign(correct=True), None, True),
        (CLEAN.assign(stimulus=CLEAN["response"]), None, True),
        (changed("subject == 3", response=swapped(ROTATED)), None, "subject in [3]"),
    ],
)
def test_scores_that_contradict_the_keys_and_the_stimuli(trials, data, expected):
    assert_stops(trials, {"scoring": expected}, data)


def test_a_column_of_errors_mapped_as_correct():
    assert "map it to `error`" in stops(CLEAN.assign(correct=~CLEAN["correct"]))


@pytest.mark.parametrize(
    ("trials", "expected"),
    [
        (rescored(changed("subject == 3", response=swapped(ROTATED))), "subject in [3]"),
        (rescored(changed("subject == 3", response=swapped({"1": "2", "2": "1"}))), "subject in [3]"),
        (rescored(changed("subject == 6", response=swapped({"4": None}))), "subject in [6]"),
        (rescored(changed("block == 4", response=None)), "block in [4]"),
        (rescored(changed("block == 2 and subject == 7", response=None)), "subject in [7] and block in [2]"),
    ],
)
@pytest.mark.parametrize("rules", [EXCLUDE, [*EXCLUDE, {"rule": "after_error"}]])
def test_next_to_no_correct_responses(trials, expected, rules):
    assert_stops(trials, {"errors": expected}, exclude=rules)


def times(factor):
    return lambda trials: factor * trials["rt"]


def clock(trials):
    return trials.groupby(["subject", "block"])["rt"].cumsum() / 50


@pytest.mark.parametrize(
    ("trials", "expected"),
    [
        (changed("subject == 2", rt=np.nan), {"missing": "subject in [2]"}),
        (changed("block == 4", rt=0), {"missing": "block in [4]"}),
        (changed("subject == 2", stimulus=None), {"missing": "subject in [2]"}),
        (changed("block == 2", rt=times(0.001)), {"rt_size": "block in [2]"}),
        (changed("block == 2 and subject == 1", rt=times(1000)), {"rt_size": "subject in [1] and block in [2]"}),
        (changed("subject == 4 and trial > 60", rt=times(0.001)), {"rt_size": "subject in [4]"}),
        (changed("subject == 4", rt=times(10)), {"rt_size": "subject in [4]"}),
        (changed("subject == 4", rt=times(0.1)), {"rt_size": "subject in [4]"}),
        (CLEAN.assign(rt=times(0.1)), {"rt_size": True}),
        (
            changed("subject == 2 and block == 1 and trial == 9", rt=1.7e12),
            {"rt_size": "subject in [2] and block in [1]"},
        ),
        (CLEAN.assign(rt=500.0), {"rt_pattern": True}),
        (CLEAN.assign(rt=500.0 + CLEAN["rt"] % 3), {"rt_pattern": True}),
        (changed("subject == 5", rt=lambda trials: 400 + trials["block"]), {"rt_pattern": "subject in [5]"}),
        (CLEAN.assign(rt=10.0 * CLEAN["trial"]), {"rt_pattern": True}),
        (changed("subject == 5", rt=clock), {"rt_pattern": "subject in [5]"}),
        (changed("subject == 5", rt=lambda trials: 2000 - clock(trials)), {"rt_pattern": "subject in [5]"}),
    ],
)
def test_rts_that_are_missing_or_are_no_rts(trials, expected):
    assert_stops(trials, expected, exclude=[*EXCLUDE, {"rule": "bounds", "min": 20, "max": 3000}])


def test_a_lost_decimal_mark_is_not_hidden_by_the_bounds():
    trials = changed("rt >= 1000", rt=times(1000))
    first = trials.query("rt > 1e5 and correct").iloc[0]
    message = stops(trials, exclude=[{"rule": "bounds", "max": 3000}])
    assert f"subject {first.subject}, block {first.block}, trial {first.trial} ({first.rt:,.0f} ms)" in message


def with_copy(trials, rows):
    return pd.concat([trials, rows.assign(subject=99)], ignore_index=True)


def test_the_same_person_twice():
    second = CLEAN[CLEAN["subject"] == 2]
    for copy in second, second[:40], second.assign(rt=second["rt"] + 0.001):
        assert "subject in [2, 99]" in offered(stops(with_copy(CLEAN, copy)))["copies"]
    assert_stops(with_copy(CLEAN, second).drop(columns="rt"), {"copies": "subject in [2, 99]"}, exclude=[])


def test_one_id_written_in_two_ways():
    trials = CLEAN.assign(subject=CLEAN["subject"].astype(str).replace({"7": "01", "8": "it's (1)", "6": "it's"}))
    assert_stops(trials, {"copies": "subject in [1, \"it's\", '01', \"it's (1)\"]"})


def with_generation(scheduled, generated):
    trials = scheduled.assign(task=np.where(scheduled["block"] == 4, "generation", "rt"))
    return rescored(changed("block == 4", trials, response=generated["stimulus"]))


def test_a_generation_stimulus_that_is_a_copy_of_the_response():
    guesses = lab(in_random_order, seed=1)
    honest = with_generation(CLEAN, guesses)
    assert not stops(honest, material=NOISY_RULE)
    copied = rescored(changed("block == 4", honest, stimulus=honest["response"]))
    for material in NOISY_RULE, None:
        assert "a copy of the response" in assert_stops(copied, {"scoring": "block in [4]"}, material=material)
    one_person = rescored(changed("subject == 2 and block == 4", honest, stimulus=honest["response"]))
    assert_stops(one_person, {"scoring": "subject in [2] and block in [4]"}, material=NOISY_RULE)


@pytest.mark.parametrize("response", [None, "x"])
def test_one_person_who_generated_no_symbols(response):
    trials = changed("subject == 2 and block == 4", with_generation(CLEAN, lab(seed=1)), response=response)
    assert_stops(trials, {"missing": "subject in [2] and block in [4]"}, material=NOISY_RULE)


def test_most_blocks_in_another_sequence_are_no_transfer_blocks():
    trials = lab(lambda subject, block: OTHER_RULE if block > 1 else by_rule, blocks=3)
    assert_stops(trials, {"stimuli": "block in [2, 3]"}, material=NOISY_RULE)


def test_people_who_know_a_fixed_sequence_by_heart_are_no_copy():
    trials = lab(by_cycle)
    assert not stops(with_generation(trials, trials), material={"cycle": TRAINED})


@pytest.mark.parametrize(
    "rule", [{"rule": "where", "when": "block > 0"}, {"rule": "bounds", "min": 20_000}, {"rule": "accuracy", "min": 1}]
)
def test_exclusions_that_leave_nothing(rule):
    assert f"no trial is left to analyse. Of 3,072, `{rule['rule']}` removes 3,072" in stops(CLEAN, exclude=[rule])


def test_an_analysis_whose_where_selects_nothing():
    anovas = {"late": {"within": ["block"], "where": "block > 4"}}
    assert "anovas.late.where" in assert_stops(CLEAN, {"empty": True}, anovas=anovas)


TWO_FAULTS = changed("subject == 3", rescored(changed("subject == 5", response=None)), rt=times(0.001))


def test_all_stops_come_at_once_with_the_mistakes_of_the_config():
    message = stops(TWO_FAULTS, anovas={"a": {"within": ["blok"]}})
    assert offered(message) == {"errors": "subject in [5]", "rt_size": "subject in [3]"}
    assert "anovas.a" in message


@pytest.mark.parametrize("last", [[], [{"rule": "after_error"}]])
def test_people_whom_the_config_excludes_cause_no_stop(last):
    rules = [*EXCLUDE, {"rule": "accuracy", "min": 0.7}, {"rule": "where", "when": "subject == 3"}, *last]
    assert not stops(TWO_FAULTS, exclude=rules)


def test_accepting_one_person_switches_nothing_else_off():
    trials = changed("subject == 6", TWO_FAULTS, rt=times(0.001))
    message = stops(trials, as_intended={"rt_size": "subject == 3"})
    assert offered(message) == {"errors": "subject in [5]", "rt_size": "(subject == 3) or subject in [6]"}
    assert "as_intended.rt_size: " in stops(CLEAN, as_intended={"rt_size": "subjet == 3"})
