import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.multitest import multipletests

from seqknow.errors import InputError
from seqknow.stats.anova import anova
from tests.stats.cases import analyse, noise, read


def test_the_tail_effect_at_each_length_matches_emmeans():
    theirs = read("mixed_2x4x2_groups_6_6", "contrasts")
    ours = analyse("mixed_2x4x2_groups_6_6").contrasts("tail", by="length")
    assert list(ours) == ["length", "first", "second", "difference", "se", "df", "t", "p", "p_holm"]
    assert ours.iloc[:, :3].to_numpy().tolist() == [[length, "likely", "unlikely"] for length in theirs["length"]]
    np.testing.assert_allclose(ours.iloc[:, 3:8], theirs.iloc[:, 1:], rtol=1e-8)


@given(st.integers(2, 9), st.integers(0, 999))
def test_within_contrasts_are_paired_t_tests(n, seed):
    frame = noise([n], seed, a=2, b=3, c=2)
    values = frame["value"].to_numpy().reshape(n, 2, 3, 2)
    table = anova(frame, "value", "subject", ["a", "b", "c"]).contrasts("b", by=["c", "a"])
    assert len(table) == 12
    for row in table.itertuples():
        theirs = stats.ttest_rel(values[:, row.a, row.second, row.c], values[:, row.a, row.first, row.c])
        assert (row.t, row.df, row.p) == pytest.approx((theirs.statistic, theirs.df, theirs.pvalue))


def test_contrasts_with_unequal_groups_match_a_regression_on_each_score():
    frame = noise([4, 7, 10], time=2)
    result = anova(frame, "value", "subject", "time", "group")
    wide = frame.pivot(index=["group", "subject"], columns="time", values="value").add_prefix("t").reset_index()
    pairs = [[-1, 1, 0], [-1, 0, 1], [0, -1, 1]]
    for ours, score, weights in [
        (result.contrasts("group"), "I((t0 + t1) / 2)", pairs),
        (result.contrasts("group", by="time").query("time == 1"), "t1", pairs),
        (result.contrasts("time", by="group"), "I(t1 - t0)", np.eye(3)),
        (result.contrasts("time"), "I(t1 - t0)", np.full((1, 3), 1 / 3)),
    ]:
        theirs = ols(f"{score} ~ 0 + C(group)", wide).fit().t_test(np.array(weights)).summary_frame()
        np.testing.assert_allclose(ours[["difference", "se", "t", "p"]], theirs.iloc[:, :4])


def test_holm_counts_only_the_tests_that_could_be_made():
    frame = noise([9], time=4).assign(value=lambda d: (d["value"] + 0.4 * d["time"]).where(d["time"] > 1, 0))
    table = anova(frame, "value", "subject", "time").contrasts("time")
    assert np.isnan(table.loc[0, "p_holm"])
    np.testing.assert_allclose(table["p_holm"][1:], multipletests(table["p"][1:], method="holm")[1])


@pytest.mark.parametrize(
    ("factor", "by", "message"),
    [("tim", None, "Did you mean 'time'"), ("t", "t", "itself"), ("time", None, "limit"), ("t", "p", "Rename.*'p'")],
)
def test_bad_contrasts_are_refused(factor, by, message):
    result = anova(noise([3], time=101, t=2, p=2), "value", "subject", ["time", "t", "p"])
    with pytest.raises(InputError, match=message):
        result.contrasts(factor, by)
