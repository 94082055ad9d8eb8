"""The reader and the rules together, against the row counts and F values of analyses made in R."""

import pandas as pd
import pytest

from seqknow.analysis.exclusions import exclude, usable
from seqknow.stats.anova import anova
from seqknow.trials.expressions import evaluate
from seqknow.trials.read import read_trials

NO_LEARNING = {"rule": "where", "when": "material == 'No-learning'"}
FIRST, ERRORS = {"rule": "first_trials"}, {"rule": "errors"}


@pytest.fixture(scope="module")
def stahl(shared):
    return read_trials(
        shared / "data/stahl2015_acquisition.csv.gz",
        columns={"subject": "id", "stimulus": "S", "response": "R", "rt": "SRI", "error": "error"},
        where="included_participant",
        generation={
            "files": shared / "data/stahl2015_generation.csv.gz",
            "columns": {"response": "R"},
            "where": "included_participant",
        },
    )


def assert_as_in_r(shared, analysis, trials, dv, **design):
    expected = pd.read_csv(shared / "data/expected_anova.csv").query("analysis == @analysis")
    found = anova(trials, dv=dv, subject="subject", **design).univariate.set_index("term")
    assert trials["subject"].nunique() == expected["n"].iloc[0]
    assert found.loc[expected["term"], "F"].tolist() == pytest.approx(expected["F"].tolist(), abs=1e-6)


@pytest.mark.parametrize(
    ("analysis", "last", "rows"),
    [
        ("stahl_rt_authors_filters", {"rule": "impossible", "keep_nonpositive": True}, 98_605),
        ("stahl_rt_positive_3sd", {"rule": "sd", "by": ["subject", "block"]}, 98_605 - 15 - 1_605),
    ],
)
def test_stahl_rt(shared, stahl, analysis, last, rows):
    flagged = exclude(stahl, [NO_LEARNING, FIRST, ERRORS, last]).trials
    kept = flagged[usable(flagged, "rt")]
    assert len(kept) == rows
    assert_as_in_r(shared, analysis, kept, "rt", within=["block"], between=["material"])


def test_stahl_generation(shared, stahl):
    rules = [
        {"rule": "first_trials", "count": 2},
        {"rule": "where", "when": "not fill(repetition == 0 and post_repetition == 0, false)"},
    ]
    flagged = exclude(stahl, [rule | {"task": "generation"} for rule in rules]).trials
    kept = flagged[usable(flagged, "generation")]
    design = {"within": ["PD_instruction"], "between": ["material", "generation", "order"]}
    assert_as_in_r(shared, "stahl_generation", kept, "correct_SOC", **design)


def test_nussenbaum(shared):
    trials = read_trials(
        shared / "data/nussenbaum_graph_learning.csv.gz",
        columns={"subject": "subject_id", "trial": "trial_index", "stimulus": "planet", "response": "key_press"},
        where="block in ['learnblock1', 'learnblock2']",
    )
    trials["crossing"] = evaluate("community != lag(community)", trials)
    rules = [{"rule": "accuracy", "min": 0.75}, ERRORS, {"rule": "where", "when": "rt <= 200"}, FIRST]
    flagged = exclude(trials, rules).trials
    kept = flagged[usable(flagged, "rt")]
    assert len(kept) == 59_503
    assert_as_in_r(shared, "nussenbaum_rt", kept, "rt", within=["block", "crossing"])
