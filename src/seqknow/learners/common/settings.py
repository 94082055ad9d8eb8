"""The learners' names and settings. No learner is imported here, since the Snakefile loads every settings module."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, Field, PositiveFloat

from seqknow.errors import suggestion
from seqknow.networks.settings import Architecture, NetworkSettings
from seqknow.settings import Settings, validated


@cache
def learner_names() -> list[str]:
    """The name of each file in `learners/`."""
    folder = Path(__file__).parents[1]
    return sorted(path.stem for path in folder.glob("[a-z]*.py"))


def _is_a_learner(name: str) -> str:
    if name not in learner_names():
        raise ValueError(f"there is no such learner. {suggestion(name, learner_names())}")
    return name


LearnerName = Annotated[str, AfterValidator(_is_a_learner)]


class LearnerSettings(Settings):
    """Which learner, and how it learns. Each reads the settings that apply to it."""

    learner: LearnerName = "lag_buffer"
    lags: int = Field(4, ge=1, le=64)
    decay: float = Field(0.8, gt=0, lt=1)  # the stimulus at lag l counts decay ** l
    rate: float = Field(0.005, ge=0, le=1)
    rate_trials: PositiveFloat | None = 5000  # the rate has halved after this many trials; null keeps it constant
    context: int = Field(2, ge=0, le=8)  # ngram: the length of its longest context
    forgetting: float = Field(0.001, ge=0, le=0.5)  # ngram: the share of each count that is lost on a trial
    network: NetworkSettings = NetworkSettings()  # for the learners that are networks


def is_network(learner: str) -> bool:
    return learner in get_args(Architecture)


def settings_of(learner: str, values: dict[str, Any]) -> LearnerSettings:
    """A learner's defaults, but for `values`. For a network, these are the network's own settings."""
    if is_network(learner):
        return LearnerSettings(learner=learner, network=validated(NetworkSettings, values))
    return validated(LearnerSettings, values | {"learner": learner})
