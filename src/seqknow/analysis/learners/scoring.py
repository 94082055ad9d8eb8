"""One person's part in a contest: each contestant's gain, its fitted settings and its predictions."""

from typing import Any, NamedTuple

import numpy as np

from seqknow.analysis.learners.baseline import baseline_terms
from seqknow.analysis.learners.contestants import Column, Learner
from seqknow.analysis.learners.people import Person
from seqknow.analysis.learners.regression import can_be_held_out, cross_validate, parts_and_folds

LEAST_PROBABILITY = 0.001  # so that what a contestant holds impossible is a large surprise, and not an infinite one
FEWEST_TRIALS = 50  # and two for each of the baseline's terms and means


class Scores(NamedTuple):
    """Rows for the contest's tables."""

    gains: list[dict[str, Any]]
    blocks: list[dict[str, Any]]
    fits: list[dict[str, Any]]
    predictions: dict[str, np.ndarray]  # each has an entry for each of the person's RT trials


def score_person(
    person: Person,
    contestants: list[Learner | Column],
    expectations: list[np.ndarray],
    blocks: np.ndarray,
    fold_count: int,
) -> Scores | None:
    """None for someone with too few RTs. `expectations` has trials x candidates for each contestant."""
    parts, folds = parts_and_folds(person.block_starts, fold_count)
    scored = can_be_held_out(np.isfinite(person.log_rt), parts, folds)
    log_rt = person.log_rt[scored]
    baseline = baseline_terms(person)[scored]
    if len(log_rt) < max(FEWEST_TRIALS, 2 * (baseline.shape[1] + len(np.unique(parts[scored])))) or not np.ptp(log_rt):
        return None
    surprises = [_surprise(expected[scored]) for expected in expectations]
    held_out = cross_validate(log_rt, baseline, surprises, parts[scored], folds[scored], fold_count)

    def of_scored(values: np.ndarray) -> np.ndarray:
        of_every_trial = np.full(len(scored), np.nan)
        of_every_trial[scored] = values
        return of_every_trial

    predictions = {"fold": folds + 1.0, "baseline_rt": of_scored(np.exp(held_out.baseline))}
    scores = Scores([], [], [], predictions)
    baseline_errors = 100 * (log_rt - held_out.baseline) ** 2 / log_rt.var()  # in points of R-squared
    block_names, block_codes, block_sizes = np.unique(blocks[scored], return_inverse=True, return_counts=True)
    for place, contestant in enumerate(contestants):
        if np.isnan(expectations[place][scored]).all():
            continue
        chosen = held_out.chosen[place]
        slopes = held_out.slopes[place]
        predicted = held_out.with_learner[place]
        predictions[f"expected_{contestant.name}"] = expectations[place][np.arange(len(folds)), chosen[folds]]
        predictions[f"predicted_rt_{contestant.name}"] = of_scored(np.exp(predicted))

        who = {"subject": person.subject, "learner": contestant.name}
        gains = baseline_errors - 100 * (log_rt - predicted) ** 2 / log_rt.var()
        overall = {"gain": gains.mean(), "baseline": 100 - baseline_errors.mean(), "slope": slopes.mean()}
        scores.gains.append(who | overall | {"trials": len(log_rt)})
        for block, gain in zip(block_names, np.bincount(block_codes, gains) / block_sizes, strict=True):
            scores.blocks.append(who | {"block": block, "gain": gain})
        for fold in range(fold_count):
            for setting, value in contestant.searched[chosen[fold]].items():
                fit = {"fold": fold + 1, "setting": setting, "value": str(value), "slope": slopes[fold]}
                scores.fits.append(who | fit)
    return scores


def _surprise(expected: np.ndarray) -> np.ndarray:
    """Minus the logarithm. A contestant gets its mean where it has none, so that all are scored on the same trials."""
    surprise = -np.log(np.maximum(expected, LEAST_PROBABILITY), dtype=float)
    unknown = np.isnan(surprise)
    if unknown.all():
        return np.zeros(surprise.shape)
    return np.where(unknown, np.nanmean(surprise, axis=0), surprise) if unknown.any() else surprise
