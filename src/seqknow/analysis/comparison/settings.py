"""The config's `comparison` section."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from seqknow.analysis.settings import Requirements
from seqknow.settings import Settings

REQUIRES = Requirements(
    "Markov chains and HMMs with free emissions",
    sections=("generation", "comparison"),
    data=("generation", "generated"),
)
MAX_TRANSITIONS = 10_000_000  # in all the starts of one data set. The defaults have 1,344
MAX_STEPS = 20_000_000_000  # those transitions x the iterations, in all data sets


class ComparisonSettings(Settings):
    """The HMMs with free emissions that are compared with Markov chains."""

    states: list[Annotated[int, Field(ge=1, le=64)]] = [2, 4, 8]
    starts: int = Field(16, ge=1, le=100_000)
    iterations: int = Field(1000, ge=1, le=1_000_000)

    @property
    def transitions(self) -> int:
        """Those of every start of every HMM. The time and the memory of the fits grow with this."""
        return self.starts * sum(states**2 for states in self.states)

    @model_validator(mode="after")
    def _is_within_the_limit(self) -> Self:
        if self.transitions > MAX_TRANSITIONS:
            raise ValueError(
                f"starts x the sum of the squared states is {self.transitions:,}, and the limit is {MAX_TRANSITIONS:,}"
            )
        return self
