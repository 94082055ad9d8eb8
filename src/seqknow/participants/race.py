"""Responses and their times, from a race of random walks with one walk for each key."""

import numpy as np

from seqknow.participants.settings import Participants
from seqknow.seeds import derive


def race(expectations: np.ndarray, shown: np.ndarray, people: Participants, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The winning key of each trial and its time in seconds. `expectations` is trials x keys.

    A walk with drift v reaches its threshold a at a Wald-distributed time with mean a / |v| and shape a ** 2. If v
    is negative, it does so only with probability exp(2 a v).
    """
    rng = np.random.default_rng(derive(seed, "shown key"))
    trials = np.arange(len(shown))
    drift = people.drift + people.drift_expected * expectations
    threshold = people.threshold - people.threshold * people.threshold_expected * expectations
    shown_threshold = threshold[trials, shown]
    shown_drift = drift[trials, shown] + people.drift_shown
    seconds = rng.wald(shown_threshold / shown_drift, shown_threshold**2)

    rng = np.random.default_rng(derive(seed, "other keys"))
    finishes = rng.standard_exponential(drift.shape) > -2 * threshold * drift
    finishes[trials, shown] = False
    trial, key = np.nonzero(finishes)
    rival_drift = np.maximum(np.abs(drift[finishes]), 1e-6)
    rival_seconds = rng.wald(threshold[finishes] / rival_drift, threshold[finishes] ** 2)
    np.minimum.at(seconds, trial, rival_seconds)
    won = rival_seconds == seconds[trial]
    response = shown.copy()
    response[trial[won]] = key[won]
    return response, seconds
