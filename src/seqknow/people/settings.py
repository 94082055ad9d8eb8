"""The config's `people` section: the data sets, the samples in them, the tests and their criteria."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from seqknow.settings import Settings
from seqknow.sources import ROOT
from seqknow.trials.syntax import Expression

RECORDED = ROOT / "workflow" / "people.csv"  # the verdicts, for a build that lacks the data

Analysis = Literal["prediction", "chains", "distance", "regular", "learners", "habits"]
States = Annotated[int, Field(ge=1, le=64)]


class Sample(Settings):
    """People of one study who had the same training."""

    title: str
    study: str
    training: Literal["structured", "random", "none"]
    where: Expression | None = None  # these people's rows
    generated: Expression | None = None  # those of their generation trials that count
    told: str | None = None  # the column that says what each person was told about the sequence
    cannot: dict[Analysis, str] = {}  # the analyses that these data do not allow, and why


class LateRTs(Settings):
    """The RTs that are set against generation, of those that a study's own exclusions keep."""

    share: float = Field(gt=0, le=1)  # the last part of each person's training
    above: NonNegativeFloat  # ms


class Models(Settings):
    """The models of generated sequences: an HMM with free emissions, and n-grams."""

    states: States
    starts: int = Field(ge=1, le=1000)
    iterations: PositiveInt
    tolerance: float = Field(gt=0, lt=1)
    floor: float = Field(gt=0, lt=1)  # the share of each state's emissions that is spread over all keys
    smoothing: PositiveFloat  # a context seen so often gets half the weight, and the next shorter one the rest


class Prediction(Settings):
    other_states: list[States]  # further HMMs, which are reported and get no verdict
    fewest_trials: PositiveInt  # RTs, for a quadruple to be tested
    fewest_generated: PositiveInt  # occurrences of its first three keys in generation, likewise
    jackknife_groups: int = Field(ge=2)


class Distance(Settings):
    starts: int = Field(ge=1, le=1000)
    floor: float = Field(gt=0, lt=0.5)


class Least(Settings):
    """The smallest effects that matter. An interval that lies below its test's gives the verdict `no` or `barely`."""

    correlation_gain: PositiveFloat
    nats: PositiveFloat
    correlation: PositiveFloat
    points: PositiveFloat


class People(Settings):
    studies: dict[Annotated[str, Field(pattern="^[a-z0-9]+$")], str]  # each with its config, under examples/
    samples: dict[Annotated[str, Field(pattern="^[a-z0-9_]+$")], Sample]
    late: LateRTs
    models: Models
    prediction: Prediction
    folds: int = Field(ge=2)
    distance: Distance
    ranked: list[str] = Field(min_length=2)  # the learners among which the best is sought
    least: Least
    changes: list[str] = []  # whatever was changed in a test after it had been run. The page lists these

    @model_validator(mode="after")
    def _samples_have_their_studies(self) -> Self:
        for name, sample in self.samples.items():
            if sample.study not in self.studies:
                raise ValueError(f"samples.{name}.study: {sample.study!r} is not among the studies")
        return self
