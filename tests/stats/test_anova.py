"""The tables against R, statsmodels and SciPy."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.multivariate.manova import MANOVA
from statsmodels.stats.anova import AnovaRM, anova_lm

from seqknow.errors import InputError
from seqknow.stats.anova import anova
from tests.stats.cases import SYNTHETIC, analyse, assert_same_tests, noise, read


def assert_matches_r(name, folder):
    result = analyse(name, folder=folder)
    for part in ("univariate", "multivariate"):
        ours, theirs = getattr(result, part), read(name, part, folder)
        assert list(ours) == list(theirs)
        theirs["note"] = theirs["note"].astype("str").str.replace(";.*", "", regex=True)  # the rest is about R
        pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, rtol=1e-8, atol=0)


@pytest.mark.parametrize("name", pd.read_csv(SYNTHETIC / "index.csv")["name"])
def test_synthetic_cases_match_r(name):
    assert_matches_r(name, SYNTHETIC)


@pytest.mark.parametrize("name", ["obrien_kaiser", "loftus_masson"])
def test_textbook_cases_match_r(name, shared):
    assert_matches_r(name, shared / "reference" / "anova")


def test_unequal_groups_get_type_three_and_it_says_so():
    result = analyse("mixed_4_groups_4_7_10")
    assert result.univariate.set_index("term").loc["time", "F"] == pytest.approx(0.92, abs=0.005)  # type II: 3.47
    assert result.sums_of_squares == "type III"
    assert repr(result).startswith("ANOVA of value, type III sums of squares, N = 21")


def test_eight_people_and_ten_levels_have_only_the_univariate_test():
    result = analyse("within_10_n8")
    assert result.univariate.loc[0, "p"] < 0.001
    assert result.multivariate["F"].isna().all()
    assert set(result.multivariate["note"]) == {"impossible: singular error matrix"}


@pytest.mark.filterwarnings("ignore:divide by zero:RuntimeWarning:statsmodels")
@given(st.lists(st.integers(4, 8), min_size=2, max_size=4), st.integers(3, 5), st.integers(0, 999))
def test_multivariate_statistics_match_statsmodels(sizes, levels, seed):
    frame = noise(sizes, seed, time=levels)
    design = np.repeat(np.eye(len(sizes)), sizes, axis=0)
    hypothesis = ("group:time", np.diff(np.eye(len(sizes)), axis=0), np.diff(np.eye(levels)))
    theirs = MANOVA(frame["value"].to_numpy().reshape(-1, levels), design).mv_test([hypothesis])["group:time"]["stat"]
    theirs = theirs.iloc[[1, 0, 2, 3]].to_numpy(float)
    ours = anova(frame, "value", "subject", "time", "group").multivariate.query("term == 'group:time'")
    np.testing.assert_allclose(ours["statistic"], theirs[:, 0], rtol=1e-7)
    same = [0, 1, 3]  # statsmodels approximates Hotelling-Lawley's F in another way than R
    np.testing.assert_allclose(ours[["df1", "df2", "F", "p"]].iloc[same], theirs[same, 1:], rtol=1e-7)


def test_four_within_factors_match_statsmodels():
    frame = noise([4], a=2, b=3, c=2, d=2)
    theirs = AnovaRM(frame, "value", "subject", list("abcd")).fit().anova_table
    ours = anova(frame, "value", "subject", list("abcd")).univariate.set_index("term")
    assert list(ours.index[4:10]) == ["a:b", "a:c", "b:c", "a:d", "b:d", "c:d"]  # R's order
    np.testing.assert_allclose(ours.loc[theirs.index, ["F", "df1", "df2", "p"]], theirs)


def test_between_factors_alone_match_statsmodels():
    frame = noise([3, 5, 4, 7, 2, 6]).assign(a=lambda d: d["group"] // 3, b=lambda d: d["group"] % 3)
    theirs = anova_lm(ols("value ~ C(a, Sum) * C(b, Sum)", frame).fit(), typ=3).iloc[1:4]
    result = anova(frame, "value", "subject", between=["a", "b"])
    np.testing.assert_allclose(result.univariate[["ss", "df1", "F", "p"]], theirs)
    np.testing.assert_allclose(result.multivariate["F"], np.repeat(theirs["F"], 4))


def test_no_factors_give_cells_and_no_tests():
    result = anova(noise([5], trial=3), "value", "subject")
    assert (result.n, len(result.cells), result.univariate.shape, result.multivariate.shape) == (5, 5, (0, 18), (0, 9))


def test_all_four_tests_are_hotellings_with_few_error_df():
    frame = noise([5], time=4)
    changes = np.diff(frame["value"].to_numpy().reshape(5, 4))
    t_squared = 5 * changes.mean(0) @ np.linalg.solve(np.cov(changes.T), changes.mean(0))
    table = anova(frame, "value", "subject", "time").multivariate
    np.testing.assert_allclose(table[["F", "df1", "df2"]], [[t_squared * 2 / 12, 3, 2]] * 4)


def test_an_approximation_without_error_df_is_undefined():
    table = anova(noise([2, 2, 2], time=4), "value", "subject", "time", "group").multivariate
    assert table.loc[table["p"].isna(), ["term", "test", "note"]].to_numpy().tolist() == [
        ["group:time", "Hotelling-Lawley", "impossible: too few error df"]
    ]


def test_two_people_give_the_paired_t_test():
    frame = noise([2], a=2, b=3)
    table = anova(frame, "value", "subject", ["a", "b"]).univariate
    assert table.loc[0, "p"] == pytest.approx(stats.ttest_rel(*frame["value"].values.reshape(2, 2, 3).mean(2).T).pvalue)
    assert table.loc[1, "gg_epsilon"] == pytest.approx(0.5)
    assert np.isnan(table.loc[1, "hf_epsilon"])


@given(st.integers(0, 999))
def test_the_order_of_rows_and_levels_changes_no_test(seed):
    frame = noise([4, 6, 5], seed, a=2, b=3)
    mixed = frame.sample(frac=1, random_state=seed).assign(b=lambda d: (d["b"] + 1) % 3, group=lambda d: -d["group"])
    assert_same_tests(*(anova(d, "value", "subject", ["a", "b"], "group") for d in (mixed, frame)), rtol=1e-7)


def test_a_file_name_is_no_data():
    with pytest.raises(InputError, match="must be a pandas DataFrame, not str"):
        anova("trials.csv", dv="rt", subject="id", within=["block"])
