from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from seqknow.errors import InputError
from seqknow.stats.correlations import compare_predictors, correlation, fisher_test, regression, williams_test
from tests.stats.cases import REFERENCE

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("name", "test", "inputs"),
    [
        ("independent", fisher_test, ["r1", "n1", "r2", "n2"]),
        ("overlapping", williams_test, ["r_jk", "r_jh", "r_kh", "n"]),
    ],
)
def test_differences_match_cocor(name, test, inputs):
    cases = pd.read_csv(REFERENCE / "correlations" / f"{name}.csv")
    ours = pd.DataFrame([test(**case) for case in cases[inputs].to_dict("records")])
    np.testing.assert_allclose(ours.pop("difference"), cases.iloc[:, 1] - cases.iloc[:, 2])
    np.testing.assert_allclose(ours, cases[ours.columns], rtol=1e-8)


def test_vissers_printed_table_gives_the_printed_tests():
    table = pd.read_csv(files("seqknow.papers.visser2007") / "published_table1.csv")
    trans, gen = correlation(table["rt"], table["trans"]), correlation(table["rt"], table["gen"])
    assert (trans.r, gen.r) == pytest.approx((-0.693, -0.084), abs=0.001)
    difference = williams_test(trans.r, gen.r, correlation(table["trans"], table["gen"]).r, trans.n)
    assert (round(difference.p_less, 4), difference.df) == (0.0047, 16)


@given(st.integers(3, 50), st.sampled_from([0, 1e6]), st.integers(0, 999))
def test_the_finite_pairs_match_scipy(n, offset, seed):
    x, y = np.random.default_rng(seed).normal(offset, size=(2, n))
    theirs = stats.linregress(x, y)
    x, y = [*x, np.nan, 1], [*y, 1, np.inf]
    assert correlation(x, y) == pytest.approx((theirs.rvalue, n, theirs.pvalue))
    assert regression(x, y) == pytest.approx(
        (*theirs[:3], n, theirs.pvalue, theirs.stderr, theirs.slope / theirs.stderr, n - 2)
    )


@pytest.mark.parametrize(
    ("x", "y"), [([], []), ([1], [2]), ([0.1] * 7, range(7)), (range(7), [0.1] * 7), ([np.nan], [1])]
)
def test_degenerate_data_give_no_correlation(x, y):
    r, _, p = correlation(x, y)
    assert np.isnan([r, p]).all()


def test_perfect_lines():
    assert correlation([1, 2, 3], [6, 4, 2]) == (-1, 3, 0)
    np.testing.assert_array_equal(regression([1, 2], [3, 5])[:5], [2, 1, 1, 2, np.nan])


@pytest.mark.parametrize(
    "result",
    [
        williams_test(0.5, 0.2, 0.1, 3),
        williams_test(np.nan, 0.2, 0.1, 20),
        williams_test(0.5, 0.5, 1, 20),
        williams_test(0.9, -0.9, 0.9, 20),  # no three variables can correlate so
        fisher_test(1, 10, 0.2, 10),
        fisher_test(0.5, 3, 0.2, 10),
        fisher_test(0.5, 10, np.nan, 10),
    ],
)
def test_degenerate_differences_have_no_p(result):
    assert np.isnan([result.statistic, result.p_two_sided, result.p_less, result.p_greater]).all()


def test_impossible_arguments_are_refused():
    with pytest.raises(InputError, match="pairs"):
        correlation([1, 2, 3], [1])
    with pytest.raises(InputError, match="between -1 and 1"):
        fisher_test(19, 0.5, 19, 0.2)


def test_predictors_are_compared_over_the_rows_that_have_all_three():
    columns = np.random.default_rng(0).normal(size=(3, 20))
    r = np.corrcoef(columns[:, 3:])
    np.fill_diagonal(columns, np.nan)
    found = compare_predictors(*columns)
    assert [found.first.r, found.second.r, found.between.r] == pytest.approx([r[0, 1], r[0, 2], r[1, 2]])
    assert found.test == pytest.approx(williams_test(r[0, 1], r[0, 2], r[1, 2], 17))
    with pytest.raises(InputError, match="one shape"):
        compare_predictors([1, 2, 3], [1, 2, 3], [1, 2])
