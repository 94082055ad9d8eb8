"""The config's `curves` section."""

from pydantic import Field

from seqknow.analysis.settings import Selection


class CurveSettings(Selection):
    """Means over the `within` factors (the first is the x axis), with intervals for each `between` group."""

    within: list[str] = Field(["block"], min_length=1)
    confidence: float = Field(0.95, gt=0, lt=1)
