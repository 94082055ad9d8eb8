"""The config's `anovas` section."""

from typing import Self

from pydantic import model_validator

from seqknow.analysis.settings import Requirements, Selection
from seqknow.settings import Settings

REQUIRES = Requirements("ANOVAs", sections=("anovas",))


class Contrast(Settings):
    factor: str
    by: str | None = None


class SelectionWithContrasts(Selection):
    contrasts: list[Contrast] = []

    @model_validator(mode="after")
    def _contrasts_use_its_factors(self) -> Self:
        for contrast in self.contrasts:
            for name in (contrast.factor, contrast.by):
                if name is not None and name not in self.within + self.between:
                    raise ValueError(f"the contrast names {name!r}, which is not one of the factors")
        return self


class AnovaSettings(SelectionWithContrasts):
    @model_validator(mode="after")
    def _has_a_factor(self) -> Self:
        if not self.within + self.between:
            raise ValueError("name at least one factor, under within or between")
        return self
