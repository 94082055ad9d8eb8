"""The config's `comparison` section."""

from typing import Annotated

from pydantic import Field

from seqknow.analysis.settings import Requirements
from seqknow.settings import Settings

REQUIRES = Requirements(
    "Markov chains and HMMs with free emissions",
    sections=("generation", "comparison"),
    data=("generation", "generated"),
)


class ComparisonSettings(Settings):
    """The HMMs with free emissions that are compared with Markov chains."""

    states: list[Annotated[int, Field(ge=1, le=64)]] = [2, 4, 8]
    starts: int = Field(16, ge=1, le=100_000)
    iterations: int = Field(1000, ge=1, le=1_000_000)
