"""A study's `power` section."""

from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from seqknow.settings import ALPHA, Settings
from seqknow.trials.syntax import Expression

T = TypeVar("T")
Axis = Annotated[list[T], Field(min_length=1, max_length=50), AfterValidator(lambda values: sorted(set(values)))]


class Learning(Settings):
    """The RT learning effect: the second level of `factor` minus the first, within people."""

    factor: str | None = None  # by default sequence, tail, triplet or regularity: the first that the design has
    within: list[str] = []  # further factors of the ANOVA
    where: Expression | None = None  # for sequence, by default, the random blocks and their neighbours
    last_blocks: PositiveInt | None = None  # analyse only the end of each training
    measure: Literal["mean_rt", "median_rt"] = "mean_rt"


class Comparison(Settings):
    """A second group of the same size."""

    group: str | None = None  # the group of the design whose trials it gets; by default the planned one
    rate: NonNegativeFloat = 0.5  # its learning rate, as a multiple of the planned group's


class PlannedTests(Settings):
    """What is tested."""

    group: str | None = None  # by default the design's first
    learning: Learning = Learning()
    comparison: Comparison | None = Comparison()
    hmm: bool = True  # test the distance and the correlation too, if the group has generation runs
    ngram: int = Field(3, ge=2, le=6)  # the length over which RT is correlated with transition probability


class Grid(Settings):
    sizes: Axis[Annotated[int, Field(ge=2, le=10_000)]] = [4, 8, 12, 16, 24]  # people in a group
    blocks: Axis[Annotated[int, Field(ge=1, le=10_000)]] | None = None  # training lengths; by default the design's own
    effects: Axis[PositiveFloat] = [0.1, 0.3, 1]  # multiples of the participants' learning rate
    starts: int | None = Field(None, ge=1, le=100_000)  # of each HMM fit; by default generation.starts
    replications: int = Field(200, ge=1, le=100_000)
    batch_size: PositiveInt = 10  # replications in one job; it changes no result


class PowerSettings(PlannedTests):
    alpha: float = Field(ALPHA, gt=0, lt=1)
    target: float = Field(0.8, gt=0, le=1)  # the power asked for
    grid: Grid | None = Grid(sizes=[4, 8, 16], effects=[0.1, 1], replications=40)  # in the default build
    full: Grid = Grid()  # the target `power`
