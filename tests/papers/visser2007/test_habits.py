"""The map of learning and habits: its cells, its measures, and the sentences that follow from them."""

from math import nan

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.papers.visser2007.habits import show
from seqknow.papers.visser2007.habits.cells import Cell, cells_of, experiment_2
from seqknow.papers.visser2007.habits.printed_grammar import predict_printed_rts
from seqknow.papers.visser2007.habits.settings import Habit
from seqknow.papers.visser2007.habits.stage import SimulatedStudy, simulate_cells, wins_every_block, with_slow_reversals
from seqknow.papers.visser2007.habits.summary import OUTCOMES, summarise_cells
from seqknow.study.pipeline import pipeline_of

STRONG = {"reversal_odds": 0.1, "fresh_odds": 2.5}
SEED = 5


@pytest.fixture(scope="module")
def pipeline(paper):
    return pipeline_of(paper.replicated(), ["distances", "correlations"])


@pytest.fixture(scope="module")
def check(config):
    return config.robustness.habits.model_copy(update={"learning": [], "habits": [], "starts": 2})


@pytest.fixture(scope="module")
def participants(paper):
    return paper.participants.model_copy(update=STRONG)


@pytest.fixture(scope="module")
def studies(pipeline, paper, participants, check):
    tables = simulate_cells(pipeline, paper.material, paper.design, participants, paper.generation, check, [1], SEED)
    return tables["habits_studies"].set_index(["learning", "reversal_odds", "slow_reversals"])


@pytest.fixture(scope="module")
def whole_study(pipeline, paper, participants):
    """The calibrated cell's first study with no short cut: every block has all the starts."""
    cell = Cell(1, **STRONG)
    settings = {"design": experiment_2(paper.design), "participants": cell.people(participants)}
    return pipeline.run(["distances", "correlations"], seed=cell.seed(SEED, 1), **settings)


def test_the_map_has_non_learners_and_the_calibrated_cell_once_and_in_order(check, participants):
    habits = [Habit(**STRONG), Habit(reversal_odds=0.5, fresh_odds=1)]
    cells = cells_of(check.model_copy(update={"learning": [2, 1], "habits": habits}), participants)
    assert cells[:3] == [(0, 1, 1), (0, 0.5, 1), (0, 0.1, 2.5)]
    assert [cell.learning for cell in cells[::3]] == [0, 1, 2]
    assert len({cell.seed(SEED, replication) for cell in cells for replication in (1, 2)}) == 18


def test_a_study_is_measured_as_the_whole_pipeline_measures_it(studies, whole_study):
    study = studies.loc[1, 0.1, False]
    fits = whole_study["distances"].set_index("block")
    test = whole_study["correlations"].query("session == 4 and length == 4 and denominator == 'continued'").iloc[0]
    assert study.calibrated
    assert (study.r_trans, study.r_gen) == pytest.approx((test.r_trans, test.r_gen))
    assert study.transitions_better == (test.p_one_sided < 0.05)
    assert study.beats_chain == (fits.bic < fits.markov_bic).all()
    assert study.distance == pytest.approx(fits.distance.loc[19:23].mean())


@pytest.mark.parametrize(("lead", "wins"), [(0.01, 1), (-0.01, 0)])
def test_quick_fits_give_the_outcome_of_full_ones_even_in_a_close_contest(pipeline, paper, whole_study, lead, wins):
    study = SimulatedStudy(pipeline, whole_study["flagged"], paper.generation, Cell(1, **STRONG).seed(SEED, 1))
    quick = study.quick_fits(1)
    full_bic = whole_study["distances"].bic
    assert (quick.bic > full_bic - 1e-6).all()
    assert (quick.bic > full_bic + 1).sum() > 1
    chain_bic = full_bic + 0.01
    chain_bic[7] = full_bic[7] + lead
    assert wins_every_block(study, quick.assign(markov_bic=chain_bic)) == wins


def test_the_joined_chains_bic_is_that_of_counting_pairs(studies, whole_study):
    bics = []
    for _, block in whole_study["flagged"].query("task == 'generation'").groupby("block"):
        keys = block.response.astype(str).to_numpy()
        pairs = pd.crosstab(keys[:-1], keys[1:]).to_numpy()
        surprise = pairs.sum(axis=1) @ stats.entropy(pairs, axis=1)
        bics.append(2 * surprise + np.log(840) * (np.count_nonzero(pairs) - 4))
    study = studies.loc[1, 0.1, False]
    assert (study.lowest_joined_bic, study.highest_joined_bic) == pytest.approx((min(bics), max(bics)))


def test_biased_non_learners_beat_the_chain_and_pass_no_test_of_learning(studies):
    biased = studies.loc[0, 0.1, True]
    assert biased[["beats_chain", "distance_falls", "beats_guessers"]].tolist() == [1, 0, 0]
    assert biased.r_gen < -0.4
    assert studies.beats_chain[0, 1, False] == 0
    assert studies.beats_guessers[1, 0.1, False] == 1


def test_only_a_return_within_a_run_is_slowed():
    trials = pd.DataFrame({"subject": 1, "block": [1, 1, 1, 1, 2], "stimulus": pd.Categorical(list("ABACA")), "rt": 0})
    assert with_slow_reversals(trials, 25).rt.tolist() == [0, 0, 25, 0, 0]


def made_up(guessers=0, habitual_guessers=0, learners=0, habitual_learners=0):
    """The summed-up tables of 15 studies in each of four cells, of which so many have every outcome."""
    hits = {(0, 1): guessers, (0, 0.1): habitual_guessers, (1, 1): learners, (1, 0.1): habitual_learners}
    rows = []
    for (learning, odds), count in hits.items():
        cell = {"learning": learning, "slow_reversals": False, "reversal_odds": odds, "fresh_odds": 1}
        cell["calibrated"] = (learning, odds) == (1, 0.1)
        for study in range(15):
            outcome = nan if count is None else float(study < count)
            rows.append(cell | dict.fromkeys(OUTCOMES, outcome) | {"replication": study, "distance": study})
    return summarise_cells(pd.DataFrame(rows))


@pytest.mark.parametrize(
    ("hits", "words"),
    [
        (
            (0, 14, 15, 15),
            "learned nothing but had strong enough habits in generation (in up to 14 of 15 studies)",
        ),
        ((9, 14, 0, 0), "learned nothing (in up to 14 of 15 studies), so that result does not show knowledge"),
        ((0, 0, 1, 9), "learned (in up to 9 of 15 studies) but never for those"),
        ((2, 0, 12, 9), "learned (in up to 12 of 15 studies) but rarely for those who learned nothing (in up to 2 of"),
        ((0, 0, 1, 9), "is a sign of learning, though one that depends on habits too."),
        ((0, 0, 8, 9), "is a sign of learning."),
        ((0, 0, 3, 3), "in no study of those who learned nothing, which does not settle"),
        ((3, 3, 0, 5), "in up to 3 of 15 studies of those who learned nothing, which does not settle"),
        ((None, None, None, None), "we could not test whether"),
    ],
)
def test_the_verdict_follows_the_results(hits, words):
    summary = made_up(*hits)["habits_summary"]
    assert words in show.verdict(summary, "beats_chain")
    assert words in show.verdict(summary, "transitions_better")


@pytest.mark.parametrize(
    ("hits", "ending"),
    [
        ((0, 14, 15, 15), "learn nothing but have strong habits in generation give that result too"),
        ((9, 14, 0, 0), "learn nothing give that result too"),
        ((0, 0, 1, 9), "is a sign of learning in our simulations, but it depends on habits too"),
        ((0, 0, 8, 9), "is a sign of learning in our simulations"),
        ((0, 0, 3, 3), "do not settle that"),
        ((None, None, None, None), "could not be tested with this design"),
    ],
)
def test_the_headline_follows_the_results(hits, ending):
    assert show.headline(made_up(*hits)["habits_summary"], "beats_chain").endswith(ending)


def test_shares_have_wilsons_intervals_and_the_summary_finds_its_cells():
    tables = made_up(1, 2, 3, 12)
    shares = tables["habits_shares"].query("outcome == 'beats_chain'")
    assert shares.appears.tolist() == [False, False, False, True]
    wilson = stats.binomtest(12, 15).proportion_ci(method="wilson")
    assert shares[["low", "high"]].iloc[-1].tolist() == pytest.approx(list(wilson))
    kinds = ["non_learners", "without_habits", "calibrated"]
    counts = [show.counted(tables["habits_summary"], "beats_chain", kind) for kind in kinds]
    assert counts == ["2 of 15", "3 of 15", "12 of 15"]


@pytest.mark.parametrize(
    ("r_trans", "r_gen", "words"),
    [
        (-0.5, -0.1, "spoil the frequencies more"),
        (-0.7, -0.1, "and not the transitions"),
        (-0.9, -0.7, "improve both"),
        (-0.1, -0.5, "do not favour"),
        (-0.6, -0.6, "do not favour"),
    ],
)
def test_the_reason_for_the_transitions_lead_follows_the_medians(r_trans, r_gen, words):
    without = pd.Series({"r_trans": -0.6, "r_gen": -0.6})
    assert words in show.why_transitions_lead(pd.Series({"r_trans": r_trans, "r_gen": r_gen}), without)


def test_the_grammars_probability_is_set_against_the_printed_rts(paper, printed):
    tables = predict_printed_rts(printed["published_table1"], paper.material)
    table = tables["habits_table1"].set_index("quad")
    # These end by leaving node 2, 3 or 4, which have one arc each. Every other node has two.
    certain = ["BCAB", "DADB", "CDBC", "BDAD", "CDAD", "BDBC"]
    assert table.grammar[certain].tolist() == pytest.approx([1] * 6)
    assert table.grammar.drop(certain).tolist() == pytest.approx([0.5] * 13)
    assert tables["habits_predictors"].r_grammar[0] == pytest.approx(stats.pearsonr(table.rt, table.grammar).statistic)
