"""The tables behind the headlines of the pages on the distance and on transitions."""

import pandas as pd
import pytest
from scipy import stats

from seqknow.papers.audit.printed import Printed
from seqknow.papers.visser2007.known_noise import compare_rules, noise_of_one_block, pooled_errors
from seqknow.papers.visser2007.printed_contest import last_contest, printed_contests, printed_lines


@pytest.mark.parametrize(("rough_percent", "is_rough"), [(25, True), (200, False)])
def test_the_noise_is_that_of_the_source_nearest_block_13(paper, printed, rough_percent, is_rough):
    cells = pd.DataFrame({"knowledge": [0, 0.2, 0.7], "true": [0.68, 0.5, 0.2], "hmm_wins": [0, 0.5, 1], "symbols": 9})
    fits = pd.DataFrame({"knowledge": [0, 0.2, 0.2, 0.2], "distance": [9, 0.4, 0.5, 0.7]})  # gaps of .1, .2 and .3
    criteria = paper.criteria.model_copy(update={"rough_percent": rough_percent})
    noise = noise_of_one_block(fits, cells, Printed(printed["published"], "visser"), criteria).iloc[0]
    assert noise[["true", "median_gap", "printed_fall", "hmm_wins_up_to"]].tolist() == pytest.approx(
        [0.5, 0.2, 0.248, 0.5]
    )
    assert noise.filter(like="over_").tolist() == pytest.approx([1 / 3, 1, 2 / 3])
    assert noise["is_rough"] == is_rough


def test_errors_are_pooled_as_variances():
    cells = pd.DataFrame({"cue": False, "symbols": 9, "bias": [0, 2], "bias_se": [3, 4], "sd": [1, 7]})
    assert pooled_errors(cells).loc[0, ["bias", "se", "sd"]].tolist() == [1, 2.5, 5]


def test_a_rule_is_compared_with_the_pages_own_on_the_same_data_set():
    shared = {"knowledge": 0, "true": 0.5, "threshold": 0.001, "parameters": 9, "likeliest": True, "markov_bic": 2}
    by_bic = pd.DataFrame({"select": "bic", "own_rule": True, "draw": [1, 2], "distance": [0.5, 0.9], "bic": 1})
    other = pd.DataFrame({"select": "likelihood", "own_rule": False, "draw": [2, 1], "distance": [0.9, 0.7], "bic": 3})
    rules = compare_rules(pd.concat([by_bic, other], ignore_index=True).assign(**shared), moved=0.01)
    assert rules.loc[0, ["bias", "moved", "largest_move", "wins"]].tolist() == pytest.approx([0.2, 0, 0, 1])
    assert rules.loc[1, ["bias", "moved", "largest_move", "wins"]].tolist() == pytest.approx([0.3, 0.5, 0.2, 0])


def test_the_printed_table_gives_its_correlations_and_lines(printed):
    table = printed["published_table1"]
    contests = printed_contests(table)
    whole = contests[contests.without.isna()].squeeze()
    assert (whole.r_trans, whole.r_gen) == pytest.approx((-0.693, -0.084), abs=0.001)
    assert whole.p_one_sided == pytest.approx(0.0047, abs=5e-5)
    without_first = contests.set_index("without").r_trans[table.quad[0]]
    assert without_first == pytest.approx(stats.pearsonr(table.rt[1:], table.trans[1:]).statistic)
    for line in printed_lines(table).itertuples():
        assert (line.slope, line.intercept) == pytest.approx(stats.linregress(table[line.predictor], table.rt)[:2])


@pytest.mark.parametrize(("usually", "better"), [(0.4, "all"), (0.5, "one"), (0.7, "none")])
def test_the_headline_on_transitions_follows_its_criterion(usually, better):
    contests = pd.DataFrame({"session": [1, 4, 4], "length": 4, "better": [1, 0.4, 0.6]})
    ngrams = pd.DataFrame([{"session": 4, "length": 4, "ngram": "ABCD", "trans": 0.5, "gen": 0.5}])
    table1 = pd.DataFrame([{"quad": "ABCD", "trans": 0.4, "gen": 0.3}])
    last = last_contest(contests, ngrams.assign(gen_all_prefixes=0.4), table1, usually).iloc[0]
    assert last[["usually_better", "factor", "nearer"]].tolist() == [better, 0.8, "all"]
