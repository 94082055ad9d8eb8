"""The sections of a study's config that describe its analyses."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from seqknow.networks.settings import Architecture, NetworkSettings
from seqknow.settings import Settings
from seqknow.trials.syntax import Expression


class Selection(Settings):
    """What an analysis measures, and on which of the trials that the exclusions kept."""

    title: str = ""
    measure: str = "mean_rt"  # or median_rt, error_rate, accuracy (both in percent), or a numeric column
    task: Literal["rt", "generation"] = "rt"
    where: Expression | None = None
    within: list[str] = []
    between: list[str] = []


class Contrast(Settings):
    factor: str
    by: str | None = None


class AnovaSettings(Selection):
    contrasts: list[Contrast] = []

    @model_validator(mode="after")
    def _contrasts_use_its_factors(self) -> Self:
        if not self.within + self.between:
            raise ValueError("name at least one factor, under within or between")
        for contrast in self.contrasts:
            for name in (contrast.factor, contrast.by):
                if name is not None and name not in self.within + self.between:
                    raise ValueError(f"the contrast names {name!r}, which is not one of the factors")
        return self


class CurveSettings(Selection):
    """Means over the `within` factors (the first is the x axis), with intervals for each `between` group."""

    within: list[str] = Field(["block"], min_length=1)
    confidence: float = Field(0.95, gt=0, lt=1)


class GenerationSettings(Settings):
    """The HMM fits: one for each combination of the `by` columns, with its participants pooled."""

    by: list[str] = []
    where: Expression | None = None
    cue: bool = True  # take the stimulus before a run as its context
    starts: int = Field(300, ge=1, le=100_000)
    floor: float = Field(0.002, ge=0, lt=0.5)
    tolerance: PositiveFloat = 1e-6
    select: Literal["bic", "likelihood"] = "likelihood"
    threshold: float = Field(1e-3, gt=0, lt=1)  # above it a parameter counts as non-zero
    baseline: NonNegativeInt = 20  # fits to simulated guessing, for each size of data set


class NgramSettings(Settings):
    """RT against the generated and the fitted probability of each legal n-gram's last symbol."""

    lengths: list[Annotated[int, Field(ge=2, le=6)]] = Field([2, 3], min_length=1)
    by: list[str] = []
    where: Expression | None = None
    omit: list[str] = []  # n-grams left out of the correlations


class NetworkAnalysis(Settings):
    """Networks trained on each participant's own stimuli."""

    architectures: list[Architecture] = Field(["srn", "aarn"], min_length=1)
    settings: NetworkSettings = NetworkSettings()


class Conditions(Settings):
    """Columns to add to the trial table."""

    blocks_per_epoch: PositiveInt | None = None
    columns: dict[str, Expression] = {}  # in order, so that each can use those before it
