import numpy as np
import pytest
from scipy import stats

from seqknow.analysis.generation_accuracy.stage import score_generation
from tests.study.samples import flag, simulated, study


@pytest.fixture(scope="module")
def trials():
    return simulated()


def test_accuracy_is_tested_over_people_against_guessing_without_repeats(trials):
    config = study(generation={"by": ["group"]}, generation_accuracy={"where": "run_trial == 1"})
    flagged = flag(trials.astype({"subject": int}), config)
    found = score_generation(flagged, None, config.generation, config.generation_accuracy, 1)[
        "generation_accuracy"
    ].iloc[1]
    people = (
        100
        * flagged.query("task == 'generation' and run_trial == 1 and group == 'old'").groupby("subject").correct.mean()
    )
    test = stats.ttest_1samp(people, 100 / 3)
    expected = [people.mean(), 100 / 3, *test.confidence_interval(), test.statistic, test.pvalue]
    assert found[["mean", "chance", "low", "high", "t", "p"]].tolist() == pytest.approx(expected)


@pytest.mark.parametrize("chance", [None, 20])
def test_a_labs_own_scoring_has_no_chance_level_until_it_is_given(trials, chance):
    config = study(generation={}, generation_accuracy={"chance": chance})
    flagged = flag(trials.assign(stimulus=trials.stimulus.where(trials.task == "rt")), config)
    found = score_generation(flagged, None, config.generation, config.generation_accuracy, 1)["generation_accuracy"]
    np.testing.assert_allclose(found.chance, [chance or np.nan])
