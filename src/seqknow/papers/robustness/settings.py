"""The config's `robustness` sections."""

from typing import Annotated

from pydantic import Field, PositiveInt

from seqknow.settings import Probability, Settings

ALPHA = 0.05
RANGE = {"low": 0.025, "median": 0.5, "high": 0.975}  # the quantiles that sum up repeated runs

Count = Annotated[int, Field(ge=2, le=100_000)]


class DistanceCheck(Settings):
    """Fits to sequences whose true distance is known. The fitting itself is that of `visser2007.generation`."""

    knowledge: list[Probability] = [
        0.2,
        0.45,
        0.7,
        0.85,
    ]  # the share of steps that follow the grammar; 0 is always added
    sizes: list[Annotated[float, Field(ge=0.05, le=1000)]] = [0.25, 4, 16]  # in data sets of the paper's size
    draws: Count = 40  # of each source at the paper's size
    other_draws: Count = 10  # at each other size
    guessing_draws: Count = 200  # of pure guessing, fitted as in the paper
    thresholds: list[Annotated[float, Field(gt=0, lt=1)]] = [1e-6, 0.01, 0.05]  # beside the rebuild's own
    jobs: int = Field(2, ge=1, le=1000)  # it changes no result


class NullCheck(Settings):
    """Both studies again, with participants who learn nothing about the sequence."""

    replications: Count = 100
    starts: int = Field(16, ge=1, le=100_000)  # of each HMM fit
    batch_size: PositiveInt = 50  # replications in one job; it changes no result
