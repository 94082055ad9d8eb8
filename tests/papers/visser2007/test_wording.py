from types import SimpleNamespace

import pytest

from seqknow.papers.visser2007.show import Results, dropped_participants
from seqknow.report.markup import plain_text


@pytest.fixture
def worded(results, findings, printed):
    def run(simulated=True, **changed):
        tables = results | {"findings": findings().reset_index(), "papers_published": printed["published"]} | changed
        return Results(SimpleNamespace(load=tables.get, simulated=simulated))

    return run


def test_published_values_keep_their_precision(worded):
    keys = ["distance.trend.session4", "bic.markov", "bic.hmm", "grammar.p_bcabcd", "rt.exp1.practice"]
    run = worded()
    assert [plain_text(run.printed(key)) for key in keys] == ["−.750", "2,050 to 2,300", "< 1,950", ".0625", "13.270"]
    assert plain_text(run.value("outliers.exp2.total")) == "75,840 [published: 76,000]"


@pytest.mark.parametrize(("holds", "words"), [(1, "holds"), (0, "does not hold"), (float("nan"), "cannot be tested")])
def test_a_claims_sentence_follows_its_finding(worded, findings, holds, words):
    run = worded(findings=findings().reset_index().assign(holds=holds))
    function = "seqknow.papers.visser2007.claims.table1.dad_is_known_better_than_abcd"
    assert run.claim("table1.dad") == f"*That [{words}](source:{function}) in this simulation.*"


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
