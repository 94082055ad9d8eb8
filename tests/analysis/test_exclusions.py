import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import median_abs_deviation

from seqknow.analysis.exclusions import exclude, usable
from seqknow.errors import InputError


def table(**columns):
    return pd.DataFrame({"subject": "a"} | columns)


def removed(trials, *rules):
    return np.flatnonzero(exclude(trials, rules).trials["excluded"].notna()).tolist()


def tasks(letters):
    return ["generation" if letter == "g" else "rt" for letter in letters]


def test_the_first_rule_is_named_and_each_step_counted():
    trials = table(rt=[500, 100, 0, np.nan, 200, np.inf, 3001, 90], correct=[1, 0, 1, 0, 1, 1, 1, 1])
    result = exclude(trials, [{"rule": "errors"}, {"rule": "bounds", "min": 200, "max": 3000, "name": "cut-offs"}])
    flags = ["", "errors", "impossible", "errors", "", "impossible", "cut-offs", "cut-offs"]
    assert result.trials["excluded"].astype(object).fillna("").tolist() == flags
    assert result.counts[["rule", "removed", "of"]].to_numpy().tolist() == [
        ["errors", 2, 8],
        ["impossible", 2, 6],
        ["cut-offs", 2, 4],
    ]
    assert result.counts.loc[2, ["description", "percent"]].tolist() == ["RTs below 200 ms or above 3,000 ms", 50]
    assert "excluded" not in trials


def test_impossible_rts_go_unasked_and_stay_only_on_request():
    trials = table(rt=[500, -250, 0, np.nan, np.nan], task=tasks("rrrrg"))
    assert removed(trials) == [1, 2, 3]
    assert usable(trials, "rt").tolist() == [True, False, False, False, False]
    flagged = exclude(trials, [{"rule": "impossible", "keep_nonpositive": True}]).trials
    assert usable(flagged, "rt").tolist() == [True, True, True, False, False]
    assert exclude(trials, [{"rule": "sd"}, {"rule": "impossible"}]).counts["rule"].tolist() == ["impossible", "sd"]


def test_lags_are_taken_before_exclusion_and_stop_at_blocks():
    trials = table(block=[1, 1, 1, 1, 1, 2, 2], correct=[0, 0, 1, 1, 0, 1, 1])
    assert removed(trials, {"rule": "errors"}, {"rule": "after_error"}) == [0, 1, 2, 4]
    assert removed(trials, {"rule": "after_error", "count": 2}) == [1, 2, 3]


def test_rules_about_runs():
    trials = table(block=[1] * 8 + [2] * 3, task=tasks("rrggrrrgrgr"))
    assert removed(trials, {"rule": "after_generation"}) == [4, 10]
    assert removed(trials, {"rule": "after_generation", "count": 2}) == [4, 5, 10]
    assert removed(trials, {"rule": "first_trials", "count": 3}) == [0, 1, 4, 8, 10]
    assert removed(trials, {"rule": "first_trials", "task": "generation"}) == [2, 9]
    assert removed(trials, {"rule": "first_trials", "task": "generation", "per": "run"}) == [2, 7, 9]


def test_repeats_and_trills():
    trials = table(stimulus=list("AAABAC") + [None] * 3, response=list("ABCDABBCC"), task=tasks("rrrrrrggg"))
    assert removed(trials, {"rule": "repeats"}) == [1, 2]
    assert removed(trials, {"rule": "repeats", "length": 3}) == [2]
    assert removed(trials, {"rule": "trills"}) == [4]
    assert removed(trials, {"rule": "repeats", "task": "generation"}) == [8]


@given(st.integers(0, 1000), st.sampled_from(["sd", "mad"]))
def test_trimming_matches_a_grouped_calculation(seed, rule):
    rng = np.random.default_rng(seed)
    trials = table(subject=np.repeat(list("abc"), 80), block=rng.integers(3, size=240), rt=rng.lognormal(6, 1, 240))
    trials["correct"] = rng.random(240) > 0.1
    cells = trials["rt"].where(trials["correct"]).dropna().groupby([trials["subject"], trials["block"]])
    spread = cells.transform("std" if rule == "sd" else lambda rt: median_abs_deviation(rt, scale="normal"))
    far = (cells.obj - cells.transform("mean" if rule == "sd" else "median")).abs() > 2 * spread
    flagged = exclude(trials, [{"rule": "errors"}, {"rule": rule, "limit": 2}]).trials
    assert flagged.index[flagged["excluded"] == rule].tolist() == far.index[far].tolist() != []


@pytest.mark.parametrize("rule", ["sd", "mad"])
def test_cells_with_one_or_two_rts_or_no_spread_are_kept_and_reported(rule):
    result = exclude(
        table(block=[1, 2, 2, 3, 3, 3], rt=[9000, 300, 900, 0.1, 0.1, 0.1]), [{"rule": rule, "limit": 0.5}]
    )
    assert result.trials["excluded"].isna().all()
    assert result.counts.loc[1, "untrimmed_cells"] == 3
    assert result.counts.loc[1, "untrimmed"] == "subject a block 1, subject a block 2, subject a block 3"


def test_a_participant_goes_whole_and_is_named_in_their_group():
    trials = table(
        subject=pd.Categorical(list("aaaaabbbbbccccc"), categories=list("zabc")),
        group=list("xxxxxyyyyyyyyyy"),
        task=tasks("rrrrg" * 3),
        correct=[1, 1, 1, 0, 0, 1, 1, None, 0, 1, 1, 1, 1, 1, 0],
    )
    result = exclude(trials, [{"rule": "errors"}, {"rule": "accuracy", "min": 0.75}])
    step = result.counts.query("rule == 'accuracy'")
    assert step[["group", "removed", "of", "participants"]].to_numpy().tolist() == [["x", 0, 4, ""], ["y", 3, 8, "b"]]
    assert np.flatnonzero(usable(result.trials, "generation")).tolist() == [4, 14]
    assert np.flatnonzero(usable(result.trials, "accuracy")).tolist() == [0, 1, 2, 3, 10, 11, 12, 13]
    assert exclude(trials, [{"rule": "errors"}], by=[]).counts["removed"].tolist() == [3]


def test_completeness():
    trials = table(subject=list("aaabbbcc"), rt=[400, 400, 400, 400, 0, 0, 400, 400])
    assert removed(trials.drop(columns="rt"), {"rule": "completeness"}) == [6, 7]
    assert removed(trials, {"rule": "completeness", "min": 0.5, "counting": "answered"}) == [3, 4, 5]
    assert removed(trials, {"rule": "completeness", "trials": 2}) == [4, 5]


@given(st.permutations([{"rule": "errors"}, {"rule": "first_trials"}, {"rule": "where", "when": "rt > 900"}]))
def test_error_rates_get_the_same_trials_back_in_any_order(rules):
    trials = table(rt=[1000, 400, np.nan, 1000, 400], correct=[False, False, False, True, True])
    flagged = exclude(trials, rules).trials
    assert usable(flagged, "accuracy").tolist() == [False, True, True, True, True]
    assert usable(flagged, "rt").tolist() == [False, False, False, False, True]


def test_two_rules_of_a_kind_keep_apart():
    rules = [{"rule": "where", "when": "x == 1"}, {"rule": "where", "when": "x < 3"}]
    assert exclude(table(x=[1, 2, 3]), rules).counts["rule"].tolist() == ["where", "where_2"]


def test_no_rules_and_no_rows():
    assert exclude(table(x=[1]), []).counts.empty
    trials = table(rt=[1.0], correct=[True])[:0]
    assert exclude(trials, [{"rule": "errors"}, {"rule": "sd"}]).counts["removed"].tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"rule": "errors"}, "rule 'errors' cannot be applied. There is no column 'correct'"),
        ({"rule": "sd"}, "rule 'sd' cannot be applied. There is no column 'rt'"),
        ({"rule": "trills"}, "no column 'stimulus'"),
        ({"rule": "bounds", "min": 3, "max": 2}, "min must be less"),
        ({"rule": "bounds", "min": 0.2}, "look like seconds"),
        ({"rule": "sd", "limt": 3}, "Did you mean 'limit'"),
        ({"rule": "outliers"}, "'outliers'"),
    ],
)
def test_faults_are_named(rule, message):
    with pytest.raises(InputError, match=message):
        exclude(table(x=[1]), [rule])
