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
    frame["stimulus"] = rng.choice(list("ABC"), 188)
    frame["rt"] = 500 - 20 * frame.block - 30 * frame.frequency - 80 * frame.srn + rng.normal(0, 30, 188)
    frame.loc[::17, "srn"] = np.nan
    return frame


@pytest.mark.parametrize(("confounds", "controls"), [("keep", ""), ("control", "+ C(stimulus) + C(move)")])
def test_against_one_regression_with_every_control(trials, confounds, controls):
    by_run = trials.groupby(["subject", "block"]).stimulus
    trials["move"] = (trials.stimulus == by_run.shift(1)).astype(str) + (trials.stimulus == by_run.shift(2)).astype(str)
    found = explained(trials, trials.kept.to_numpy(), trials[["frequency", "srn"]], "frequency", confounds)
    assert found.subject.tolist() == [1, 1, 2, 2]  # the third has too few trials
    for row in found.query("model == 'srn'").itertuples():
        person = trials[trials.kept & (trials.subject == row.subject)].dropna()
        practice, alone, frequency, both = (
            smf.ols(f"rt ~ C(block) + np.log(trial) {controls} {more}", person).fit()
            for more in ("", "+ srn", "+ frequency", "+ frequency + srn")
        )
        assert row.trials == len(person)
        assert row.slope == pytest.approx(alone.params["srn"])
        assert row.r_squared == pytest.approx(1 - alone.mse_resid / practice.mse_resid)
        assert row.beyond_frequency == pytest.approx((frequency.mse_resid - both.mse_resid) / practice.mse_resid)


def test_a_prediction_that_only_tracks_practice_or_a_key_explains_nothing(trials):
    predictions = trials[["frequency"]].assign(steps=trials.block / 10, smooth=np.log(trials.trial) / 10)
    predictions["key"] = 0.3 * (trials.stimulus == "A")
    found = explained(trials, trials.kept.to_numpy(), predictions, "frequency", "control").query("model != 'frequency'")
    assert found.r_squared.tolist() == pytest.approx([0] * 6, abs=1e-9)
    assert found.slope.isna().all()
