"""The parameters of simulated participants."""

from typing import Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from seqknow.learners.common.settings import LearnerSettings
from seqknow.settings import Probability, Settings


class SlowBlock(Settings):
    """A block in which one participant is slower, to be found as an outlier."""

    subject: PositiveInt
    block: PositiveInt
    ms: PositiveFloat


class Participants(LearnerSettings):
    """A learner, how it differs between people, and how its expectations become responses."""

    # A spread (`_sd`) is the SD over people of a value's logarithm, or of a share's log-odds.
    decay_sd: NonNegativeFloat = 0
    rate_sd: NonNegativeFloat = 0

    # The race between keys, in seconds and with unit noise. p is the expectation of a key.
    drift: float = -6.4
    drift_shown: PositiveFloat = 10.5
    drift_expected: NonNegativeFloat = 8.5  # times p
    threshold: PositiveFloat = 2.8
    threshold_expected: float = Field(0.95, ge=0, lt=1)  # the threshold is lower by this share of p

    # What happens around the race.
    motor_ms: NonNegativeFloat = 100
    practice_ms: NonNegativeFloat = 18  # general practice: this much slower at first, and fading
    practice_trials: PositiveFloat = 500
    speed_sd: NonNegativeFloat = 0.1
    block_sd: NonNegativeFloat = 0.02  # of a person's speed, over blocks
    lapse: float = Field(0.044, ge=0, lt=1)  # the share of responses that are guesses
    lapse_sd: NonNegativeFloat = 0.3
    switch_ms: NonNegativeFloat = 120  # on the first RT trial after a generation run
    switch_lapse: Probability = 0.1
    slow_blocks: list[SlowBlock] = []

    # Generation: the learner's log-odds are multiplied by these.
    sharpness_first: NonNegativeFloat = 2.1
    sharpness_later: NonNegativeFloat = 0.7
    sharpness_exclusion: float = Field(-0.7, ge=-5)  # when told to avoid the sequence. Below 0, they succeed
    # Habits in generation: a key's odds are multiplied by these. 1 is no habit.
    reversal_odds: PositiveFloat = 0.25  # if it is the key before last
    fresh_odds: PositiveFloat = 2.5  # if it is not among the last three

    @model_validator(mode="after")
    def _shown_key_finishes(self) -> Self:
        if self.drift + self.drift_shown <= 0:
            raise ValueError("drift + drift_shown must be above 0, or a trial might never end")
        return self


def without_learning(participants: Participants, practice: bool) -> Participants:
    """The same people with no learning and no planted slow block, who may still speed up with general practice."""
    changes = {"learner": "none", "practice_ms": participants.practice_ms if practice else 0.0, "slow_blocks": []}
    return participants.model_copy(update=changes)
