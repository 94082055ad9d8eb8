"""What the analyses' settings share: what an analysis requires, and which trials it measures."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import model_validator

from seqknow.settings import Settings
from seqknow.trials.syntax import Expression

Data = Literal["rt", "correct", "stimulus", "generation", "generated"]
GENERATION_RATES = ("regular_rate", "repeat_rate", "reversal_rate")


@dataclass(frozen=True)
class Requirements:
    """What an analysis requires. The rules, the pipeline, `check` and the report all go by this."""

    title: str = ""  # as the report names the analysis, where it is left out
    sections: tuple[str, ...] = ()  # the keys of the config that switch it on
    data: tuple[Data, ...] = ()  # what the trials must hold


class Selection(Settings):
    """What an analysis measures, and on which of the trials that the exclusions kept."""

    title: str = ""
    measure: str = "mean_rt"  # or median_rt, error_rate, accuracy, one of GENERATION_RATES, or a numeric column
    task: Literal["rt", "generation"] = "rt"
    where: Expression | None = None
    within: list[str] = []
    between: list[str] = []
    before: str | None = None  # an exclusion rule: take the trials as they stood before that step

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        names = [self.measure, *self.within, *self.between]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"{name!r} is given twice: it can be the measure or one factor")
        if self.measure in GENERATION_RATES and self.task != "generation":
            raise ValueError(f"{self.measure} is a measure of generated responses, so add `task: generation`")
        if self.before and (self.task != "rt" or self.measure not in ("mean_rt", "median_rt")):
            raise ValueError("before applies only to mean_rt and median_rt, on rt trials")
        return self
