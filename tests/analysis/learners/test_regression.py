import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from seqknow.analysis.learners.regression import LONGEST_PART, can_be_held_out, cross_validate, parts_and_folds

TRIALS = 240
PARTS, FOLDS = parts_and_folds(np.arange(TRIALS) % 80 == 0, 4)


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    baseline = rng.normal(size=(TRIALS, 3))
    surprises = rng.uniform(size=(TRIALS, 4)) + 0.2 * baseline[:, :1]
    log_rt = (
        6 + 0.1 * PARTS + baseline @ [0.1, 0, -0.1] + surprises @ [0.1, 0.13, 0.13, -0.4] + rng.normal(0, 0.1, TRIALS)
    )
    return log_rt, baseline, surprises


def test_against_statsmodels_with_every_term_in_one_regression(data):
    log_rt, baseline, surprises = data
    design = np.column_stack([PARTS[:, None] == np.arange(3), baseline])
    # Neither a term's unit nor a redundant term may matter.
    awkward = np.column_stack([baseline * [1e9, 1, 1e-9], baseline.sum(axis=1), PARTS / 3, np.ones(TRIALS)])
    found = cross_validate(log_rt, awkward, [surprises], PARTS, FOLDS, 4)
    for fold in range(4):
        testing = fold == FOLDS
        alone = sm.OLS(log_rt[~testing], design[~testing]).fit()
        np.testing.assert_allclose(found.baseline[testing], alone.predict(design[testing]))

        designs = [np.column_stack([design, surprise]) for surprise in surprises.T]
        fits = [sm.OLS(log_rt[~testing], with_it[~testing]).fit() for with_it in designs]
        best = np.argmax([fit.tvalues[-1] for fit in fits])
        assert (found.chosen[0, fold], found.slopes[0, fold]) == (best, pytest.approx(fits[best].params[-1]))

        of_surprise = sm.OLS(surprises[~testing, best], design[~testing]).fit()
        left = surprises[:, best] - of_surprise.predict(design)
        in_range = testing & (left >= of_surprise.resid.min()) & (left <= of_surprise.resid.max())
        assert in_range.sum() > 50
        np.testing.assert_allclose(found.with_learner[0, in_range], fits[best].predict(designs[best][in_range]))


def test_a_surprise_that_speeds_people_up_or_that_the_baseline_determines_adds_nothing(data):
    log_rt, baseline, surprises = data
    useless = [surprises[:, 3:], baseline[:, :1] + PARTS[:, None], np.zeros((TRIALS, 1))]
    found = cross_validate(log_rt, baseline, useless, PARTS, FOLDS, 4)
    assert not found.slopes.any() and (found.with_learner == found.baseline).all()


def test_a_surprise_far_beyond_those_of_the_fit_is_not_extrapolated(data):
    log_rt, baseline, surprises = data
    surprises[0] = 1000
    found = cross_validate(log_rt, baseline, [surprises[:, :1]], PARTS, FOLDS, 4)
    assert 0 < found.with_learner[0, 0] - found.baseline[0] < 0.2


@given(st.lists(st.integers(1, 700), min_size=1, max_size=5), st.integers(2, 6))
def test_a_fold_has_one_unbroken_stretch_of_each_part(lengths, count):
    blocks = np.repeat(np.arange(len(lengths)), lengths)
    parts, folds = parts_and_folds(np.diff(blocks, prepend=-1) > 0, count)
    assert np.bincount(parts).max() <= LONGEST_PART
    for part in np.unique(parts):
        of_part = folds[parts == part]
        assert len(set(blocks[parts == part])) == 1
        assert np.count_nonzero(np.diff(of_part)) + 1 == len(set(of_part)) == min(count, len(of_part))
        assert np.ptp(np.bincount(of_part, minlength=count)) <= 1


def test_a_part_needs_trials_in_two_folds():
    scored = (PARTS != 1) | (FOLDS == 2)
    np.testing.assert_array_equal(can_be_held_out(scored, PARTS, FOLDS), PARTS != 1)
