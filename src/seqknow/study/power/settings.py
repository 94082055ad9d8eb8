"""A study's `power` section."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from seqknow.settings import ALPHA, Settings
from seqknow.trials.syntax import Expression

MOST_PEOPLE = 10_000  # in a group

T = TypeVar("T")
Axis = Annotated[list[T], Field(min_length=1, max_length=50), AfterValidator(lambda values: sorted(set(values)))]


class Learning(Settings):
    """The RT learning effect: the difference between the two levels of `factor`, within people."""

    factor: str | None = None  # by default the one that the study's analyses or its design imply
    anova: str | None = None  # the study's ANOVA whose test this is; by default the first that has the factor
    within: list[str] = []  # further factors of the ANOVA
    where: Expression | None = None  # for sequence, by default, the random blocks and their neighbours
    last_blocks: PositiveInt | None = None  # analyse only the end of each training
    measure: Literal["mean_rt", "median_rt"] = "mean_rt"

    @property
    def is_spelled_out(self) -> bool:
        """Whether the config describes the test itself, so that it is taken from none of the study's ANOVAs."""
        return not self.model_fields_set.isdisjoint({"within", "where", "measure"})

    @model_validator(mode="after")
    def _is_described_once(self) -> Self:
        if self.anova and self.is_spelled_out:
            raise ValueError("name an anova, or give within, where and measure, but not both")
        return self


class Comparison(Settings):
    """A second group of the same size."""

    group: str | None = None  # the group whose trials it gets; by default the planned one
    rate: NonNegativeFloat = 0.5  # how much it learns, as a multiple of the planned group


class Growth(Settings):
    """The interaction of the learning effect with practice."""

    over: str | None = None  # by default the block, epoch or session of the learning test
    test: Literal["univariate", "multivariate"] = "univariate"


class Instruction(Settings):
    """Regular responses in generation, under inclusion and under exclusion."""

    factor: str | None = None  # by default the column that has "instruction" in its name
    where: Expression | None = None
    points: float | None = Field(None, gt=0, le=100)  # the difference at an effect of 1, in place of the pilot's


class OtherMeasure(Settings):
    """Something else that is measured once in each person, such as a reading score."""

    r: float = Field(0.4, gt=0, lt=1)  # its correlation with the learning effect, if neither had any noise
    reliability: float = Field(1, gt=0, le=1)


class Grid(Settings):
    sizes: Axis[Annotated[int, Field(ge=2, le=MOST_PEOPLE)]] = [4, 8, 12, 16, 24]  # people in a group
    blocks: Axis[Annotated[int, Field(ge=1, le=10_000)]] | None = None  # training lengths; by default the study's own
    effects: Axis[PositiveFloat] = [0.1, 0.3, 1]  # multiples of the pilot's effect, or else of the learning rate
    effects_ms: Axis[Annotated[float, Field(ge=1, le=10_000)]] | None = None  # in place of `effects`
    starts: int | None = Field(None, ge=1, le=100_000)  # of each HMM fit; by default generation.starts
    replications: int = Field(200, ge=1, le=100_000)
    batch_size: PositiveInt = 10  # replications in one job; it changes no result

    @model_validator(mode="before")
    @classmethod
    def _has_one_kind_of_effect(cls, values: Any) -> Any:
        """A file that is laid over another takes back that one's kind with null."""
        if not isinstance(values, dict):
            return values
        if values.get("effects") and values.get("effects_ms"):
            raise ValueError("give effects or effects_ms, not both. Set the other one to null")
        return {key: value for key, value in values.items() if key != "effects" or value is not None}


class PowerSettings(Settings):
    pilot: bool = True  # match the simulated people to the study's data, if it has any
    group: str | None = None  # by default the design's first, or else everybody in the pilot
    learning: Learning = Learning()
    comparison: Comparison | None = Comparison()
    growth: Growth | None = Growth()
    instruction: Instruction | None = Instruction()
    other_measure: OtherMeasure | None = OtherMeasure()
    hmm: bool = True  # test the distance and the correlation too, if the group has generation runs
    ngram: int = Field(3, ge=2, le=6)  # the length over which RT is correlated with transition probability
    alpha: float = Field(ALPHA, gt=0, lt=1)
    target: float = Field(0.8, gt=0, le=1)  # the power asked for
    reliability: float = Field(0.8, gt=0, lt=1)  # that asked of the learning score
    published: dict[str, str] = {}  # for a paper: the id of the published F that goes with a test
    grid: Grid | None = Grid(sizes=[4, 8, 16], effects=[0.1, 1], replications=40)  # in the default build
    full: Grid = Grid()  # the target `power`
