"""The GEE on counts, against statsmodels' own on the single trials."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from seqknow.errors import InputError
from seqknow.stats.mixed.gee import logistic_gee


@pytest.fixture(scope="module")
def trials():
    rng = np.random.default_rng(1)
    person = rng.choice(10, 600, p=np.arange(5, 15) / 95)
    frame = pd.DataFrame({"id": person, "old": person < 4, "rare": rng.random(600) < 0.3})
    return frame.assign(error=1.0 * (rng.random(600) < 0.1 + 0.02 * person + 0.1 * frame.rare))


def test_the_counts_give_the_fit_of_the_single_trials(trials):
    ours = logistic_gee(trials, "error ~ old * rare", "id")
    model = sm.GEE.from_formula("error ~ C(old, Sum) * C(rare, Sum)", "id", trials, family=sm.families.Binomial())
    theirs = model.fit(cov_type="bias_reduced")
    np.testing.assert_allclose(ours.fixed["estimate"], theirs.params, rtol=1e-6)
    np.testing.assert_allclose(ours.fixed["se"], theirs.bse, rtol=1e-6)
    assert ours.converged
    assert set(ours.tests["df2"]) == {8}


def test_a_covariate_may_give_each_trial_its_own_cell(trials):
    trials = trials.assign(time=np.arange(600.0))
    ours = logistic_gee(trials, "error ~ time", "id")
    model = sm.GEE.from_formula("error ~ time", "id", trials, family=sm.families.Binomial())
    np.testing.assert_allclose(ours.covariance, model.fit(cov_type="bias_reduced").cov_params(), rtol=1e-6)


def test_a_cell_without_errors_and_a_group_of_one_are_refused(trials):
    with pytest.raises(InputError, match="log odds are infinite"):
        logistic_gee(trials.assign(error=trials.error * trials.rare), "error ~ rare", "id")
    with pytest.raises(InputError, match="single participant"):
        logistic_gee(trials.assign(old=trials.id == 0), "error ~ old * rare", "id")
