"""t tests against SciPy's, and Bayes factors against R's BayesFactor and a direct integral."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from seqknow.stats.bayes import PRIOR_SCALE, log_bayes_factor
from seqknow.stats.correlations import correlation_interval
from seqknow.stats.t_tests import against_chance, between_groups

ALTERNATIVES = ["two-sided", "greater", "less"]


def test_bayes_factors_are_those_of_r():
    cases = pd.read_csv(Path(__file__).parent / "reference" / "mixed" / "bayes_factors.csv")
    ours = [log_bayes_factor(case.t, case.n1, case.n2) for case in cases.itertuples()]
    np.testing.assert_allclose(ours, cases["log_bf10"], rtol=0, atol=1e-4)


@pytest.mark.parametrize(("t", "n1", "n2"), [(2.1, 12, 0), (-1.4, 30, 0), (2.8, 9, 14)])
def test_a_one_sided_bayes_factor_is_the_integral_over_positive_effects(t, n1, n2):
    n, df = (n1 * n2 / (n1 + n2), n1 + n2 - 2) if n2 else (n1, n1 - 1)

    def weighted_likelihood(effect):
        return stats.nct.pdf(t, df, effect * np.sqrt(n)) * 2 * stats.cauchy.pdf(effect, scale=PRIOR_SCALE)

    expected = integrate.quad(weighted_likelihood, 0, 5)[0] / stats.t.pdf(t, df)
    assert log_bayes_factor(t, n1, n2, "greater") == pytest.approx(np.log(expected), abs=1e-6)


@given(st.floats(-40, 40), st.integers(2, 2000))
def test_the_two_sides_average_to_the_two_sided_bayes_factor(t, n):
    sides = [log_bayes_factor(t, n, 0, side) for side in ("greater", "less")]
    assert np.logaddexp(*sides) - np.log(2) == pytest.approx(log_bayes_factor(t, n), abs=1e-8)


@pytest.mark.parametrize("alternative", ALTERNATIVES)
def test_the_t_tests_are_those_of_scipy(alternative):
    rng = np.random.default_rng(1)
    first = rng.normal(27, 4, 9)
    second = rng.normal(25, 9, 14)

    one = against_chance([*first, np.nan], 25, alternative)
    expected = stats.ttest_1samp(first, 25, alternative=alternative)
    assert (one.t, one.p, one.n) == pytest.approx((expected.statistic, expected.pvalue, 9))
    assert one.d == pytest.approx((first.mean() - 25) / first.std(ddof=1))

    two = between_groups(first, second, alternative)
    student = stats.ttest_ind(first, second, alternative=alternative)
    welch = stats.ttest_ind(first, second, alternative=alternative, equal_var=False)
    assert (two.t, two.df, two.p) == pytest.approx((student.statistic, student.df, student.pvalue))
    assert (two.welch_t, two.welch_df, two.welch_p) == pytest.approx((welch.statistic, welch.df, welch.pvalue))
    assert (two.low, two.high) == pytest.approx(tuple(stats.ttest_ind(first, second).confidence_interval()))
    assert two.d == pytest.approx(student.statistic * np.sqrt(1 / 9 + 1 / 14))


@pytest.mark.parametrize("values", [[], [3], [3, 3, 3]])
def test_too_few_or_constant_values_give_no_test(values):
    assert np.isnan([against_chance(values).p, against_chance(values).log_bf10, between_groups(values, [1, 1]).p]).all()


def test_the_interval_of_a_correlation_is_that_of_scipy():
    expected = stats.pearsonr(*np.random.default_rng(2).normal(size=(2, 15)))
    assert correlation_interval(expected.statistic, 15) == pytest.approx(tuple(expected.confidence_interval()))
