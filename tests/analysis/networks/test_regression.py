import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from seqknow.analysis.networks.regression import explained


@pytest.fixture
def trials():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"subject": np.repeat([1, 2, 3], [90, 90, 8]), "trial": np.r_[1:91, 1:91, 1:9]})
    frame = frame.assign(
        block=frame.trial // 31, frequency=rng.random(188), srn=rng.random(188), kept=rng.random(188) < 0.9
    )
    frame["rt"] = 500 - 20 * frame.block - 30 * frame.frequency - 80 * frame.srn + rng.normal(0, 30, 188)
    frame.loc[::17, "srn"] = np.nan
    return frame


def test_against_statsmodels(trials):
    found = explained(trials, trials.kept.to_numpy(), trials[["frequency", "srn"]], "frequency")
    assert found.subject.tolist() == [1, 1, 2, 2]  # the third has too few trials
    for row in found.query("model == 'srn'").itertuples():
        person = trials[trials.kept & (trials.subject == row.subject)].dropna()
        practice, alone, frequency, both = (
            smf.ols(f"rt ~ C(block) + np.log(trial){more}", person).fit()
            for more in ("", "+ srn", "+ frequency", "+ frequency + srn")
        )
        assert row.trials == len(person)
        assert row.slope == pytest.approx(alone.params["srn"])
        assert row.r_squared == pytest.approx(1 - alone.mse_resid / practice.mse_resid)
        assert row.beyond_frequency == pytest.approx((frequency.mse_resid - both.mse_resid) / practice.mse_resid)


def test_a_prediction_that_only_tracks_practice_explains_nothing(trials):
    predictions = trials[["frequency"]].assign(steps=trials.block / 10, smooth=np.log(trials.trial) / 10)
    found = explained(trials, trials.kept.to_numpy(), predictions, "frequency").query("model != 'frequency'")
    assert found.r_squared.tolist() == pytest.approx([0] * 4, abs=1e-9)
    assert found.slope.isna().all()
