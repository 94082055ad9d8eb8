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
    keys = expectations.shape[1]
    drift = people.drift + people.drift_expected * expectations.ravel()  # a walk for each trial and key, end to end
    threshold = people.threshold - people.threshold * people.threshold_expected * expectations.ravel()
    shown_walks = np.arange(len(shown)) * keys + shown
    shown_threshold = threshold[shown_walks]
    shown_drift = drift[shown_walks] + people.drift_shown
    seconds = rng.wald(shown_threshold / shown_drift, shown_threshold**2)

    rng = np.random.default_rng(derive(seed, "other keys"))
    finishes = rng.standard_exponential(len(drift)) > -2 * threshold * drift
    finishes[shown_walks] = False
    rivals = np.flatnonzero(finishes)
    trial, key = np.divmod(rivals, keys)
    rival_drift = np.maximum(np.abs(drift[rivals]), 1e-6)
    rival_seconds = rng.wald(threshold[rivals] / rival_drift, threshold[rivals] ** 2)
    np.minimum.at(seconds, trial, rival_seconds)
    won = rival_seconds == seconds[trial]
    response = shown.copy()
    response[trial[won]] = key[won]
    return response, seconds
