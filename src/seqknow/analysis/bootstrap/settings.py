"""The config's `bootstrap` section."""

from pydantic import Field

from seqknow.analysis.settings import Requirements
from seqknow.settings import Settings

REQUIRES = Requirements(
    "Bootstrap intervals", sections=("generation", "material", "bootstrap.resamples"), data=("generation", "generated")
)


class BootstrapSettings(Settings):
    """An interval for each distance, from resampling participants."""

    resamples: int = Field(200, ge=0, le=100_000)
    best: int = Field(8, ge=1, le=1000)  # the pooled fits from which each resample is refitted
    confidence: float = Field(0.95, gt=0, lt=1)
