import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.design.settings import GenerationRuns, Group
from seqknow.errors import InputError
from seqknow.papers.folders import tables_read_by
from seqknow.papers.null_studies import stage
from seqknow.papers.null_studies.rates import CORRELATIONS, count_rejections
from seqknow.papers.null_studies.settings import FITTED
from seqknow.papers.null_studies.show import TESTS, named_rates, rate_sentence
from seqknow.papers.null_studies.stage import replicate_null
from seqknow.papers.variants import replicate_variant
from seqknow.seeds import derive
from seqknow.study import simulate
from seqknow.study.pipeline import pipeline_of


def changed(settings, **values):
    return settings.model_copy(update=values)


@pytest.fixture
def visser(config):
    """Both experiments with shorter blocks."""
    runs = GenerationRuns(runs=4, trials=22, length=(3, 7), rt_length=(17, 23))
    groups = {"Experiment 1": Group(size=7), "Experiment 2": Group(size=8, generation=runs)}
    return changed(config.visser2007, design=changed(config.visser2007.design, trials=100, groups=groups))


@pytest.fixture
def cleeremans(config):
    """The two sessions that the ANOVA takes, in which both groups have the same material."""
    study = config.cleeremans1997
    design = changed(study.design, sessions=2, groups=dict.fromkeys(study.design.groups, Group(size=6)))
    return changed(
        study, design=design, anovas={"tails": changed(study.anovas["tails"], where="embedding_length <= 4")}
    )


def run(study, numbers, participants=None, **options):
    paper = "visser2007" if study.generation else "cleeremans1997"
    wanted = tables_read_by([f"papers.{paper}.null_tests.learning_tests"], study)
    pipeline = pipeline_of(study.for_null_studies(starts=2), wanted)
    seeds = {number: derive(0, "null", number) for number in numbers}
    return replicate_null(paper, pipeline, participants or study.participants, wanted, seeds, **options)["null_tests"]


def no_correlations(numbers):
    """Tables that hold no test, in place of those that take the HMM fits and the n-grams."""
    rows = pd.DataFrame({"replication": numbers, "on": "", "blocks": "", "session": 1, "denominator": ""})
    return {"trends": rows, "correlations": rows}


@pytest.mark.parametrize(("study", "terms"), [("visser", 5), ("cleeremans", 2)])
def test_without_learning_or_practice_the_anovas_keep_their_level(request, study, terms):
    tests = run(request.getfixturevalue(study), range(100), practices=(False,), **no_correlations(range(100)))
    assert not tests["analysis"].isin(CORRELATIONS).any()
    rates = count_rejections(tests)["null_rates"]
    assert rates["n"].tolist() == [100] * terms
    # Each interval is such that correct tests would all lie inside theirs at 95% of seeds.
    assert rates["significant"].between(*stats.binom.interval(1 - 0.05 / terms, 100, 0.05)).all(), rates
    low, high = stats.binom.interval(0.95, 100 * terms, 0.05)
    assert low <= rates["significant"].sum() <= high
    assert stats.kstest(tests["p"], "uniform").pvalue > 0.05


def test_strong_practice_mimics_the_interaction_and_reverses_the_main_effect(visser):
    people = changed(visser.participants, practice_ms=3000, practice_trials=100, block_sd=0)
    tests = run(visser, range(3), participants=people, practices=(True,)).query("analysis == 'exp2'")
    assert (tests["p"] < 0.05).all()
    assert tests["as_learning"].equals(tests["term"] == "sequence:session")


@pytest.mark.parametrize(
    ("study", "learnt"), [("visser2007", ["exp1", "exp2", "prediction", "distance"]), ("cleeremans1997", ["tails"])]
)
def test_real_learning_runs_in_the_direction_of_learning(config, monkeypatch, study, learnt):
    study = getattr(config, study)
    # They learn slowly enough for their advantage to go on growing after the first session.
    learners = changed(study.participants, rate=0.002, rate_sd=0, decay=0.7, decay_sd=0)
    monkeypatch.setattr(stage, "without_learning", lambda *_: learners)
    tests = run(study, [1], practices=(True,))
    tests = tests[tests["analysis"].isin(learnt) | (tests["term"] == "trigram")]
    assert set(learnt) <= set(tests["analysis"])
    assert tests["as_learning"].all(), tests


def test_neither_batches_nor_sharing_the_fits_change_a_result(visser):
    both = run(visser, [1, 2])
    assert {*zip(both["analysis"], both["term"], strict=True)} == {key for key in TESTS if key[0] != "tails"}
    shared = both.query("replication == 2 and practice").reset_index(drop=True)
    pd.testing.assert_frame_equal(shared, run(visser, [2], practices=(True,)), check_exact=True)


def test_the_rivals_studies_are_read_and_give_what_a_run_of_their_own_would(visser, monkeypatch):
    visser = changed(visser, generation=changed(visser.generation, starts=2))
    expected = run(visser, [1, 2])
    kept = dict.fromkeys([*tables_read_by(["papers.visser2007.null_tests.learning_tests"], visser), *FITTED], "")
    rival = replicate_variant(
        pipeline_of(visser.variant("non_learner")), "non_learner", kept, {1: derive(0, "null", 1)}
    )
    pd.testing.assert_frame_equal(run(visser, [1, 2], **rival), expected)

    monkeypatch.setattr(simulate, "respond", None)  # so to simulate anyone again would fail
    without_practice = run(visser, [1], practices=(False,), **rival)
    pd.testing.assert_frame_equal(without_practice, expected.query("replication == 1 and not practice"))


def test_rates_count_only_the_tests_that_could_be_made():
    p = [0.01] * 20 + [0.5] * 80 + [np.nan] * 5
    tests = pd.DataFrame({"analysis": "tails", "term": "tail", "practice": True, "p": p, "replication": range(105)})
    rates = named_rates(**count_rejections(tests.assign(as_learning=tests.index % 2 == 0)))
    assert rates[["n", "rate", "as_learning", "above", "inflated"]].values.tolist() == [[100, 0.2, 10, True, True]]
    assert "1 lay outside the range of chance (*Embeddings: tail*, 20%)" in rate_sentence(rates, "tests")


@pytest.mark.parametrize(("n", "fewest", "most"), [(2, 0, 1), (100, 1, 10), (1000, 37, 64)])
def test_the_range_of_chance_is_the_binomial_interval(n, fewest, most):
    tests = pd.DataFrame({"analysis": "tails", "term": "tail", "practice": True, "as_learning": True, "p": [0.5] * n})
    assert count_rejections(tests.assign(replication=range(n)))["null_verdicts"][
        ["fewest", "most"]
    ].values.tolist() == [[fewest, most]]


def test_two_papers_tests_of_one_name_are_not_pooled():
    tests = pd.DataFrame({"replication": 1, "analysis": "exp1", "term": "a", "practice": True, "p": [0.1, 0.2]})
    with pytest.raises(InputError, match="both called 'exp1'"):
        count_rejections(tests)
