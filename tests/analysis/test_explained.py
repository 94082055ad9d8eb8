import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.networks.regression import explained, running_frequencies


@given(st.lists(st.tuples(st.integers(-1, 2), st.sampled_from([0, 0, 0, 0, 1, 2])), min_size=1, max_size=60))
def test_running_frequencies_count_only_a_persons_own_past(rows):
    codes, breaks = np.array(rows).T
    starts, people = np.append(True, breaks[1:] > 0), np.cumsum(breaks == 2)
    found = running_frequencies(codes, starts, people, 3)
    last = [-1 if starts[t] else codes[t - 1] for t in range(len(codes))]
    for t, code in enumerate(codes):
        past = [u for u in range(t) if people[u] == people[t] and codes[u] >= 0]
        alike = [u for u in past if last[u] == last[t]]
        shares = [((codes[own] == code).sum() + 1) / (len(own) + 3) for own in (past, alike)]
        expected = [shares[0] if code >= 0 else np.nan, shares[1] if min(code, last[t]) >= 0 else np.nan]
        np.testing.assert_allclose([found["frequency"][t], found["transition_frequency"][t]], expected)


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
        own = trials[trials.kept & (trials.subject == row.subject)].dropna()
        practice, alone, frequency, both = (
            smf.ols(f"rt ~ C(block) + np.log(trial){more}", own).fit()
            for more in ("", "+ srn", "+ frequency", "+ frequency + srn")
        )
        assert row.trials == len(own)
        assert row.slope == pytest.approx(alone.params["srn"])
        assert row.r_squared == pytest.approx(1 - alone.mse_resid / practice.mse_resid)
        assert row.beyond_frequency == pytest.approx((frequency.mse_resid - both.mse_resid) / practice.mse_resid)


def test_a_prediction_that_only_tracks_practice_explains_nothing(trials):
    predictions = trials[["frequency"]].assign(steps=trials.block / 10, smooth=np.log(trials.trial) / 10)
    found = explained(trials, trials.kept.to_numpy(), predictions, "frequency").query("model != 'frequency'")
    assert found.r_squared.tolist() == pytest.approx([0] * 4, abs=1e-9)
    assert found.slope.isna().all()
