"""The default tests of learning in generation and n-grams, on people who have only ordinary biases."""

import pandas as pd
import pytest
from scipy import stats

from seqknow.settings import ALPHA
from seqknow.study.pipeline import pipeline_of
from tests.biased_people import MATERIALS, Habits, biased_people, predicting_people
from tests.study.samples import study

STUDIES = 100
LEARNING_STUDIES = 10
HABITS = Habits(reversal=0.2, repeat=0.1, keys=(1.5, 1, 0.7, 1), spread=0.5)
SECOND_ORDER = MATERIALS["second_order"]
CYCLE = {"cycle": "1234", "noise": 0.15}
ROUGH_FITS = {"starts": 2, "tolerance": 0.1}
ERRORS = [{"rule": "errors"}]


def studies(count, people, table, **sections):
    """One table of each of so many studies, one under another. `people` makes a study's trials from a seed."""
    pipeline = pipeline_of(study(**sections), [table])
    return pd.concat(pipeline.run([table], {"trials": people(seed)}, seed=seed)[table] for seed in range(count))


def is_nominal(rejections):
    """Whether a test at the nominal level would reject so often in more than 1 of 100 such sets of studies."""
    return stats.binomtest(rejections.sum(), len(rejections), ALPHA, "greater").pvalue > 0.01


def generating(material, knowledge=0, **more):
    options = {"people": 12, "blocks": 1, "trials": 3, "generated": 72, "habits": HABITS} | more
    return lambda seed: biased_people(material, seed, knowledge=knowledge, **options)


def predicting(material, knowledge=0):
    return lambda seed: predicting_people(material, seed, 12, 36, HABITS, knowledge)


@pytest.mark.parametrize(("score", "people"), [("regular", generating), ("correct", predicting)])
def test_generation_accuracy(score, people):
    sections = {"material": SECOND_ORDER, "generation": {}}
    by_habit = studies(STUDIES, people(SECOND_ORDER), "generation_accuracy", **sections)
    learners = studies(LEARNING_STUDIES, people(SECOND_ORDER, 0.25), "generation_accuracy", **sections)
    assert set(by_habit.score) == {score} and by_habit.p.notna().all()
    assert is_nominal(by_habit.p < ALPHA)
    assert ((learners.p < ALPHA) & (learners.t > 0)).mean() >= 0.9


def test_nearer_than_guessing():
    sections = {
        "material": {"cycle": "1234"},
        "generation": ROUGH_FITS | {"baseline": 5},
        "bootstrap": {"resamples": 10, "best": 1},
    }
    by_habit = studies(STUDIES, generating(CYCLE), "against_guessing", **sections)
    learners = studies(
        LEARNING_STUDIES, generating(CYCLE, 0.25, people=20, generated=96), "against_guessing", **sections
    )
    assert is_nominal(by_habit.verdict != "undecided")
    assert (learners.verdict == "nearer").mean() >= 0.9


def test_ngram_correlations():
    sections = {"material": SECOND_ORDER, "generation": ROUGH_FITS, "ngrams": {}, "exclude": ERRORS}
    by_habit = studies(STUDIES, generating(SECOND_ORDER, trials=360), "correlations", **sections)
    learning = generating(SECOND_ORDER, 0.25, trials=360, effect=20)
    learners = studies(LEARNING_STUDIES, learning, "correlations", **sections).query("length == 3")
    for _, tests in by_habit.query("denominator == 'continued'").groupby("length"):
        for p in ("p_trans", "p_gen", "p_two_sided"):
            assert tests[p].notna().all() and is_nominal(tests[p] < ALPHA)
    assert ((learners.p_gen < ALPHA) & (learners.r_gen < 0)).mean() >= 0.9
