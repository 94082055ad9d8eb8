import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.learners.common.choice import generate
from seqknow.learners.common.interface import watched
from seqknow.learners.common.run import learn, predict
from seqknow.learners.common.settings import LearnerSettings, learner_names
from seqknow.settings import validated


def person(seed, trials=80):
    """Random stimuli with some missing, in runs of 30."""
    stimuli = np.random.default_rng(seed).integers(0, 4, trials)
    stimuli[11::23] = -1
    return watched(4, stimuli, np.arange(trials) % 30 == 0)


def test_the_lag_buffer_follows_the_delta_rule():
    trials = person(0)
    expectations = learn(trials, LearnerSettings(lags=3, decay=0.7, rate=0.2, rate_trials=30), 0).expectations
    weights, buffer, learned = np.zeros((12, 4)), [], 0
    for trial, shown in enumerate(trials.stimuli):
        if trials.starts[trial]:
            buffer = []
        inputs = np.zeros((3, 4))
        for lag, earlier in enumerate(buffer[:3]):
            inputs[lag, earlier] = 0.7**lag
        odds = np.exp(inputs.ravel() @ weights)
        np.testing.assert_allclose(expectations[trial], odds / odds.sum())
        if shown < 0:
            buffer = []
            continue
        weights += 0.2 / (1 + learned / 30) * np.outer(inputs, np.eye(4)[shown] - odds / odds.sum())
        learned += 1
        buffer.insert(0, shown)


@given(st.lists(st.tuples(st.integers(-1, 2), st.sampled_from([False] * 4 + [True])), min_size=1, max_size=60))
def test_the_frequencies_count_the_past(rows):
    codes, starts = np.array(rows).T
    found = [
        predict([watched(3, codes, starts)], [LearnerSettings(learner=name)], [0])[0][:, 0]
        for name in ("frequency", "transition_frequency")
    ]
    last = [-1 if starts[t] or t == 0 else codes[t - 1] for t in range(len(codes))]
    for t, code in enumerate(codes):
        past = [u for u in range(t) if codes[u] >= 0]
        alike = [u for u in past if last[u] == last[t]]
        shares = [((codes[counted] == code).sum() + 1) / (len(counted) + 3) for counted in (past, alike)]
        expected = [shares[0] if code >= 0 else np.nan, shares[1] if min(code, last[t]) >= 0 else np.nan]
        np.testing.assert_allclose([found[0][t], found[1][t]], expected, rtol=1e-6)


def test_generation_sharpens_the_expectation_and_never_repeats():
    seen = np.full(1400, 3, np.int16)
    trials = watched(4, seen, np.zeros(1400))._replace(
        sharpness=np.full(1400, 2.0), draws=(np.arange(1400) + 0.5) / 1400
    )
    chosen = [generate(np.array([0.1, 0.2, 0.3, 0.4]), trials, seen, trial) for trial in range(1400)]
    assert np.bincount(chosen, minlength=4).tolist() == [100, 400, 900, 0]


@pytest.mark.parametrize("name", learner_names())
def test_expectations_are_probabilities_that_come_before_the_stimulus(name):
    settings, trials = LearnerSettings(learner=name), person(0)
    changed = trials._replace(stimuli=np.append(trials.stimuli[:40], (trials.stimuli[40:] + 1) % 4))
    usual, other = (learn(given, settings, 1).expectations for given in (trials, changed))
    np.testing.assert_allclose(usual.sum(axis=1), 1)
    np.testing.assert_array_equal(usual[:41], other[:41])
    assert np.array_equal(usual, other) == (name == "none")


@pytest.mark.parametrize("name", learner_names())
def test_a_persons_predictions_do_not_depend_on_the_others(name):
    settings, people = LearnerSettings(learner=name), [person(0, 50), person(1), person(2, 200)]
    together = predict(people, [settings], [7, 8, 9])
    [alone] = predict(people[1:2], [settings], [8])
    np.testing.assert_array_equal(together[1], alone)
    assert np.isnan(alone[people[1].stimuli < 0]).all()
    assert ((alone[1:11] > 0) & (alone[1:11] < 1)).all()


def test_a_mistyped_learner_gets_a_suggestion():
    with pytest.raises(InputError, match=r"learner: there is no such learner\. Did you mean 'lag_buffer'"):
        validated(LearnerSettings, {"learner": "lagbuffer"})


@pytest.mark.parametrize(("stimuli", "starts"), [([0, 4], [1, 0]), ([0, -2], [1, 0]), ([0, 1], [1])])
def test_codes_that_a_kernel_could_not_take_are_refused(stimuli, starts):
    with pytest.raises(InputError, match="code from -1"):
        watched(4, stimuli, starts)
