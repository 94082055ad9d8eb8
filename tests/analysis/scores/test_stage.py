"""Scores against plain pandas and SciPy, on people who were simulated apart from our own."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.scores.stage import check_scores, score_people
from seqknow.errors import InputError
from seqknow.settings import ALPHA
from seqknow.study.prepare import prepare
from tests.biased_people import MATERIALS, Habits, biased_people
from tests.study.samples import stored, study

KIND = {"kind": ["rare", "common"]}


def scored(trials, material=None, confounds="control", **scores):
    config = study(material=material, conditions={"confounds": confounds}, scores=scores)
    flagged = prepare(trials, config.material, None, config.conditions, config.exclude)["flagged"]
    return score_people(flagged, config.scores, config.material, confounds)


@pytest.fixture(scope="module")
def trials():
    rng = np.random.default_rng(1)
    table = pd.MultiIndex.from_product([range(1, 13), [1, 2, 3], range(40)], names=["subject", "session", "trial"])
    table = table.to_frame(index=False)
    table["kind"] = np.where(rng.random(len(table)) < 0.3, "rare", "common")
    table["group"] = np.where(table.subject <= 5, "young", "old")
    table["age"] = 20 + table.subject**2 % 7
    table["rt"] = rng.normal(400, 30, len(table)) + (table.kind == "rare") * table.session * table.subject
    return table


@pytest.fixture(scope="module")
def effects(trials):
    """People x sessions."""
    means = trials.pivot_table("rt", ["subject", "session"], "kind")
    return (means["rare"] - means["common"]).unstack()


def test_a_difference_a_difference_of_differences_and_a_median(trials, effects):
    tables = scored(
        trials,
        learning={"difference": KIND, "within": ["session"], "between": ["group"]},
        change={"difference": KIND | {"session": [2, [1, 3]]}},
        speed={"measure": "median_rt", "where": "session == 1"},
    )
    people = stored(tables["scores_by_person"])
    assert list(people)[:3] == ["subject", "group", "learning: session 1"]
    np.testing.assert_allclose(people.filter(like="learning"), effects)
    np.testing.assert_allclose(people["change"], effects[2] - (effects[1] + effects[3]) / 2)
    np.testing.assert_allclose(people["speed"], trials[trials.session == 1].groupby("subject").rt.median())
    assert tables["score_tests"].query("score == 'speed'")["p"].isna().all()  # it has no chance level
    for table in tables.values():
        stored(table)


def test_a_whole_number_can_be_written_with_decimals(trials, effects):
    tables = scored(trials.assign(delay=trials.session / 2), change={"difference": KIND | {"delay": [1.0, 0.5]}})
    np.testing.assert_allclose(tables["scores_by_person"]["change"], effects[2] - effects[1])


def test_the_tests_and_correlations(trials, effects):
    learning = {"difference": KIND, "within": ["session"], "between": ["group"], "correlate_with": ["age"]}
    learning |= {"chance": 5, "alternative": "greater", "higher_group": "young"}
    tables = scored(trials, learning=learning, first={"where": "session == 1"})
    young = effects.loc[:5]
    old = effects.loc[6:]

    tests = tables["score_tests"].set_index(["score", "within_levels", "between_levels"])
    expected = stats.ttest_1samp(old[2], 5, alternative="greater")
    assert tests.loc[("learning", "session 2", "group old"), "p"] == pytest.approx(expected.pvalue)

    comparison = tables["score_comparisons"].iloc[0]
    assert comparison["first"] == "group young"
    assert comparison["p"] == pytest.approx(stats.ttest_ind(young[1], old[1], alternative="greater").pvalue)

    retest = tables["score_retest"].query("between_levels == 'All'")
    np.testing.assert_allclose(retest["r"], effects.corr().to_numpy()[np.triu_indices(3, 1)])

    correlations = tables["score_correlations"].query("score == 'learning' and between_levels == 'All'")
    ages = trials.groupby("subject").age.first()
    np.testing.assert_allclose(correlations.query("other == 'age'")["r"], effects.corrwith(ages))
    speeds = trials[trials.session == 1].groupby("subject").rt.mean()
    with_speed = correlations.query("other == 'first'")
    np.testing.assert_allclose(with_speed["r"], effects.corrwith(speeds))
    assert with_speed["shares_trials"].tolist() == [True, False, False]


def test_someone_who_misses_a_session_keeps_the_others(trials):
    tables = scored(trials.query("subject != 3 or session != 2"), x={"difference": KIND, "within": ["session"]})
    assert tables["score_tests"]["n"].tolist() == [12, 11, 12]
    assert tables["score_reliability"]["n"].tolist() == [12, 11, 12]
    assert tables["score_retest"]["n"].tolist() == [11, 12, 11]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"difference": {"kind": ["rar", "common"]}}, "Did you mean 'rare'"),
        ({"difference": {"knid": ["rare", "common"]}}, "Did you mean 'kind'"),
        ({"between": ["group"], "higher_group": "yong"}, "Did you mean 'young'"),
        ({"correlate_with": ["rt"]}, "one value for each person"),
        ({"correlate_with": ["group"]}, "must hold numbers"),
        ({"within": ["trial", "session"]}, "limit for a score"),
    ],
)
def test_check_names_a_mistake(trials, settings, message):
    config = study(scores={"x": settings})
    flagged = prepare(trials, None, None, config.conditions, [])["flagged"]
    (fault,) = check_scores(flagged, config.scores)
    assert fault.startswith("scores.x")
    assert message in fault


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"difference": {"kind": ["rare"]}}, "needs two sides"),
        ({"difference": {"kind": ["rare", ["rare", "common"]]}}, "a level twice"),
        ({"difference": KIND, "within": ["kind"]}, "cannot also be a factor"),
        ({"retest": "session"}, "not one of the within factors"),
        ({"difference": {"group": ["old", "young"]}}, "belongs under `between`"),
        ({"between": ["session"]}, "belongs under `within`"),
    ],
)
def test_a_score_that_makes_no_sense_is_refused(trials, settings, message):
    with pytest.raises(InputError, match=message):
        scored(trials, x=settings)


def rejections(material, studies, score, confounds="control", **people):
    """How many simulated studies find the score different from chance, by its last test."""
    count = 0
    for seed in range(studies):
        trials = biased_people(material, seed, people=12, **people)
        tests = scored(trials, material, confounds, x=score | {"splits": 0})["score_tests"]
        count += tests["p"].iloc[-1] < ALPHA
    return count


def test_biases_do_not_pass_for_a_learning_score():
    score = {"difference": {"triplet": ["low", "high"]}}
    assert rejections(MATERIALS["asrt"], 20, score) <= stats.binom.ppf(0.99, 20, ALPHA)
    assert rejections(MATERIALS["asrt"], 5, score, confounds="keep") >= 3
    assert rejections(MATERIALS["asrt"], 5, score, effect=20) == 5


def test_habits_do_not_pass_for_knowledge_in_generation():
    score = {"measure": "regular_rate", "task": "generation", "chance": 25}
    people = {"blocks": 1, "trials": 4, "generated": 300}
    assert rejections(MATERIALS["asrt"], 20, score, **people) <= stats.binom.ppf(0.99, 20, ALPHA)
    assert rejections(MATERIALS["asrt"], 5, score, confounds="keep", **people) >= 3
    assert rejections(MATERIALS["asrt"], 5, score, knowledge=0.25, **people) == 5


def test_habits_that_change_with_the_instruction_do_not_pass_for_control():
    material = MATERIALS["second_order"]
    parts = []
    for block, (instruction, habits) in enumerate([("in", Habits(0.2, 0.05)), ("ex", Habits(1.5, 1))], start=1):
        trials = biased_people(material, block, blocks=1, trials=4, generated=200, habits=habits)
        parts.append(trials[trials.task == "generation"].assign(block=block, instruction=instruction))
    trials = pd.concat(parts).sort_values("subject", kind="stable", ignore_index=True)
    score = {"measure": "regular_rate", "task": "generation", "difference": {"instruction": ["in", "ex"]}}
    p = scored(trials, material, x=score | {"chance": 0})["score_tests"].set_index("against")["p"]
    assert p["chance"] < 0.001
    assert p["habits"] > ALPHA
    assert scored(trials, material, x=score)["score_tests"]["against"].tolist() == ["nothing", "habits"]
