"""The config's `scores` section."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from seqknow.analysis.settings import Requirements, Selection
from seqknow.settings import spelled_level

REQUIRES = Requirements("Scores for each person", sections=("scores",))
TABLES = ("scores", "score_tests", "score_comparisons", "score_reliability", "score_retest")  # made score by score


def _as_levels(side: Any) -> list:
    levels = side if isinstance(side, list | tuple) else [side]
    return [spelled_level(level) if isinstance(level, bool | float) else level for level in levels]


# One side of a difference: a level, or several whose values are averaged.
Side = Annotated[list[str], BeforeValidator(_as_levels), Field(min_length=1)]


class ScoreSettings(Selection):
    """A value for each person, at each combination of the `within` factors."""

    difference: dict[str, list[Side]] = {}  # for each factor, the first side minus the second
    chance: float | None = None  # what the mean is tested against. For a difference that is 0
    alternative: Literal["two-sided", "greater", "less"] = "two-sided"
    higher_group: str | None = None  # the group that is predicted to score higher, for one-sided comparisons
    splits: int = Field(500, ge=0, le=10_000)  # for the split-half reliability
    retest: str | None = None  # the within factor whose levels are occasions. By default that is `session`
    correlate_with: list[str] = []  # columns that have one number for each person

    @property
    def selection(self) -> Self:
        """The trials that the score needs, by all its factors."""
        return self.model_copy(update={"within": [*self.within, *self.difference]})

    @property
    def occasions(self) -> str | None:
        return self.retest or ("session" if "session" in self.within else None)

    @model_validator(mode="after")
    def _fits_its_factors(self) -> Self:
        for factor, sides in self.difference.items():
            if factor in [self.measure, *self.within, *self.between]:
                raise ValueError(
                    f"the difference is taken over {factor!r}, so it cannot also be a factor or the measure"
                )
            if len(sides) != 2:
                raise ValueError(f"difference.{factor} needs two sides, as in [random, trained] or [5, [4, 6]]")
            levels = [*sides[0], *sides[1]]
            if len(set(levels)) < len(levels):
                raise ValueError(f"difference.{factor} names a level twice")
        if "subject" in [*self.within, *self.between, *self.difference]:
            raise ValueError("a score is for each subject already, so `subject` cannot be one of its factors")
        if self.retest and self.retest not in self.within:
            raise ValueError(f"retest names {self.retest!r}, which is not one of the within factors")
        if self.higher_group and len(self.between) != 1:
            raise ValueError("higher_group needs exactly one between factor")
        return self
