"""Mixed models against lmerTest, statsmodels, a published table and finite differences."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime

from seqknow import InputError, anova, mixed_model
from seqknow.stats.mixed.likelihood import CrossProducts, Profile
from tests.stats.mixed import oliveira

REFERENCE = Path(__file__).parents[1] / "reference" / "mixed"
SLOPES = "y ~ epoch * kind + (1 + kind | id)"


def read(name):
    return pd.read_csv(REFERENCE / f"{name}.csv")


def answers(case, table):
    if pd.isna(case.data):
        return read(f"{case.name}.{table}")
    rows = read(f"more.{table}")
    return rows[rows["name"] == case.name]


@pytest.fixture(scope="module")
def trials():
    return read("slopes.data")


@pytest.mark.parametrize(
    "case", list(pd.concat([read("index"), read("more.index")]).itertuples()), ids=lambda case: case.name
)
def test_the_answers_are_those_of_lmertest(case):
    frame = read(f"{case.name if pd.isna(case.data) else case.data}.data")
    model = mixed_model(frame, case.formula)
    assert (model.converged, model.singular) == (True, case.singular)
    assert model.sigma == pytest.approx(case.sigma, rel=1e-5)
    assert mixed_model(frame, case.formula, reml=False).log_likelihood == pytest.approx(
        case.ml_log_likelihood, abs=1e-6
    )

    fixed = answers(case, "fixed")
    assert list(model.fixed["term"]) == list(fixed["term"])
    columns = ["estimate", "se", "df", "t"]
    np.testing.assert_allclose(model.fixed[columns], fixed[columns], rtol=1e-3)

    tests = answers(case, "tests")
    assert list(model.tests) == ["term", "F", "df1", "df2", "p"]
    assert list(model.tests["term"]) == list(tests["term"])
    # In these two, lmerTest tests epoch at the first kind, and not on average. The next test covers them.
    rows = slice(1 if case.name in ("nested", "no_intercept") else 0, None)
    columns = ["F", "df1", "df2", "p"]
    np.testing.assert_allclose(model.tests[columns][rows], tests[columns][rows], rtol=1e-3)


def test_nesting_does_not_change_the_test_of_a_main_effect(trials):
    nested = mixed_model(trials, "y ~ epoch / kind + (1 + kind | id)")
    assert nested.tests["F"][0] == pytest.approx(read("slopes.tests")["F"][0], rel=1e-5)


@pytest.mark.filterwarnings("ignore:The MLE may be on the boundary")  # as statsmodels says of any small variance
@pytest.mark.parametrize("reml", [True, False])
def test_the_fit_is_that_of_statsmodels(trials, reml):
    ours = mixed_model(trials, "y ~ time + kind + (1 + kind | id)", reml)
    model = smf.mixedlm("y ~ time + C(kind, Sum)", trials, groups="id", re_formula="~ C(kind, Sum)")
    theirs = model.fit(reml=reml, method="powell", ftol=1e-12)
    assert ours.log_likelihood == pytest.approx(theirs.llf, abs=1e-5)
    np.testing.assert_allclose(ours.fixed["estimate"], theirs.fe_params.iloc[[0, 2, 1]], rtol=1e-3)
    np.testing.assert_allclose(ours.random_covariance, theirs.cov_re, rtol=1e-2)


def test_it_gives_the_published_table(shared):
    model = mixed_model(oliveira.coded_trials(shared / "data"), oliveira.FORMULA, reml=False)
    published = oliveira.published_t(shared / "data")
    ours = model.fixed.set_index("term")["t"]
    assert (len(ours), model.trials, model.converged) == (30, 113_750, True)
    assert ours.to_dict() == pytest.approx(published.to_dict(), rel=0.005, abs=0.05)


def test_in_a_balanced_design_the_corrected_tests_means_and_contrasts_are_those_of_a_manova():
    rng = np.random.default_rng(1)
    person, epoch, _ = np.indices((12, 4, 5)).reshape(3, -1)
    frame = pd.DataFrame({"id": person, "group": person < 5, "epoch": pd.Categorical(epoch)})
    frame["y"] = rng.normal(size=(12, 4))[person, epoch] + rng.normal(0, 0.3, len(frame))
    model = mixed_model(frame, "y ~ group * epoch + (epoch | id)")
    exact = anova(frame, "y", "id", "epoch", "group")

    columns = ["F", "df1", "df2", "p"]
    hotelling = exact.multivariate.query("test == 'Hotelling-Lawley' and term != '(Intercept)'")
    np.testing.assert_allclose(model.corrected_tests[columns], hotelling[columns], rtol=1e-4)
    pd.testing.assert_frame_equal(
        model.contrasts("epoch", "group"), exact.contrasts("epoch", "group"), check_dtype=False, rtol=1e-4
    )
    cell_means = frame.groupby(["epoch", "group"])["y"].mean()
    np.testing.assert_allclose(model.means("epoch")["mean"], cell_means.groupby("epoch").mean())


@given(st.integers(0, 1000), st.booleans())
def test_the_deviance_is_the_dense_one_and_its_derivatives_are_its_differences(seed, reml):
    rng = np.random.default_rng(seed)
    z = rng.normal(size=(4, 9, 3))  # people x trials x effects
    d = rng.normal(size=(4, 9, 3))
    data = CrossProducts(z.mT @ z, z.mT @ d, (d.mT @ d).sum(axis=0), trials=36)
    profile = Profile(data, np.tril_indices(3), reml, rng.normal(size=6))

    covariances = np.eye(9) + z @ profile.factor @ profile.factor.T @ z.mT
    weighted = (d.mT @ np.linalg.solve(covariances, d)).sum(axis=0)
    df = 34 if reml else 36
    deviance = np.linalg.slogdet(covariances)[1].sum() + df * (
        1 - np.log(np.linalg.inv(weighted)[2, 2] * df / 2 / np.pi)
    )
    if reml:
        deviance += np.linalg.slogdet(weighted[:2, :2])[1]
    assert profile.deviance == pytest.approx(deviance)

    for name, derivative in (("deviance", profile.gradient), ("gradient", profile.hessian)):
        differences = approx_fprime(
            profile.theta, lambda theta, name=name: getattr(replace(profile, theta=theta), name)
        )
        np.testing.assert_allclose(derivative, differences, atol=1e-3)


def test_units_row_order_and_missing_rows_change_no_test(trials):
    expected = mixed_model(trials, "y ~ time + kind + (time | id)").tests
    absent = pd.concat([trials[:5].assign(y=np.nan), trials[:5].assign(kind=None)])
    changed = pd.concat([trials.assign(y=1e6 + 1000 * trials.y, time=2000 + trials.time / 10), absent])
    changed = changed.sample(frac=1, random_state=1)
    pd.testing.assert_frame_equal(mixed_model(changed, "y ~ time + kind + (time | id)").tests, expected, rtol=1e-4)


def test_a_fit_that_stops_early_says_so(trials, monkeypatch):
    monkeypatch.setattr("seqknow.stats.mixed.linear.MAX_STEPS", 1)
    model = mixed_model(trials, SLOPES)
    assert not model.converged
    assert "did not converge" in repr(model)


@pytest.mark.parametrize(
    ("change", "formula", "message"),
    [
        (None, "y ~ kind", "no random effects"),
        (None, "y ~ knid + (1 | id)", "Did you mean 'kind'"),
        (None, "kind ~ time + (1 | id)", "must hold numbers"),
        (None, "y ~ y + (1 | id)", "given twice"),
        (None, "y ~ time + epoch + (1 | id)", "epoch1 cannot be told apart"),
        (None, "y ~ kind + (1 | id) + (1 | id)", "cannot be told apart"),
        (None, "y ~ group + (1 | id)", "same value on every trial"),
        (lambda frame: frame.query("epoch != 'e1' or kind != 'regular'"), SLOPES, "has no trial"),
        (lambda frame: frame.query("id == 's01'"), SLOPES, "several participants"),
        (lambda frame: frame.assign(group=frame.id), "y ~ group + (1 | id)", "A group needs several members"),
        (lambda frame: frame.drop_duplicates(["id", "kind"]), "y ~ kind + (kind | id)", "Give single trials"),
        (lambda frame: frame.assign(y=0.1), SLOPES, "no noise"),
        (lambda frame: frame.assign(y=frame.age + frame.time), SLOPES, "no noise"),
        (lambda frame: frame.assign(y=np.inf), SLOPES, "infinite"),
        (lambda frame: frame.assign(y=np.nan), SLOPES, "No row has a value"),
        (lambda frame: frame.assign(id=frame.id.mask(frame.index == 3)), SLOPES, "names no subject in row 3"),
        (lambda frame: frame.assign(epoch=(frame.index % 60).astype(str)), "y ~ kind + (epoch | id)", "The limits"),
        (lambda frame: frame.assign(epoch=frame.index.astype(str)), SLOPES, "too large"),
        (lambda frame: "trials.csv", SLOPES, "must be a pandas DataFrame"),
    ],
)
def test_bad_input_is_named(trials, change, formula, message):
    with pytest.raises(InputError, match=message):
        mixed_model(change(trials) if change else trials, formula)
