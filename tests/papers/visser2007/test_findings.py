import numpy as np
import pandas as pd
import pytest

from seqknow.papers.claims import find, find_in_replications
from seqknow.papers.folders import study_claims
from seqknow.papers.published import numbers, rounding
from seqknow.papers.visser2007.ngrams import compare_sessions
from seqknow.study.pipeline import pipeline_of


def test_each_judged_result_has_the_finding_that_its_kind_needs(findings, judged):
    found = findings()
    assert sorted(found.index) == sorted(judged.index)
    for kind, column in {"value": "value", "test": "p", "claim": "holds"}.items():
        assert found.loc[judged.index[judged.kind == kind], column].notna().all()
    assert set(found.index[found.upper.notna()]) == set(judged.index[judged.value.str.contains(" to ")])


def test_the_f_tests_have_the_papers_degrees_of_freedom(findings, judged):
    tests = judged[judged.df1 != ""]
    assert len(tests) == 10
    np.testing.assert_array_equal(findings().loc[tests.index, ["df1", "df2"]], tests[["df1", "df2"]].astype(float))


def test_the_correlations_over_blocks_have_the_sizes_that_the_printed_p_values_imply(findings):
    sizes = findings().df1.filter(regex=r"distance\.(r|trend)\.") + 2
    assert list(sizes) == [24, 20, 10, 10, 5, 5]


def test_exact_values_are_the_printed_ones_but_for_two_slips_and_a_rounding(findings, judged):
    exact, found = judged.query("basis == 'exact' and kind == 'value'").value, findings().value
    differing = {
        key: found[key] for key, value in exact.items() if abs(found[key] - numbers(value)[0]) > rounding(value)
    }
    assert differing == {"visser.hmm.points": 840, "visser.outliers.exp2.total": 75840, "visser.table1": 20}


@pytest.mark.parametrize(("reverse", "holds"), [(False, [1, 1, 1, 1]), (True, [0, 0, 0, 0])])
def test_the_claims_on_table_1_hold_of_the_printed_table_and_not_of_its_opposite(findings, printed, reverse, holds):
    table = printed["published_table1"]
    found = findings(table1=table.assign(rt=600 - table.rt) if reverse else table).holds
    assert [found[f"visser.table1.{name}"] for name in ("dad", "five_lowest", "five_highest", "not_for_gen")] == holds


def test_generated_probabilities_that_sort_the_rts_refute_that_claim(findings, printed):
    table = printed["published_table1"]
    assert findings(table1=table.assign(gen=table.trans)).holds["visser.table1.not_for_gen"] == 0


def test_the_printed_trigram_correlations_give_the_printed_change(findings, results):
    printed = pd.DataFrame({"session": [4, 1], "r_trans": [-0.81, -0.21]}).assign(
        length=3, n=12, denominator="continued"
    )
    change = findings(growth=compare_sessions(results["ngrams"], printed)["growth"]).loc["visser.delta.trigram.s1_s4"]
    assert (change.value, change.p) == pytest.approx((0.60, 0.026), abs=5e-4)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_direction_of_an_f_test_follows_the_means(findings, results, sign):
    curves = results["curves"]
    rt = 400 + sign * np.where(curves.block % 6 == 0, -curves.block, -5 * curves.block)
    found = findings(curves=curves.assign(mean=np.where(curves.curve == "rt", rt, curves["mean"]))).holds
    directed = found.filter(regex=r"rt\.(exp.\.(practice|grammaticality|interaction)|sessions23|grammatical_only)")
    assert list(directed) == [sign > 0] * 8


def test_one_test_may_change_sides_only_where_the_paper_says_overall(findings, results):
    multivariate, univariate = (results[name].assign(p=0.01) for name in ("multivariate", "univariate"))
    claims = ["visser.rt.univariate_same", "visser.exclusion.exp1.robust"]
    assert list(findings(multivariate=multivariate, univariate=univariate).holds[claims]) == [1, 1]
    multivariate.loc[multivariate.analysis == "session2", "p"] = 0.2
    found = findings(multivariate=multivariate, univariate=univariate).loc[claims]
    assert found[["value", "holds"]].to_numpy().tolist() == [[1, 1], [1, 0]]
    multivariate.loc[multivariate.analysis == "sessions34", "p"] = 0.2
    assert list(findings(multivariate=multivariate, univariate=univariate).holds[claims]) == [0, 0]


@pytest.mark.parametrize(("reported", "holds"), [(0.706, [1, 1]), (0.5, [0, 0]), (1.5, [0, 1])])
def test_the_claims_on_the_interviews(findings, results, reported, holds):
    found = findings(
        blocks=results["blocks"].assign(distance=0.619),
        baseline=results["baseline"].assign(distance=0.72),
        interview=results["interview"].assign(distance=reported),
    ).holds
    assert [found["visser.interview.worse_than_generation"], found["visser.discussion.verbal_chance"]] == holds


def test_a_claim_without_its_evidence_neither_holds_nor_fails(findings, results):
    found = findings(baseline=results["baseline"][:0], table1=results["table1"][:0]).holds
    assert found[["visser.distance.random_blocks", "visser.table1.dad", "visser.table1.not_for_gen"]].isna().all()


def test_a_replication_depends_on_its_seed_and_not_on_its_batch(sections, replications, findings):
    kept = {f"replicated_{name}": table for name, table in replications({4: 12, 5: 11}).items() if len(table)}
    assert max(map(len, kept.values())) < 1000
    found = find_in_replications(study_claims("visser2007"), sections, **kept)["replicated_findings"].set_index(
        ["replication", "id"]
    )
    pd.testing.assert_frame_equal(found.loc[5], findings(), check_exact=True)
    for key in ("visser.rt.exp2.block13", "visser.distance.baseline", "visser.interview.distance"):
        assert found.value[4, key] != found.value[5, key]


@pytest.mark.parametrize(
    ("criterion", "claim", "holding", "failing"),
    [
        ("large_fall_percent", "visser.rt.grammatical_only", 1, 99),
        ("random_fall_percent", "visser.rt.grammatical_only", 100, 0),
        ("near_baseline", "visser.interview.worse_than_generation", 10, 0),
        ("divide_ms", "visser.table1.five_lowest", 1, 9000),
        ("table_ends", "visser.table1.five_lowest", 5, 6),
    ],
)
def test_a_claim_follows_its_criterion(sections, results, printed, criterion, claim, holding, failing):
    curves = results["curves"]
    tables = results | {
        "curves": curves.assign(mean=400 - np.where(curves.block % 6 == 0, 1, 5) * curves.block),
        "interview": results["interview"].assign(distance=5),
        "table1": printed["published_table1"],
    }
    for value, holds in {holding: 1, failing: 0}.items():
        changed = sections | {"criteria": sections["criteria"].model_copy(update={criterion: value})}
        assert find(study_claims("visser2007"), changed, **tables)["findings"].set_index("id").holds[claim] == holds


def test_only_the_criterion_that_a_stage_uses_reaches_the_replications(paper):
    def pipeline_with(**criteria):
        return pipeline_of(
            paper.model_copy(update={"criteria": paper.criteria.model_copy(update=criteria)}).replicated()
        )

    assert pipeline_with(divide_ms=280, near_baseline=0.2) == pipeline_with()
    assert pipeline_with(least_drawn=0.2) != pipeline_with()
