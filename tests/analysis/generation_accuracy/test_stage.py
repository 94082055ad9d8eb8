import numpy as np
import pytest
from scipy import stats

from seqknow.analysis.generation_accuracy.show import accuracy_in_words
from tests.biased_people import MATERIALS, Habits, biased_people, predicting_people
from tests.study.samples import simulated, study, tables_of_study, written

SECOND_ORDER = {"second_order": "ABACDBCADCBD"}
KEEP = {"confounds": "keep"}


@pytest.fixture(scope="module")
def trials():
    return simulated()


def accuracy(trials, **sections):
    config = study(**{"generation": {}} | sections)
    return tables_of_study(trials, config, "generation_accuracy")["generation_accuracy"]


def test_accuracy_is_tested_over_people_against_guessing_without_repeats(trials):
    trials = trials.astype({"subject": int})
    first = {"where": "run_trial == 1"}
    found = accuracy(trials, generation={"by": ["group"]}, generation_accuracy=first, conditions=KEEP).iloc[1]
    scored = trials[(trials.task == "generation") & (trials.task.shift() == "rt") & (trials.group == "old")]
    people = 100 * scored.groupby("subject").correct.mean()
    test = stats.ttest_1samp(people, 100 / 3)
    expected = [people.mean(), 100 / 3, *test.confidence_interval(), test.statistic, test.pvalue]
    assert found[["mean", "chance", "low", "high", "t", "p"]].tolist() == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("chance", [None, 20])
def test_a_labs_own_scoring_has_no_chance_level_until_it_is_given(trials, chance):
    unscheduled = trials.assign(stimulus=trials.stimulus.where(trials.task == "rt"))
    found = accuracy(unscheduled, generation_accuracy={"chance": chance})
    np.testing.assert_allclose(found.chance, [chance or np.nan])


def test_a_response_after_an_irregular_one_is_not_regular_by_default():
    made = "adbabccadabc" * 8
    trained = [made[place : place + 3].upper() in SECOND_ORDER["second_order"] * 2 for place in range(len(made) - 2)]
    scored = [made[place] != made[place + 1] for place in range(len(made) - 2)]
    found = accuracy(written(p=made, q=made), material=SECOND_ORDER, conditions=KEEP).iloc[0]
    assert found["mean"] == pytest.approx(100 * sum(trained) / sum(scored))
    assert (found.trials, found.chance) == (2 * sum(scored), pytest.approx(100 / 3))


def test_guessers_who_avoid_reversals_are_at_their_own_chance():
    material = MATERIALS["second_order"]
    trials = biased_people(material, 1, blocks=1, trials=3, generated=96, habits=Habits(reversal=0.1, repeat=0))
    assert accuracy(trials, material=material).p.item() > 0.05
    assert accuracy(trials, material=material, conditions=KEEP).t.item() > 5
    assert accuracy(trials, material=material, generation={"guessers_avoid": ["repeats"]}).t.item() > 5


def test_each_instruction_has_habits_of_its_own():
    material = MATERIALS["second_order"]
    options = {"people": 40, "blocks": 1, "trials": 3, "generated": 96}
    avoiding = biased_people(material, 1, habits=Habits(reversal=0, repeat=0), **options)
    seeking = biased_people(material, 2, habits=Habits(reversal=3, repeat=0), **options)
    trials = avoiding.assign(response=avoiding.response.where(avoiding.trial <= 48, seeking.response))
    found = accuracy(trials.assign(late=trials.trial > 48), material=material, generation={"by": ["late"]})
    assert found.chance[0] > found.chance[1] + 10
    assert (found.p > 0.05).all()


def test_missed_responses_are_not_below_chance():
    material = MATERIALS["second_order"]
    trials = predicting_people(material, 1)
    answered = trials.trial % 8 != 0
    trials = trials.assign(response=trials.response.where(answered), correct=trials.correct & answered)
    assert accuracy(trials, material=material).query("score == 'correct'").p.item() > 0.05


@pytest.mark.parametrize("avoid", [["repeats"], ["repeats", "reversals"]])
def test_a_rule_that_is_only_a_habit_is_not_tested(avoid):
    material = {"random": "1234", "avoid": avoid}
    found = accuracy(biased_people(material, 1, blocks=1, trials=3, generated=48), material=material)
    assert found.p.isna().all()
    assert "guessing scores just the same" in accuracy_in_words(found)
