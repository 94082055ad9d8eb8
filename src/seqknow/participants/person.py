"""One simulated participant, who sees stimuli and responds. Neither the grammar nor a trial's label reaches here."""

import numpy as np

from seqknow.participants.lag_buffer import lag_buffer
from seqknow.participants.race import race
from seqknow.participants.settings import Participants
from seqknow.seeds import derive


def respond(
    stimuli: np.ndarray, generating: np.ndarray, symbols: int, people: Participants, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """A person's responses and RTs (ms; NaN on generation trials). All arrays are blocks x trials."""
    rate, decay, speed, lapse = np.random.default_rng(derive(seed, "traits")).standard_normal(4)
    after_generating = np.pad(generating[:, :-1], ((0, 0), (1, 0)))
    sharpness = np.where(generating, np.where(after_generating, people.sharpness_later, people.sharpness_first), np.nan)
    draws, slips, guesses = (
        np.random.default_rng(derive(seed, name)).random(stimuli.shape) for name in ("generation", "slips", "guesses")
    )

    if people.learner in ("srn", "aarn"):
        from seqknow.participants.network import network_learner

        expectations, seen = network_learner(stimuli, sharpness, draws, symbols, people, derive(seed, "network"))
    else:
        traces = _vary(people.decay, decay * people.decay_sd) ** np.arange(people.lags)
        own_rate = 0.0 if people.learner == "none" else min(people.rate * np.exp(rate * people.rate_sd), 1.0)
        expectations, seen = lag_buffer(
            stimuli, sharpness, draws, symbols, traces, own_rate, people.rate_trials or np.inf
        )

    key, seconds = (
        x.reshape(stimuli.shape) for x in race(expectations.reshape(-1, symbols), seen.ravel(), people, seed)
    )
    lapses = slips < np.where(after_generating, people.switch_lapse, _vary(people.lapse, lapse * people.lapse_sd))
    key = np.where(lapses, (guesses * symbols).astype(np.int16), key)

    practised = np.arange(stimuli.size).reshape(stimuli.shape) / people.practice_trials
    ms = 1000 * seconds + people.motor_ms + people.practice_ms / np.sqrt(1 + practised)
    ms += people.switch_ms * after_generating
    form = np.random.default_rng(derive(seed, "blocks")).standard_normal((len(stimuli), 1))
    ms *= np.exp(speed * people.speed_sd + form * people.block_sd)
    return np.where(generating, seen, key), np.where(generating, np.nan, ms)


def _vary(share: float, shift: float) -> float:
    """`share` with its log-odds moved by `shift`."""
    return float(share / (share + (1 - share) * np.exp(-shift)))
