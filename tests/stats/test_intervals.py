import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.formula.api import ols

from seqknow.errors import InputError
from seqknow.stats.cells import DroppedSubjectsWarning
from seqknow.stats.intervals import binomial_interval, loftus_masson, mean_interval, one_sample_t, spread_of_groups
from tests.stats.cases import noise, read

pytestmark = pytest.mark.filterwarnings("error")


def test_loftus_and_massons_example_matches_r(shared):
    data, theirs = (read("loftus_masson", part, shared / "reference" / "anova") for part in ("data", "intervals"))
    ours = loftus_masson(data, "value", "subject", "exposure")
    assert list(ours) == [name.removesuffix("_95").replace("width_within", "width") for name in theirs]
    assert list(ours["exposure"]) == list(theirs["exposure"])
    np.testing.assert_allclose(ours.iloc[:, 1:], theirs.iloc[:, 1:], rtol=1e-8)


def test_the_error_is_pooled_over_the_cells_that_occur():
    frame = noise([7], a=2, b=3).query("a == 0 or b > 0")
    table = loftus_masson(frame, "value", "subject", ["a", "b"], confidence=0.9)
    means = frame.groupby(["a", "b"], as_index=False)["value"].mean()
    np.testing.assert_allclose(table[["a", "b", "mean"]], means)
    for column, terms in [("half_width", "C(3 * a + b) + C(subject)"), ("half_width_between", "C(3 * a + b)")]:
        fit = ols(f"value ~ {terms}", frame).fit()
        np.testing.assert_allclose(table[column], stats.t.ppf(0.95, fit.df_resid) * np.sqrt(fit.mse_resid / 7))


def test_one_complete_subject_gives_means_without_intervals():
    frame = noise([2], block=3).iloc[:-1]
    with pytest.warns(DroppedSubjectsWarning, match="subject 1"):
        table = loftus_masson(frame, "value", "subject", "block")
    assert list(table["mean"]) == list(frame["value"][:3])
    assert table["half_width"].isna().all()


@given(st.integers(2, 40), st.floats(0.5, 0.999), st.integers(0, 999))
def test_t_tests_and_intervals_match_scipy(n, confidence, seed):
    values = np.random.default_rng(seed).normal(3, 2, n)
    theirs = stats.ttest_1samp(values, 2.5)
    expected = (values.mean(), values.std(ddof=1), theirs.statistic, n - 1, theirs.pvalue, n)
    assert one_sample_t([*values, np.nan, np.inf], 2.5) == pytest.approx(expected)
    assert mean_interval(values, confidence) == pytest.approx((values.mean(), *theirs.confidence_interval(confidence)))


@pytest.mark.parametrize("values", [[], [np.nan], [1.0], [0.1] * 7, [0.3, 0.1 + 0.2]])
def test_no_variance_gives_no_t_test(values):
    assert np.isnan(one_sample_t(values).p)
    assert np.isnan(mean_interval(values).low) == (len(values) < 2)


@pytest.mark.parametrize("n", [1, 17, 100])
def test_wilson_intervals_match_scipy(n):
    theirs = [stats.binomtest(k, n).proportion_ci(0.9, "wilson") for k in range(n + 1)]
    low, high = binomial_interval(np.arange(n + 1), n, 0.9)
    np.testing.assert_allclose(np.c_[low, high], theirs)
    assert (low[0], high[-1]) == (0, 1)


def test_no_trials_give_no_interval():
    assert np.isnan(binomial_interval(0, 0)).all()


def test_impossible_arguments_are_refused():
    with pytest.raises(InputError, match="successes"):
        binomial_interval([3, 11], 10)
    with pytest.raises(InputError, match=r"confidence.*is 95"):
        mean_interval([1, 2], 95)


def test_the_modules_that_replications_use_load_no_statsmodels():
    modules = (
        "seqknow.stats.anova, seqknow.stats.intervals, seqknow.study.non_learners, seqknow.analysis.learners.stage"
    )
    script = f"import sys, {modules}; print('statsmodels' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_each_group_has_the_ends_and_the_median_that_sorting_gives():
    values = pd.Series([*range(200, 0, -1), np.nan, 1, np.inf, np.nan])
    table = spread_of_groups(values.groupby(np.repeat(["many", "infinite", "none"], [201, 2, 1])))
    np.testing.assert_array_equal(
        table.loc[["many", "infinite", "none"]], [[5, 100, 195], [1, 1, np.inf], [np.nan] * 3]
    )
