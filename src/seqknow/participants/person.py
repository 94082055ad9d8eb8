"""One simulated participant, who sees stimuli and responds. Neither the grammar nor a trial's label reaches here."""

from typing import NamedTuple

import numpy as np

from seqknow.learners.common.interface import Trials
from seqknow.learners.common.run import learn
from seqknow.networks.settings import MAX_AMOUNT
from seqknow.participants.race import race
from seqknow.participants.settings import Participants
from seqknow.seeds import derive


class Traits(NamedTuple):
    """How far a person lies from the others, in standard deviations."""

    rate: float
    decay: float
    speed: float
    lapse: float


def respond(
    stimuli: np.ndarray, generating: np.ndarray, symbols: int, people: Participants, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """A person's responses and RTs (ms; NaN on generation trials). All arrays are blocks x trials."""
    shape = stimuli.shape
    traits = Traits(*_stream(seed, "traits").standard_normal(4))
    after_generating = np.pad(generating[:, :-1], ((0, 0), (1, 0)))

    block_starts = np.zeros(shape, bool)
    block_starts[:, 0] = True
    trials = Trials(
        symbols=symbols,
        stimuli=stimuli.astype(np.int16).ravel(),
        starts=block_starts.ravel(),
        generating=generating.flatten(),
        sharpness=np.where(after_generating, people.sharpness_later, people.sharpness_first).ravel(),
        draws=_stream(seed, "generation").random(stimuli.size),
        reversal_odds=float(people.reversal_odds),
        fresh_odds=float(people.fresh_odds),
    )
    expectations, seen = learn(trials, _personal_learner(people, traits), derive(seed, "network"))
    winners, seconds = race(expectations, seen, people, seed)

    usual_lapse = _vary(people.lapse, traits.lapse * people.lapse_sd)
    lapses = _stream(seed, "slips").random(shape) < np.where(after_generating, people.switch_lapse, usual_lapse)
    guesses = (_stream(seed, "guesses").random(shape) * symbols).astype(np.int16)
    keys = np.where(lapses, guesses, winners.reshape(shape))

    practised = np.arange(stimuli.size).reshape(shape) / people.practice_trials
    ms = 1000 * seconds.reshape(shape) + people.motor_ms + people.practice_ms / np.sqrt(1 + practised)
    ms[after_generating] += people.switch_ms
    block_speeds = _stream(seed, "blocks").standard_normal((len(stimuli), 1))
    ms *= np.exp(traits.speed * people.speed_sd + block_speeds * people.block_sd)
    return np.where(generating, seen.reshape(shape), keys), np.where(generating, np.nan, ms)


def _personal_learner(people: Participants, traits: Traits) -> Participants:
    """The settings with this person's learning rate and decay."""
    quickness = float(np.exp(traits.rate * people.rate_sd))
    rate = min(people.rate * quickness, 1.0)
    network = people.network.model_copy(update={"rate": min(people.network.rate * quickness, MAX_AMOUNT)})
    decay = _vary(people.decay, traits.decay * people.decay_sd)
    return people.model_copy(update={"rate": rate, "network": network, "decay": decay})


def _vary(share: float, shift: float) -> float:
    """`share` with its log-odds moved by `shift`."""
    return float(share / (share + (1 - share) * np.exp(-shift)))


def _stream(seed: int, name: str) -> np.random.Generator:
    return np.random.default_rng(derive(seed, name))
