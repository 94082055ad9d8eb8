"""One person's log RTs, predicted fold by fold from the baseline and from each learner's surprise."""

from typing import NamedTuple

import numpy as np

from seqknow.trials.schema import positions

LONGEST_PART = 200  # trials. A longer block gets several means, or a slow drift could pass for learning
NOTHING_LEFT = 1e-9  # of a sum of squares. Less than this is rounding


class HeldOut(NamedTuple):
    """Each trial's log RT, as predicted by a fit to the other folds."""

    baseline: np.ndarray  # trials
    with_learner: np.ndarray  # learners x trials
    chosen: np.ndarray  # learners x folds: the place of the best among the learner's candidates
    slopes: np.ndarray  # learners x folds: of log RT on that candidate's surprise


def parts_and_folds(block_starts: np.ndarray, folds: int) -> tuple[np.ndarray, np.ndarray]:
    """Each trial's part and fold. A part is a block, or an equal share of a long one.

    Each part is cut into a stretch of successive trials for each fold. The folds take turns to have the first stretch.
    """
    pieces = np.ceil(_lengths(block_starts) / LONGEST_PART)
    piece = _equal_shares(block_starts, pieces)
    part_starts = block_starts | (piece != np.roll(piece, 1))
    parts = np.cumsum(part_starts) - 1
    return parts, (_equal_shares(part_starts, folds) + parts) % folds


def can_be_held_out(scored: np.ndarray, parts: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """The scored trials whose part has some in another fold, from which its mean can be had."""
    has_trials = np.zeros((parts.max() + 1, folds.max() + 1), bool)
    has_trials[parts[scored], folds[scored]] = True
    return scored & (has_trials.sum(axis=1) > 1)[parts]


def cross_validate(
    log_rt: np.ndarray,
    baseline: np.ndarray,
    surprises: list[np.ndarray],
    parts: np.ndarray,
    folds: np.ndarray,
    fold_count: int,
) -> HeldOut:
    """Least squares, with a mean for each part. `baseline` is trials x terms, and a learner's surprises are trials x
    candidates.

    For each fold, a learner's candidate is the one that adds most on the other folds. Its slope cannot be negative,
    since to be slow on what a learner expects is no support for it. Its surprise is held within the range that the
    slope was fitted to.
    """
    terms = _standardised(baseline)
    targets = np.column_stack([log_rt, *surprises])
    sizes = np.einsum("ij,ij->j", targets, targets)
    bounds = np.cumsum([1, *(surprise.shape[1] for surprise in surprises)])
    held_out = HeldOut(
        baseline=np.empty(len(log_rt)),
        with_learner=np.empty((len(surprises), len(log_rt))),
        chosen=np.zeros((len(surprises), fold_count), int),
        slopes=np.zeros((len(surprises), fold_count)),
    )
    for fold in range(fold_count):
        testing = folds == fold
        fitted_left, tested_left = _residuals(targets, terms, parts, testing)
        held_out.baseline[testing] = log_rt[testing] - tested_left[:, 0]

        # A regression on what the baseline leaves has the slope of one with all the baseline's terms in it.
        squares = np.einsum("ij,ij->j", fitted_left, fitted_left)
        squares[squares <= NOTHING_LEFT * sizes] = np.inf
        products = fitted_left[:, 0] @ fitted_left
        merits = products / np.sqrt(squares)
        for learner in range(len(surprises)):
            chosen = np.argmax(merits[bounds[learner] : bounds[learner + 1]])
            column = bounds[learner] + chosen
            slope = max(products[column] / squares[column], 0)
            surprise = tested_left[:, column].clip(fitted_left[:, column].min(), fitted_left[:, column].max())
            held_out.with_learner[learner, testing] = held_out.baseline[testing] + slope * surprise
            held_out.chosen[learner, fold] = chosen
            held_out.slopes[learner, fold] = slope
    return held_out


def _residuals(
    targets: np.ndarray, terms: np.ndarray, parts: np.ndarray, testing: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What the baseline leaves of each target: on the trials that it is fitted to, and on the `testing` ones."""
    fitted_targets, tested_targets = _less_part_means(targets, parts, testing)
    fitted_terms, tested_terms = _less_part_means(terms, parts, testing)
    inverse = np.linalg.pinv(fitted_terms.T @ fitted_terms, NOTHING_LEFT, hermitian=True)
    weights = inverse @ (fitted_terms.T @ fitted_targets)
    return fitted_targets - fitted_terms @ weights, tested_targets - tested_terms @ weights


def _less_part_means(values: np.ndarray, parts: np.ndarray, testing: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The training trials and the testing trials, each less the mean of its part's training trials."""
    training = values[~testing]
    names, firsts, counts = np.unique(parts[~testing], return_index=True, return_counts=True)
    means = np.add.reduceat(training, firsts) / counts[:, None]
    return training - means.repeat(counts, axis=0), values[testing] - means[np.searchsorted(names, parts[testing])]


def _standardised(terms: np.ndarray) -> np.ndarray:
    """The terms that vary, on one scale, so that a term's unit cannot decide whether it counts as redundant."""
    varying = terms[:, np.ptp(terms, axis=0) > 0]
    return (varying - varying.mean(axis=0)) / varying.std(axis=0)


def _lengths(starts: np.ndarray) -> np.ndarray:
    """For each trial, the length of the stretch from its start to the next."""
    stretches = np.cumsum(starts)
    return np.bincount(stretches)[stretches]


def _equal_shares(starts: np.ndarray, count: int | np.ndarray) -> np.ndarray:
    """For each trial, the one of `count` equal shares of its stretch in which it lies, from 0."""
    return (positions(starts) * count // _lengths(starts)).astype(int)
