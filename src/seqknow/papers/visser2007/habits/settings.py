"""The config's section `robustness.habits`."""

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from seqknow.settings import Settings


class Habit(Settings):
    """The two settings of `participants` that make its habits in generation."""

    reversal_odds: PositiveFloat
    fresh_odds: PositiveFloat


class HabitsCheck(Settings):
    """Experiment 2 again, for each rate of learning with each strength of the habits."""

    learning: list[NonNegativeFloat] = Field(max_length=10)  # multiples of the rate; 0 and 1 are always added
    habits: list[Habit] = Field(max_length=10)  # no habits and the participants' own are always added
    slow_reversal_ms: PositiveFloat  # the non-learners are also tried with this bias in their RTs
    replications: int = Field(ge=2, le=100_000)
    starts: int = Field(ge=1, le=100_000)  # of a quick HMM fit
    batch_size: PositiveInt  # replications in one job; it changes no result
