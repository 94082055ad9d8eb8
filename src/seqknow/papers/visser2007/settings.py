"""The config sections that only Visser, Raijmakers & Molenaar (2007) has."""

from typing import Annotated, Self

from pydantic import Field, NonNegativeInt, model_validator

from seqknow.settings import Probability, Settings

EXPERIMENTS = {"exp1": "Experiment 1", "exp2": "Experiment 2"}  # the config's ANOVAs, and their groups
Count = Annotated[int, Field(ge=2, le=100_000)]


class Interview(Settings):
    """The sequences named in the interviews. The paper counts them and does not list them, so they are simulated."""

    legal: NonNegativeInt = Field(14, le=1000)
    illegal: NonNegativeInt = Field(3, le=1000)
    mean_length: float = Field(3.7, le=100)
    shortest: int = Field(3, ge=2)  # not stated; the paper quotes nothing shorter than a trigram

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if not self.legal + self.illegal:
            raise ValueError("there must be at least one report, legal or illegal")
        if self.mean_length < self.shortest:
            raise ValueError(f"reports of at least {self.shortest} symbols cannot average {self.mean_length:g}")
        return self


class DistanceCheck(Settings):
    """Fits to sequences whose true distance is known. The fitting itself is that of `visser2007.generation`."""

    knowledge: list[Probability]  # the share of steps that follow the grammar; 0 is always added
    sizes: list[Annotated[float, Field(ge=0.05, le=1000)]]  # in data sets of the paper's size
    draws: Count  # of each source at the paper's size
    other_draws: Count  # at each other size
    guessing_draws: Count  # of pure guessing, fitted as in the paper
    thresholds: list[Annotated[float, Field(gt=0, lt=1)]]  # beside the rebuild's own
    jobs: int = Field(ge=1, le=1000)  # it changes no result
