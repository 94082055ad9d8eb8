"""The config sections that only Visser, Raijmakers & Molenaar (2007) has."""

from typing import Self

from pydantic import Field, NonNegativeInt, model_validator

from seqknow.settings import Settings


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
