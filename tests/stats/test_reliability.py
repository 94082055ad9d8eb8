"""Split-half reliability, in people whose true scores are known."""

import numpy as np
import pytest

from seqknow.stats.reliability import half_scores, split_half_reliability

TRIALS = (15, 45)  # in the two conditions
NOISE = 60
DIFFERENCE = np.array([1, -1])


def estimate(truth, people, rng, splits=20):
    """The reliability of a difference score, of whose variance the share `truth` lies between people."""
    error_variance = NOISE**2 * sum(1 / count for count in TRIALS)
    effects = rng.normal(20, np.sqrt(error_variance * truth / (1 - truth)), people)
    halves = []
    for speed, effect in zip(rng.normal(400, 50, people), effects, strict=True):
        conditions = [rng.normal(speed + effect, NOISE, TRIALS[0]), rng.normal(speed, NOISE, TRIALS[1])]
        halves.append(half_scores(conditions, DIFFERENCE, "mean", splits, rng))
    return split_half_reliability(np.array(halves))


@pytest.mark.parametrize("truth", [0, 0.3, 0.6, 0.9])
def test_the_estimate_is_near_the_truth(truth):
    found = estimate(truth, 3000, np.random.default_rng(1))
    assert found.reliability == pytest.approx(truth, abs=0.05)
    assert found.low < truth < found.high


def test_people_with_one_trial_in_a_condition_are_left_out():
    rng = np.random.default_rng(1)
    halves = [half_scores([rng.normal(size=count)], np.ones(1), "median", 5, rng) for count in (1, 2, 3, 8, 9)]
    assert split_half_reliability(np.array(halves)).n == 4
    assert np.isnan(split_half_reliability(np.array(halves[:4])).reliability)


def test_scores_that_never_vary_have_no_reliability():
    assert np.isnan(split_half_reliability(np.zeros((10, 2, 5))).reliability)
