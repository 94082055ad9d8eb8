"""A paper's `calibration` section."""

from typing import Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from seqknow.errors import suggestion
from seqknow.networks.settings import NetworkSettings
from seqknow.participants.settings import Participants
from seqknow.settings import Settings

NETWORK = "network."  # begins the name of a parameter of the participants' network
PARAMETERS = [*Participants.model_fields, *(NETWORK + name for name in NetworkSettings.model_fields)]

Bounds = tuple[PositiveFloat, PositiveFloat]


class Calibration(Settings):
    rounds: PositiveInt
    runs: PositiveInt  # simulated studies in a round
    bounds: dict[str, Bounds] = Field(min_length=1)  # of each parameter to be found
    without_targets: list[str] = []  # calibrated rows that the search is not to aim at

    @model_validator(mode="after")
    def _can_be_searched(self) -> Self:
        for name, (low, high) in self.bounds.items():
            if name not in PARAMETERS:
                raise ValueError(f"bounds: unknown parameter {name!r}. {suggestion(name, PARAMETERS)}")
            if low >= high:
                raise ValueError(f"bounds.{name}: the lower bound must come first")
        if self.runs < 2 * (len(self.bounds) + 1):
            raise ValueError(f"runs must be at least {2 * (len(self.bounds) + 1)} for this many parameters")
        return self
