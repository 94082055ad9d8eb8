import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from seqknow.hmm.markov import fit_markov
from seqknow.papers.audit.printed import over_rounding, span_of
from seqknow.papers.cleeremans1997.audit.stage import audit as audit_1997
from seqknow.papers.visser2007.audit.model_checks import markov_ceiling
from seqknow.papers.visser2007.audit.stage import audit

UNREPRODUCED = {
    *("visser.hmm.points", "visser.distance.block1", "visser.bic.markov"),
    *("visser.interview.dab", "visser.table1", "visser.delta.trigram.s1_s4", "visser.discussion.verbal_chance"),
    *("visser.cited.srn_weights", "cd.schedule.incremental", "cd.schedule.every", "cd.schedule.converge"),
}


@pytest.fixture
def printed(printed):
    """A copy that a test may alter."""
    return {name: table.copy() for name, table in printed.items()}


@pytest.fixture
def run(printed, config):
    def both_audits():
        study = config.visser2007
        audits = [audit(**printed, material=study.material, criteria=study.criteria), audit_1997(printed["published"])]
        return {name: pd.concat([tables[name] for tables in audits], ignore_index=True) for name in audits[0]}

    return both_audits


def failing(tables):
    return set(tables["audit"].query("not consistent")["id"])


def alter(printed, name, column, text):
    table = printed["published"]
    table.loc[table["id"] == name, column] = text


def test_the_table_has_the_form_that_the_ledger_reads(run, printed):
    tables = run()
    assert list(tables["audit"]) == ["id", "check", "printed", "computed", "consistent", "note"]
    assert tables["audit"]["consistent"].dtype == bool
    assert {*tables["audit"]["id"], *tables["hypotheses"]["id"]} <= set(printed["published"]["id"])
    assert "consistent" not in tables["hypotheses"]
    assert failing(tables) == UNREPRODUCED


def test_every_printed_f_and_r_is_checked_against_scipy(run, printed):
    checks, rows = run()["audit"], printed["published"].set_index("id")
    of_f, of_r = (checks[checks["check"].str.startswith(words)] for words in ("p from F", "Two-sided p from r"))
    assert set(of_f["id"]) == set(rows.index[rows["df1"] != ""])
    assert len(of_r) == 13
    for check in of_f.itertuples():
        f, df1, df2 = rows.loc[check.id, ["value", "df1", "df2"]].astype(float)
        assert float(check.computed) == pytest.approx(stats.f.sf(f, df1, df2), rel=0.1)
    for check in of_r.itertuples():
        half = int(check.check.split()[-2]) / 2 - 1
        p = 2 * stats.beta(half, half, loc=-1, scale=2).sf(abs(float(rows.loc[check.id, "value"])))
        assert float(check.computed) == pytest.approx(p, rel=0.1)


@pytest.mark.parametrize(
    ("name", "column", "text"),
    [
        ("visser.rt.session2", "p", "0.126"),
        ("visser.rt.exp1.practice", "value", "13.720"),
        ("visser.rt.exp2.practice", "effect_size", "0.915"),
        ("visser.rt.exp2.grammaticality", "df2", "8"),
        ("visser.distance.trend.session4", "value", "-0.760"),
        ("visser.delta.quad.s4", "p", "0.0094"),
        ("visser.delta.bigram.s1_s4", "value", "0.62"),
        ("visser.design.exp1.trials", "value", "9840"),
        ("visser.outliers.exp2.total", "value", "75000"),
        ("visser.outliers.exp2.total", "value", "75900"),
        ("visser.grammar.p_adbd", "value", "0.20"),
        ("cd.human.advantage.l1", "value", "62"),
    ],
)
def test_an_altered_number_fails_its_check(run, printed, name, column, text):
    alter(printed, name, column, text)
    assert name in failing(run()) - UNREPRODUCED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cd.schedule.every", "2"),
        ("visser.bic.markov", "1900 to 2030"),
        ("visser.hmm.points", "just under 850"),
        ("visser.delta.trigram.s1_s4", "0.60"),
    ],
)
def test_a_mended_number_passes_its_check(run, printed, name, text):
    alter(printed, name, "value", text)
    assert name not in failing(run())


def test_an_altered_cell_of_table_1_fails_its_correlation(run, printed):
    printed["published_table1"].loc[3, "rt"] += 20
    assert "visser.ngram.quad.s4.trans" in failing(run())


def test_rounding():
    assert span_of("-0.750") == pytest.approx((-0.7505, -0.7495))
    assert span_of("<0.05")[1] == span_of("ns")[0] == 0.05
    assert over_rounding(lambda a, b: a - b, "0.81", "0.21") == pytest.approx((0.59, 0.61))


@given(st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=7), min_size=1, max_size=40), st.booleans())
def test_no_fitted_chain_is_above_the_ceiling(steps, may_repeat):
    steps = [[step if may_repeat else max(step, 1) for step in run] for run in steps]  # a step of 0 is a repeat
    runs = [[sum(run[: place + 1]) % 4 for place in range(len(run))] for run in steps]
    within_runs = [step for run in steps for step in run[1:]]
    repeats = within_runs.count(0) / max(len(within_runs), 1)
    assert fit_markov(runs, 1, range(4)).bic <= markov_ceiling(sum(map(len, runs)), len(runs), 4, repeats) + 1e-9


def test_a_chain_that_guesses_with_repeats_reaches_the_ceiling():
    runs = [[first, second] for first in range(4) for second in range(4)] * 10
    assert fit_markov(runs, 1, range(4)).bic == pytest.approx(markov_ceiling(320, 160, 4, repeats=0.25))


def test_the_note_on_the_ceiling_says_what_repeats_would_do(run):
    (note,) = run()["audit"].query("id == 'visser.bic.markov'")["note"]
    assert "0.5% of the responses within runs were repeats, the ceiling would be 2,070" in note
