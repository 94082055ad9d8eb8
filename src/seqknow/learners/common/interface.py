"""What a learner is given, and what it gives back.

A learner's file defines one function, which serves simulated participants and the analysis of RTs alike:

    def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned

It goes through one person's trials in order, and states its expectation before each. On a generation trial it lets
`choice.generate` make the symbol, and learns nothing. Otherwise it learns from the stimulus, unless that is missing.

The contest of learners fits settings to each person. The file names them in `SEARCH`, with the values to try, and each
combination is a candidate. A fitted learner has 24, so that none gets a wider search than another.

The contest asks only how much each stimulus was expected. A learner that has a quicker way to that for many people or
many candidates, or a measure of its own, may also define:

    def predict(people: list[Trials], candidates: list[LearnerSettings], seeds: list[int]) -> list[np.ndarray]

It returns trials x candidates for each person, with NaN where it has no expectation. These people generate nothing.
"""

from typing import NamedTuple

import numpy as np

from seqknow.errors import InputError
from seqknow.symbols import MAX_SYMBOLS, MISSING


class Trials(NamedTuple):
    """One person's trials, in order. A compiled kernel can take it as it is."""

    symbols: int  # how many there are
    stimuli: np.ndarray  # trials: codes from 0, or MISSING. A generation trial's is never shown
    starts: np.ndarray  # trials: whether this one follows a break, so that no symbol leads up to it
    generating: np.ndarray  # trials: whether the person makes the symbol. Never so on the very first
    sharpness: np.ndarray  # trials: for `choice.generate`
    draws: np.ndarray  # trials: likewise
    reversal_odds: float = 1.0  # likewise
    fresh_odds: float = 1.0  # likewise


class Learned(NamedTuple):
    expectations: np.ndarray  # trials x symbols: the probability of each, before the trial
    seen: np.ndarray  # trials: the symbol that was shown or generated

    def of_seen(self) -> np.ndarray:
        """The expectation of the symbol that came on each trial, and NaN where it is missing."""
        expected = self.expectations[np.arange(len(self.seen)), self.seen]
        return np.where(self.seen == MISSING, np.nan, expected)


def watched(symbols: int, stimuli: np.ndarray, starts: np.ndarray) -> Trials:
    """The trials of someone who sees every stimulus and generates nothing."""
    if not 1 <= symbols <= MAX_SYMBOLS:
        raise InputError(f"The number of symbols must be from 1 to {MAX_SYMBOLS}.")
    codes = np.array(stimuli, np.int16)
    # The kernels check no bounds.
    if len(codes) != len(starts) or ((codes < MISSING) | (codes >= symbols)).any():
        raise InputError(f"Each trial needs a start mark, and a code from {MISSING} (missing) to {symbols - 1}.")
    unused = np.zeros(len(codes))
    generating = np.zeros(len(codes), bool)
    return Trials(symbols, codes, np.array(starts, bool), generating, sharpness=unused, draws=unused)
