import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.material import Material
from seqknow.papers.visser2007.blocks import count_arcs, relate_blocks
from seqknow.papers.visser2007.interview import simulate_reports
from seqknow.papers.visser2007.screening import predictions, slow_blocks, switching
from seqknow.papers.visser2007.settings import Interview
from seqknow.settings import validated
from seqknow.trials.settings import DataSettings

RANDOM = grammar_of(Material(random="ABCD"))


def test_the_rule_across_blocks_catches_a_slow_block_only_on_a_flat_curve():
    block = np.arange(1, 25)
    curves = {"flat": 300 + 100 * (block == 15), "learning": 500 - 10 * block + 100 * (block == 15)}
    trials = pd.concat(pd.DataFrame({"subject": name, "block": block, "rt": rt}) for name, rt in curves.items())
    found = slow_blocks(trials.assign(group="g", analysed=True, sequence="grammatical").reset_index(), 3)
    assert found[["block", "excess", "beyond", "outlying"]].to_numpy().tolist() == [
        [15, 100, True, 1],
        [15, 100, False, 0],
    ]
    assert list(found.z) == pytest.approx([stats.zscore(rt, ddof=1)[14] for rt in curves.values()])


def test_the_planted_block_is_the_dropped_participants_slowest(paper, results):
    (planted,) = paper.participants.slow_blocks
    (found,) = results["slow_blocks"].query("not analysed").itertuples()
    assert (int(found.subject), found.block) == (planted.subject, planted.block)


def test_switching_compares_the_first_trial_back_within_a_block():
    tasks = ["rt", "generation", "rt", "rt", "generation", "rt"]  # the last trial begins another block
    times = {"a": [300, 0, 500, 300, 0, 300], "b": [200, 0, 300, 200, 0, 200], "c": [250, 0, 420, 250, 0, 250]}
    trials = pd.concat(
        pd.DataFrame({"subject": name, "block": [1] * 5 + [2], "task": tasks, "rt": rt, "correct": True})
        for name, rt in times.items()
    )
    found = switching(trials).set_index("measure").loc["rt"]
    expected = stats.ttest_rel([500, 300, 420], [300, 200, 250])
    assert list(found[["first", "others", "t", "p"]]) == pytest.approx([1220 / 3, 250, *expected])


def test_predictions_score_only_the_first_trial_of_a_generation_run():
    trials = pd.DataFrame(
        [("a", "rt", 1, False), ("a", "generation", 1, True), ("a", "generation", 2, False)]
        + [("b", "generation", 1, correct) for correct in (True, False, False, False)],
        columns=["subject", "task", "run_trial", "correct"],
    )
    assert predictions(trials.assign(block=1))["mean"].tolist() == [(100 + 25) / 2]


def test_arcs_are_counted_under_both_readings_without_the_initial_probabilities():
    arcs = [(0, False, 0.9), (1, True, 0.5), (1, False, 0.3), (1, False, 0.1), (1, False, 0.0995), (1, False, 0.0005)]
    models = pd.DataFrame(arcs, columns=["source", "grammatical", "probability"]).assign(set=1, target=range(6))
    later = models.assign(set=2, probability=[0.9, 0.7, 0.3, 0, 0, 0])
    counts = count_arcs(pd.concat([models, later], ignore_index=True), threshold=0.001, least_drawn=0.1)
    assert list(counts.loc[1]) == pytest.approx([3, 2, 0, 0.2])
    assert list(counts.loc[2]) == pytest.approx([1, 1, 1, 0.3])


def test_trends_match_scipy_on_the_blocks_that_they_name(results):
    distance = results["distances"].set_index("block").distance
    rt = results["curves"].query("curve == 'rt' and group == 'Experiment 2'").set_index("block")["mean"]
    trends = results["trends"].set_index(["on", "blocks"])[["r", "p"]]
    late, third = [13, 14, 15, 16, 17, 19, 20, 21, 22, 23], [13, 14, 15, 16, 17]
    assert list(trends.loc["rt", "sessions34"]) == pytest.approx(stats.pearsonr(rt.loc[late], distance.loc[late]))
    assert list(trends.loc["block", "session3"]) == pytest.approx(stats.pearsonr(third, distance.loc[third]))


def test_models_that_are_not_by_block_are_refused(paper, results):
    generation = paper.generation.model_copy(update={"by": ["session"]})
    with pytest.raises(InputError, match=r"generation\.by must be \[block\]"):
        relate_blocks(results["curves"], results["distances"], pd.DataFrame(), paper.design, generation, 0.1)


def test_table_1_has_the_papers_form(results, printed):
    table = results["table1"]
    assert list(table) == list(printed["published_table1"])
    assert set(table.quad) == {*printed["published_table1"].quad, "ABCA"}
    assert table.trans.is_monotonic_increasing
    assert set(table.rt) == set(results["ngrams"].query("session == 4 and length == 4").rt)


@given(seed=st.integers(0, 2**32))
def test_reports_have_the_published_counts(visser_grammar, seed):
    reports = simulate_reports(visser_grammar, RANDOM, Interview(), seed)
    assert [visser_grammar.probability(report, anywhere=True) > 0 for report in reports] == [True] * 14 + [False] * 3
    assert round(np.mean([len(report) for report in reports]), 1) == 3.7


def test_illegal_reports_of_a_grammar_that_allows_everything_are_refused():
    with pytest.raises(InputError, match=r"interview\.illegal"):
        simulate_reports(RANDOM, RANDOM, Interview(), 0)


@pytest.mark.parametrize(
    ("values", "cause"), [({"legal": 0, "illegal": 0}, "at least one"), ({"shortest": 4}, "average")]
)
def test_impossible_interviews_are_refused(values, cause):
    with pytest.raises(InputError, match=cause):
        validated(Interview, values)


def test_replications_drop_the_planted_participant_when_the_config_names_a_real_one(paper, replications, results):
    columns = paper.conditions.columns | {"analysed": "subject != 'pp07'"}
    study = paper.model_copy(update={"conditions": paper.conditions.model_copy(update={"columns": columns})})
    samples = replications({1: 11}, study.model_copy(update={"data": DataSettings(files="raw.csv")}))["samples"]
    pd.testing.assert_frame_equal(samples.drop(columns="replication"), results["samples"])
