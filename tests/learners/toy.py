"""A learner that expects the symbol before last to come back."""

import numpy as np

from seqknow.learners.common.choice import generate
from seqknow.learners.common.interface import Learned
from seqknow.symbols import MISSING


def learn(trials, settings, seed):
    expectations = np.ones((len(trials.stimuli), trials.symbols))
    seen = trials.stimuli.copy()
    for trial in range(len(seen)):
        if trial >= 2 and seen[trial - 2] != MISSING:
            expectations[trial, seen[trial - 2]] = 97
        expectations[trial] /= expectations[trial].sum()
        if trials.generating[trial]:
            seen[trial] = generate(expectations[trial], trials, seen, trial)
    return Learned(expectations, seen)
