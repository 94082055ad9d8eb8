from types import SimpleNamespace

import pytest

from seqknow.papers.visser2007.show import Results, dropped_participants
from seqknow.report.markup import plain_text


@pytest.fixture
def worded(results, findings, printed_tables):
    def run(simulated=True, data=None, **changed):
        tables = results | printed_tables | {"findings": findings().reset_index()} | changed
        return Results(SimpleNamespace(load=tables.get, simulated=simulated, settings={"data": data}))

    return run


def test_published_values_keep_their_precision(worded):
    keys = ["distance.trend.session4", "bic.markov", "bic.hmm", "grammar.p_bcabcd", "rt.exp1.practice"]
    run = worded()
    assert [plain_text(run.printed(key)) for key in keys] == ["−.750", "2,050 to 2,300", "< 1,950", ".0625", "13.270"]
    assert plain_text(run.value("outliers.exp2.total")) == "75,840 [published: 76,000]"


def test_a_published_value_is_shown_unless_it_is_exact_and_the_same(worded, findings):
    assert worded().value("hmm.states") == "7"
    assert (
        plain_text(worded(findings=findings().reset_index().assign(value=8)).value("hmm.states")) == "8 [published: 7]"
    )


def test_a_value_that_the_participants_were_tuned_to_is_marked(worded):
    assert plain_text(worded().value("rt.exp2.block13", 0, " ms")).endswith("[published: 286 ms†]")
    assert "†" not in worded().value("gen.block1")
    assert "†" not in worded(data={"files": "raw.csv"}).value("rt.exp2.block13")


@pytest.mark.parametrize(
    ("key", "found", "words"),
    [
        ("distance.r.all", {"value": 0.5, "p": 0.01}, "significant, as in the paper"),
        ("distance.r.all", {"value": -0.5, "p": 0.01}, "significant, but in the opposite direction to the paper's"),
        ("rt.exp1.practice", {"p": 0.01, "holds": 0}, "significant, but in the opposite direction to the paper's"),
        ("distance.r.all", {"p": 0.2}, "not significant, unlike in the paper"),
        ("rt.session2", {"p": 0.01}, "significant, unlike in the paper"),
        ("rt.session2", {"p": 0.2}, "not significant, as in the paper"),
    ],
)
def test_a_tests_outcome_is_set_against_the_papers(worded, findings, key, found, words):
    assert worded(findings=findings().reset_index().assign(**found)).significance(key) == words


@pytest.mark.parametrize(("holds", "words"), [(1, "holds"), (0, "does not hold"), (float("nan"), "cannot be tested")])
def test_a_claims_sentence_follows_its_finding(worded, findings, holds, words):
    run = worded(findings=findings().reset_index().assign(holds=holds))
    function = "seqknow.papers.visser2007.claims.table1.dad_is_known_better_than_abcd"
    assert run.claim("table1.dad") == f"*The claim [{words}](source:{function}) in this simulation.*"


def test_a_claim_on_simulated_reports_says_so_among_real_data(worded):
    run = worded(simulated=False)
    assert run.claim("table1.dad").endswith("in these data.*")
    assert run.claim("discussion.verbal_chance", simulated=True).endswith("in this simulation.*")


def test_the_sentence_on_a_factor_names_its_significant_terms(worded, results):
    tests = results["multivariate"].assign(p=0.5)
    assert worded(multivariate=tests).significant_terms({"combined": ""}, "group").startswith("None of the 4 terms")
    tests.loc[tests.term.isin(["group:session", "session"]), "p"] = 0.01
    sentence = worded(multivariate=tests).significant_terms({"combined": ""}, "group")
    assert sentence.endswith("significant: experiment × practice (*p* = .010).")


def test_the_rules_verdict_on_the_dropped_participant_follows_the_result(results):
    slow = results["slow_blocks"]
    assert "rule flags it" in dropped_participants(slow.assign(beyond=True), 3)
    assert "rule does not flag it" in dropped_participants(slow.assign(beyond=False), 3)
    assert dropped_participants(slow.assign(analysed=True), 3).startswith("No participant is left out.")
