"""The sections of a study's config that describe its analyses."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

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
    before: str | None = None  # an exclusion rule: take the trials as they stood before that step

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        names = [self.measure, *self.within, *self.between]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"{twice[0]!r} is given twice: it can be the measure or one factor")
        if self.before and (self.task != "rt" or self.measure not in ("mean_rt", "median_rt")):
            raise ValueError("before applies only to mean_rt and median_rt, on rt trials")
        return self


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
    tolerance: float = Field(1e-6, gt=0, lt=1)
    select: Literal["bic", "likelihood"] = "likelihood"
    threshold: float = Field(1e-3, gt=0, lt=1)  # above it a parameter counts as non-zero
    baseline: NonNegativeInt = 20  # fits to simulated guessing, for each size of data set
    guessers_avoid: list[Literal["repeats", "reversals"]] | None = None  # by default repeats, if the grammar has none


class AccuracySettings(Settings):
    """Generation accuracy against chance, in each of the `generation` section's data sets."""

    where: Expression | None = None
    chance: float | None = Field(None, gt=0, lt=100)  # of a `correct` response, in percent


class BootstrapSettings(Settings):
    """An interval for each distance, from resampling participants."""

    resamples: int = Field(200, ge=0, le=100_000)
    best: int = Field(8, ge=1, le=1000)  # the pooled fits from which each resample is refitted
    confidence: float = Field(0.95, gt=0, lt=1)


class ComparisonSettings(Settings):
    """The HMMs with free emissions that are compared with Markov chains."""

    states: list[Annotated[int, Field(ge=1, le=64)]] = [2, 4, 8]
    starts: int = Field(16, ge=1, le=100_000)
    iterations: int = Field(1000, ge=1, le=1_000_000)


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
