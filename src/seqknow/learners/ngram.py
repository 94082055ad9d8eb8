"""A forgetful n-gram learner: it counts what has followed each of the last few symbols, and its counts fade.

It is a plain relative of the hierarchical sequence model of Éltető, Nemeth, Janacsek & Dayan (2022). Its expectation
is built up from equal odds, through the contexts of length 0, 1, ... that have just occurred:

    p(symbol | context) = (count(context, symbol) + p(symbol | next shorter context)) / (count(context) + 1)

A stimulus adds `rate` to its count in each of those contexts, and then every count loses the share `forgetting`.
"""

from typing import NamedTuple

import numpy as np

from seqknow.compiled import helper, kernel
from seqknow.errors import InputError
from seqknow.learners.common.choice import generate
from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings
from seqknow.symbols import MISSING
from seqknow.vector import lanes, load, splat, store, where_less

SEARCH = {"rate": [0.005, 0.07, 1], "forgetting": [0, 0.01, 0.03, 0.1], "context": [1, 2]}
MAX_NGRAMS = 1_000_000
LARGEST_UNIT = 1e100
LANES = lanes(np.float64)


class InLanes(NamedTuple):
    """Candidates that go through the trials together, one in each lane of a vector."""

    rate: np.ndarray
    growth: np.ndarray  # of the unit in which the counts are kept, on each trial
    context: np.ndarray
    contexts: int  # how many there are, of all lengths
    first: int  # the place of the first lane's candidate among all


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    counts = np.zeros((_count_contexts(trials.symbols, settings.context), trials.symbols))
    return Learned(*_count(trials, counts, settings.context, float(settings.rate), float(settings.forgetting)))


def predict(people: list[Trials], candidates: list[LearnerSettings], seeds: list[int]) -> list[np.ndarray]:
    """What `learn` expects of each stimulus, by a quicker way."""
    batches = [_in_lanes(candidates, first, people[0].symbols) for first in range(0, len(candidates), LANES)]
    predictions = []
    for trials in people:
        expected = np.empty((len(trials.stimuli), len(candidates)), np.float32)
        for batch in batches:
            _count_in_lanes(trials.symbols, trials.stimuli, trials.starts, batch, expected)
        predictions.append(expected)
    return predictions


def _count_contexts(symbols: int, longest: int) -> int:
    if symbols ** (longest + 1) > MAX_NGRAMS:
        raise InputError(
            f"With {symbols} symbols and a context of {longest}, the n-gram learner would count more than "
            f"{MAX_NGRAMS:,} n-grams. Shorten its `context`."
        )
    return sum(symbols**length for length in range(longest + 1))


@helper
def _longer(context: int, earlier: int, symbols: int) -> int:
    """The number of the context that reaches back one symbol further. The empty context is number 0."""
    return context * symbols + earlier + 1


@kernel
def _count(
    trials: Trials, counts: np.ndarray, longest: int, rate: float, forgetting: float
) -> tuple[np.ndarray, np.ndarray]:
    """The expectations (trials x symbols) and the symbols seen (trials). `counts` is contexts x symbols."""
    expectations = np.full((len(trials.stimuli), trials.symbols), 1 / trials.symbols)
    seen = trials.stimuli.copy()
    contexts = np.zeros(longest + 1, np.int64)  # the present one of each length
    known = 0  # the length of the longest that there is
    for trial in range(len(seen)):
        follows_none = trial == 0 or trials.starts[trial] or seen[trial - 1] == MISSING
        known = 0 if follows_none else min(known + 1, longest)
        for length in range(1, known + 1):
            contexts[length] = _longer(contexts[length - 1], seen[trial - length], trials.symbols)

        p = expectations[trial]
        for context in contexts[: known + 1]:
            total = counts[context].sum()
            for symbol in range(trials.symbols):
                p[symbol] = (counts[context, symbol] + p[symbol]) / (total + 1)

        if trials.generating[trial]:
            seen[trial] = generate(p, trials, seen, trial)
        elif seen[trial] != MISSING:
            for context in contexts[: known + 1]:
                counts[context, seen[trial]] += rate
            counts *= 1 - forgetting
    return expectations, seen


def _in_lanes(candidates: list[LearnerSettings], first: int, symbols: int) -> InLanes:
    """Spare lanes repeat the others."""
    batch = candidates[first : first + LANES]
    return InLanes(
        rate=np.resize([float(settings.rate) for settings in batch], LANES),
        growth=np.resize([1 / (1 - settings.forgetting) for settings in batch], LANES),
        context=np.resize([float(settings.context) for settings in batch], LANES),
        contexts=_count_contexts(symbols, max(settings.context for settings in batch)),
        first=first,
    )


@kernel
def _count_in_lanes(
    symbols: int, stimuli: np.ndarray, starts: np.ndarray, batch: InLanes, expected: np.ndarray
) -> None:
    """Fill in the batch's columns of `expected` (trials x candidates).

    To fade every count on every trial is slow, so the unit in which they are kept grows instead.
    """
    rate = load(batch.rate, 0)
    growth = load(batch.growth, 0)
    longest_in_lane = load(batch.context, 0)
    longest = int(batch.context.max())
    fastest_growth = batch.growth.max()
    counts = np.zeros((batch.contexts * symbols, LANES))
    totals = np.zeros((batch.contexts, LANES))
    by_lane = np.empty(LANES)
    unit = splat(1.0)
    largest_unit = 1.0
    known = 0
    for trial in range(len(stimuli)):
        follows_none = trial == 0 or starts[trial] or stimuli[trial - 1] == MISSING
        known = 0 if follows_none else min(known + 1, longest)
        p = splat(np.nan)
        if stimuli[trial] != MISSING:
            p = splat(1 / symbols)
            context = 0
            for length in range(known + 1):
                if length > 0:
                    context = _longer(context, stimuli[trial - length], symbols)
                ngram = context * symbols + stimuli[trial]
                count = load(counts, ngram)
                total = load(totals, context)
                p = where_less(longest_in_lane, length, p, (count + unit * p) / (total + unit))
                store(counts, ngram, count + rate * unit)
                store(totals, context, total + rate * unit)
            unit *= growth
            largest_unit *= fastest_growth

        store(by_lane, 0, p)
        for lane in range(min(LANES, expected.shape[1] - batch.first)):
            expected[trial, np.uintp(batch.first + lane)] = by_lane[lane]  # unsigned, to spare the test for a minus

        if largest_unit > LARGEST_UNIT:  # back to a unit of 1, before it overflows
            for ngram in range(len(counts)):
                store(counts, ngram, load(counts, ngram) / unit)
            for context in range(len(totals)):
                store(totals, context, load(totals, context) / unit)
            unit = splat(1.0)
            largest_unit = 1.0
