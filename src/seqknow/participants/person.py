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
    stimuli: np.ndarray,
    generating: np.ndarray,
    symbols: int,
    people: Participants,
    seed: int,
    lengths: np.ndarray | None = None,
    avoiding: np.ndarray | bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """A person's responses and RTs (ms; NaN on generation trials), in the shape of `stimuli`.

    The arrays are blocks x trials, or else they have the blocks end to end, and `lengths` has the trials in each.
    `avoiding` marks the generation trials on which the person was told to avoid the sequence.
    """
    shape = stimuli.shape
    if lengths is None:
        lengths = np.full(len(stimuli), shape[1])
    generating = generating.flatten()
    size = stimuli.size
    traits = Traits(*_stream(seed, "traits").standard_normal(4))

    block_starts = np.zeros(size, bool)
    block_starts[np.cumsum(lengths) - lengths] = True
    after_generating = np.append(False, generating[:-1]) & ~block_starts
    sharpness = np.where(after_generating, people.sharpness_later, people.sharpness_first)
    sharpness = np.where(np.ravel(avoiding), people.sharpness_exclusion, sharpness)
    trials = Trials(
        symbols=symbols,
        stimuli=stimuli.astype(np.int16).ravel(),
        starts=block_starts,
        generating=generating,
        sharpness=sharpness,
        draws=_stream(seed, "generation").random(size),
        reversal_odds=float(people.reversal_odds),
        fresh_odds=float(people.fresh_odds),
    )
    expectations, seen = learn(trials, _personal_learner(people, traits), derive(seed, "network"))
    winners, seconds = race(expectations, seen, people, seed)

    usual_lapse = _vary(people.lapse, traits.lapse * people.lapse_sd)
    lapses = _stream(seed, "slips").random(size) < np.where(after_generating, people.switch_lapse, usual_lapse)
    guesses = (_stream(seed, "guesses").random(size) * symbols).astype(np.int16)
    keys = np.where(lapses, guesses, winners)

    practised = np.arange(size) / people.practice_trials
    ms = 1000 * seconds + people.motor_ms + people.practice_ms / np.sqrt(1 + practised)
    ms[after_generating] += people.switch_ms
    block_speeds = _stream(seed, "blocks").standard_normal(len(lengths))
    ms *= np.repeat(np.exp(traits.speed * people.speed_sd + block_speeds * people.block_sd), lengths)
    return np.where(generating, seen, keys).reshape(shape), np.where(generating, np.nan, ms).reshape(shape)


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
