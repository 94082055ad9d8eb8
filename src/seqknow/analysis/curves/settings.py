"""The config's `curves` section."""

from typing import Literal, Self

from pydantic import Field, model_validator

from seqknow.analysis.settings import Selection


class CurveSettings(Selection):
    """Means over the `within` factors, with intervals for each `between` group. The first factor is the x axis."""

    within: list[str] = ["block"]
    confidence: float = Field(0.95, gt=0, lt=1)
    intervals: Literal["within", "between"] = "within"  # to compare a group's points, or else groups and chance
    chance: float | None = None  # where to draw a line, in the measure's unit

    @model_validator(mode="after")
    def _has_an_axis(self) -> Self:
        if not self.within + self.between:
            raise ValueError("name at least one factor, under within or between")
        if not self.within and self.intervals == "within":
            raise ValueError("without a within factor there are no within-subject intervals. Add `intervals: between`")
        return self
