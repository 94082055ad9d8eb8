"""A forgetful n-gram learner: it counts what has followed each of the last few symbols, and its counts fade.

It is a plain relative of the hierarchical sequence model of Éltető, Nemeth, Janacsek & Dayan (2022). Its expectation
is built up from equal odds, through the contexts of length 0, 1, ... that have just occurred:

    p(symbol | context) = (count(context, symbol) + p(symbol | next shorter context)) / (count(context) + 1)

A stimulus adds `rate` to its count in each of those contexts, and then every count loses the share `forgetting`.
"""

import numpy as np

from seqknow.compiled import kernel
from seqknow.errors import InputError
from seqknow.learners.common.choice import generate
from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings
from seqknow.symbols import MISSING

SEARCH = {"rate": [0.005, 0.07, 1], "forgetting": [0, 0.01, 0.03, 0.1], "context": [1, 2]}
MAX_NGRAMS = 1_000_000
LARGEST_UNIT = 1e100


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    expectations, seen = _run(trials, [settings], of_every_symbol=True)
    return Learned(expectations[:, :, 0], seen)


def predict(people: list[Trials], candidates: list[LearnerSettings], seeds: list[int]) -> list[np.ndarray]:
    """The candidates that have the same `context` go through a person's trials together."""
    predictions = [np.empty((len(trials.stimuli), len(candidates)), np.float32) for trials in people]
    for context in {settings.context for settings in candidates}:
        places = [place for place, settings in enumerate(candidates) if settings.context == context]
        alike = [candidates[place] for place in places]
        for trials, of_person in zip(people, predictions, strict=True):
            expectations, _ = _run(trials, alike, of_every_symbol=False)
            of_person[:, places] = expectations[:, 0]
            of_person[trials.stimuli == MISSING] = np.nan
    return predictions


def _run(trials: Trials, candidates: list[LearnerSettings], of_every_symbol: bool) -> tuple[np.ndarray, np.ndarray]:
    context = candidates[0].context
    ngrams = trials.symbols ** (context + 1)
    if ngrams > MAX_NGRAMS:
        raise InputError(
            f"With {trials.symbols} symbols and a `context` of {context}, the n-gram learner would count {ngrams:,} "
            f"n-grams, and the limit is {MAX_NGRAMS:,}. Shorten its context."
        )
    rates = np.array([settings.rate for settings in candidates], float)
    growth = np.array([1 / (1 - settings.forgetting) for settings in candidates])
    return _count(trials, context, rates, growth, of_every_symbol)


@kernel
def _count(
    trials: Trials, longest: int, rates: np.ndarray, growth: np.ndarray, of_every_symbol: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The expectations (trials x symbols x candidates) and the symbols seen (trials).

    Unless `of_every_symbol`, the middle axis has only the stimulus that came. To fade every count on every trial would
    be slow, so the unit in which they are kept grows instead, which comes to the same.
    """
    symbols = trials.symbols
    candidates = len(rates)
    all_contexts = (symbols ** np.arange(longest + 1)).sum()
    counts = np.zeros((all_contexts, symbols, candidates))
    totals = np.zeros((all_contexts, candidates))
    units = np.ones(candidates)
    contexts = np.zeros(longest + 1, np.int64)  # the number of the present context of each length
    known = 0  # the length of the longest one
    expectations = np.full((len(trials.stimuli), symbols if of_every_symbol else 1, candidates), 1 / symbols)
    seen = trials.stimuli.copy()
    for trial in range(len(seen)):
        follows_none = trial == 0 or trials.starts[trial] or seen[trial - 1] == MISSING
        known = 0 if follows_none else min(known + 1, longest)
        for length in range(1, known + 1):
            contexts[length] = contexts[length - 1] * symbols + seen[trial - length] + 1

        for place in range(expectations.shape[1]):
            symbol = place if of_every_symbol else seen[trial]
            for length in range(known + 1):
                context = contexts[length]
                for k in range(candidates):
                    by_shorter = units[k] * expectations[trial, place, k]
                    count = counts[context, symbol, k]
                    expectations[trial, place, k] = (count + by_shorter) / (totals[context, k] + units[k])

        if trials.generating[trial]:
            seen[trial] = generate(expectations[trial, :, 0].copy(), trials, seen, trial)
        elif seen[trial] != MISSING:
            symbol = seen[trial]
            for length in range(known + 1):
                context = contexts[length]
                for k in range(candidates):
                    counts[context, symbol, k] += rates[k] * units[k]
                    totals[context, k] += rates[k] * units[k]
            for k in range(candidates):
                units[k] *= growth[k]
                if units[k] > LARGEST_UNIT:
                    _restore_unit(counts, totals, units, k)
    return expectations, seen


@kernel
def _restore_unit(counts: np.ndarray, totals: np.ndarray, units: np.ndarray, k: int) -> None:
    """Bring the unit of candidate k back to 1, before it overflows."""
    for context in range(len(counts)):
        totals[context, k] /= units[k]
        for symbol in range(counts.shape[1]):
            counts[context, symbol, k] /= units[k]
    units[k] = 1.0
