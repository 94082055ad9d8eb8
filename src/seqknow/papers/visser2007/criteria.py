"""The config's `visser2007.criteria`. It stands apart from `settings.py`, which the replications import."""

from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from seqknow.settings import Probability, Settings

Percent = Annotated[float, Field(ge=0, le=100)]


class VisserCriteria(Settings):
    """config.yaml has the values, and says what each decides."""

    large_fall_percent: Percent
    random_fall_percent: Percent
    overall_exceptions: NonNegativeInt
    least_drawn: Probability
    near_baseline: NonNegativeFloat
    table_ends: PositiveInt
    divide_ms: PositiveFloat
    similar_correlations: NonNegativeFloat
    just_under_percent: Percent
    same_rt_percent: Percent
    usually: Probability
    large_gap: Probability
    rough_percent: NonNegativeFloat
    moved: NonNegativeFloat
