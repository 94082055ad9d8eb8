"""The config's `generation_accuracy` section."""

from pydantic import Field

from seqknow.analysis.settings import Requirements
from seqknow.settings import Settings
from seqknow.trials.syntax import Expression

REQUIRES = Requirements("Generation accuracy", sections=("generation", "generation_accuracy"), data=("generation",))


class AccuracySettings(Settings):
    """Generation accuracy against chance, in each of the `generation` section's data sets."""

    where: Expression | None = None
    chance: float | None = Field(None, gt=0, lt=100)  # of a `correct` response, in percent
