"""The config's section `robustness.recovery`."""

from typing import Annotated, Any, Self

from pydantic import Field, NonNegativeFloat, PositiveInt, model_validator

from seqknow.errors import located
from seqknow.learners.common.settings import LearnerName
from seqknow.material import Material
from seqknow.participants.settings import Participants
from seqknow.settings import Settings, validated

NON_LEARNER = "none"


class Biases(Settings):
    """What is added to every simulated person's RTs, in ms."""

    reversal: float
    repeat: float
    key_sd: NonNegativeFloat  # of each person's effect of each key
    practice: NonNegativeFloat  # at first


class RecoveryCheck(Settings):
    """People who are simulated from each learner, and people who learn nothing, in the contest of learners."""

    people: int = Field(ge=2, le=10_000)  # in each study
    blocks: PositiveInt
    trials: int = Field(ge=100, le=10_000)  # in a block
    materials: dict[str, Material | None] = Field(min_length=1)  # null takes a shipped one away
    learners: dict[LearnerName, dict[str, Any]] = Field(min_length=1)  # each with its settings, as in `participants`
    strengths: list[Annotated[float, Field(gt=0, le=1)]] = Field(min_length=1)
    biases: Biases

    def participants(self, learner: str, strength: float) -> Participants:
        """People whose expectations bear on their responses by the share `strength` of what is usual."""
        people = validated(Participants, self.learners.get(learner, {}) | {"learner": learner})
        changes = {
            "drift_expected": strength * people.drift_expected,
            "threshold_expected": strength * people.threshold_expected,
            "practice_ms": self.biases.practice,
        }
        return people.model_copy(update=changes)

    @model_validator(mode="after")
    def _has_possible_people(self) -> Self:
        if NON_LEARNER in self.learners:
            raise ValueError(f"learners: leave out {NON_LEARNER}, since people who learn nothing are always added")
        if not any(self.materials.values()):
            raise ValueError("materials: give at least one")
        for learner in self.learners:
            with located(f"learners.{learner}"):
                self.participants(learner, 1)
        return self
