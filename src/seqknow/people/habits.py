"""How strong are people's habits in generation? These are the two that `learners.common.choice` gives ours."""

import numpy as np
import pandas as pd
from scipy.stats import quantile_test

from seqknow.analysis.generation.data_sets import in_symbols
from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.trial_labels import seen_codes
from seqknow.learners.common.choice import LATELY
from seqknow.material import Material
from seqknow.people.models import ngram_counts
from seqknow.people.samples import Estimate, estimates_table, generation_of_each, trials_of
from seqknow.symbols import MISSING
from seqknow.tables import Tables
from seqknow.trials.schema import is_generation, run_starts

HABITS = ["reversal_odds", "fresh_odds"]
MOST_STEPS = 200
CLOSE_ENOUGH = 1e-5  # in log odds


def estimate_habits(
    flagged: pd.DataFrame,
    material: Material | None,
    sample: str,
    where: str | None,
    generated: str | None,
) -> Tables:
    """The median person's `HABITS`, with the interval of a median, which assumes no distribution."""
    trials, symbols = in_symbols(trials_of(flagged, where), material)
    stimuli = np.where(is_generation(trials), MISSING, seen_codes(trials, len(symbols)))
    starts = run_starts(trials)
    rows_of = trials.groupby("subject", observed=True).indices
    odds = []
    for subject, data in generation_of_each(trials, generated, len(symbols)).items():
        rows = rows_of[subject]
        shown_pairs = ngram_counts(stimuli[rows], starts[rows], 2, len(symbols))
        shown_triples = ngram_counts(stimuli[rows], starts[rows], 3, len(symbols))
        odds.append(fit_odds(data, shown_pairs, shown_triples))

    estimates = []
    for name, values in zip(HABITS, np.transpose(odds), strict=True):
        low, high = quantile_test(values).confidence_interval()
        estimates.append(Estimate(name, "", float(np.median(values)), low, high))
    return estimates_table(sample, len(odds), estimates)


def fit_odds(data: Generated, shown_pairs: np.ndarray, shown_triples: np.ndarray) -> np.ndarray:
    """One person's `HABITS`, in a model of their choice among the keys other than the last one.

    A key's odds are the product of those of its marks. Besides the habits, there is a mark for each key, and two for
    knowledge: whether this key most often followed the last one in the person's training, and the last two.
    """
    earlier = data.preceding(LATELY)
    counted = (earlier != MISSING).all(axis=1) & (data.codes != earlier[:, 0])
    earlier = earlier[counted]
    last = earlier[:, 0]
    before_last = earlier[:, 1]

    # Each mark is trials x keys.
    is_key = np.eye(len(shown_pairs), dtype=bool)
    reversal = is_key[before_last]
    fresh = ~is_key[earlier].any(axis=1)
    knowledge = [_commonest(shown_pairs[last]), _commonest(shown_triples[before_last, last])]
    keys = [np.broadcast_to(key, fresh.shape) for key in is_key]
    marks = np.stack([reversal, fresh, *knowledge, *keys], axis=-1).astype(float)

    weights = fit_choices(marks, is_key[data.codes[counted]], ~is_key[last])
    return np.exp(weights[: len(HABITS)])


def _commonest(counts: np.ndarray) -> np.ndarray:
    return (counts == counts.max(axis=1, keepdims=True)) & (counts > 0)


def fit_choices(marks: np.ndarray, chosen: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The log odds of each mark in a conditional logit model, with Firth's correction.

    Without it, a hundred choices make a habit look stronger than it is, and a move that is never made has no estimate.
    `marks` is trials x keys x marks, and the others are trials x keys.
    """
    weights = np.zeros(marks.shape[-1])
    for _ in range(MOST_STEPS):
        odds = np.exp(marks @ weights) * allowed
        probabilities = odds / odds.sum(axis=1, keepdims=True)
        centred = marks - np.einsum("tk,tkm->tm", probabilities, marks)[:, None]
        information = np.einsum("tkm,tkn->mn", probabilities[..., None] * centred, centred)
        covariance = np.linalg.pinv(information, rcond=1e-9)  # some marks say nothing that the others do not
        leverage = probabilities * ((centred @ covariance) * centred).sum(axis=-1)
        step = covariance @ np.einsum("tk,tkm->m", chosen + leverage / 2, centred)
        size = abs(step).max()
        weights += step / max(size, 1)  # a long step can overshoot
        if size < CLOSE_ENOUGH:
            break
    return weights
