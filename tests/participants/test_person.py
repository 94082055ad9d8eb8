import numpy as np
import pytest

from seqknow.learners.common.settings import learner_names
from seqknow.participants.person import respond
from seqknow.participants.race import race
from seqknow.participants.settings import Participants


@pytest.fixture
def stimuli(visser_grammar):
    return visser_grammar.walk(np.random.default_rng(0).random((12, 500)))


@pytest.fixture
def generating():
    return np.tile(np.arange(500) % 25 >= 20, (12, 1))


def test_the_race_matches_walks_taken_step_by_step():
    people, expectation = Participants(drift=-3, drift_shown=6, threshold=1.5), np.array([0.25, 0.65, 0.1])
    keys, seconds = race(np.tile(expectation, (20_000, 1)), np.zeros(20_000, np.int16), people, 0)
    drift, threshold = -3 + 8.5 * expectation + [6, 0, 0], 1.5 * (1 - 0.95 * expectation)
    step, rng = 5e-4, np.random.default_rng(0)
    walks = np.cumsum(drift[:, None] * step + rng.normal(0, step**0.5, (1500, 3, 2000)), axis=2)
    crossed = walks >= threshold[:, None] - 0.5826 * step**0.5  # a stepped walk overshoots by this much
    times = np.where(crossed.any(axis=2), crossed.argmax(axis=2) + 1, np.inf) * step
    assert np.mean(keys == 1) == pytest.approx(np.mean(times.argmin(axis=1) == 1), abs=0.04)
    assert np.quantile(seconds, [0.1, 0.5, 0.9]) == pytest.approx(np.quantile(times.min(axis=1), [0.1, 0.5, 0.9]), 0.06)


@pytest.mark.parametrize(("learner", "learns"), [("lag_buffer", True), ("srn", True), ("aarn", True), ("none", False)])
def test_only_a_learner_gets_faster_and_predicts(stimuli, generating, learner, learns):
    people = Participants(learner=learner, practice_ms=0, block_sd=0)
    responses, ms = respond(stimuli, generating, 4, people, 1)
    assert (np.nanmean(ms[0, :100]) - np.nanmean(ms[-4:]) > 30) == learns
    assert ((responses == stimuli)[4:, 20::25].mean() > 0.45) == learns
    assert (np.isnan(ms) == generating).all()
    seen = np.where(generating, responses, stimuli)
    assert np.diff(seen)[generating[:, 1:]].all()


@pytest.mark.parametrize("learner", learner_names())
def test_stimuli_that_were_not_shown_have_no_effect(stimuli, generating, learner):
    people = Participants(learner=learner)
    usual, blanked = (respond(given, generating, 4, people, 1) for given in (stimuli, np.where(generating, 0, stimuli)))
    np.testing.assert_array_equal(usual, blanked)


@pytest.mark.parametrize("learner", ["none", "srn"])
def test_habits_multiply_the_odds_of_going_back_and_of_a_fresh_key(stimuli, learner):
    generating = np.tile(np.arange(500) >= 3, (12, 1))
    people = Participants(learner=learner, sharpness_first=0, sharpness_later=0, reversal_odds=0.5, fresh_odds=3)
    keys, _ = respond(stimuli, generating, 4, people, 1)
    keys = np.where(generating, keys, stimuli)
    third, second, chosen = keys[:, :-3], keys[:, 1:-2], keys[:, 3:]
    three_keys = third != keys[:, 2:-1]
    # After three different keys the odds are 0.5 to go back, 1 for the third last, and 3 for the one that is left.
    assert (chosen == second)[three_keys].mean() == pytest.approx(0.5 / 4.5, abs=0.02)
    assert (chosen == third)[three_keys].mean() == pytest.approx(1 / 4.5, abs=0.02)
    assert (chosen == second)[~three_keys].mean() == pytest.approx(0.5 / 6.5, abs=0.04)


def test_habits_leave_rts_alone_until_something_is_generated(stimuli):
    nothing = np.zeros(stimuli.shape, bool)
    without = Participants(reversal_odds=1, fresh_odds=1)
    np.testing.assert_array_equal(*(respond(stimuli, nothing, 4, people, 1) for people in (Participants(), without)))
