"""The config's `learners` section, and `networks`, which can stand in for it."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from seqknow.analysis.settings import Requirements
from seqknow.errors import located
from seqknow.learners.common.settings import LearnerName, is_network, settings_of
from seqknow.material import Symbols
from seqknow.networks.settings import NetworkSettings
from seqknow.settings import Settings
from seqknow.trials.syntax import Expression

REQUIRES = Requirements("The contest of learners", sections=("learners",), data=("stimulus", "rt"))

FITTED = ("ngram", "lag_buffer", "srn", "aarn")
IDEAL_OBSERVER = "ideal_observer"

# A factor would collide with these columns of the results, which `factors.column_of` does not know of.
RESULTS = "subject learner gain baseline slope block first second difference p_holm setting share fits".split()  # noqa: SIM905

Values = Annotated[list[Any], Field(min_length=1)]


class ContestSettings(Settings):
    """Learners that see each person's stimuli, and are scored on RTs to which they were not fitted."""

    # Learners, the ideal observer, or columns. By default FITTED, and the ideal observer if the trials allow it.
    contestants: Annotated[list[str], Field(min_length=1)] | None = None
    search: dict[LearnerName, dict[str, Values]] = {}  # other values to try than those in a learner's file
    baseline: list[Expression] = []  # further terms
    key: Expression | None = None  # the key that each trial calls for, where the stimulus does not say
    key_order: Symbols | None = None  # from left to right. By default they are sorted
    folds: int = Field(5, ge=2, le=20)
    where: Expression | None = None  # the trials to score. The learners see the others too
    by: list[str] | None = None  # groups of people. By default `group`, if the trials have it

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        for setting in ("contestants", "key_order", "by"):
            names = getattr(self, setting) or []
            if len(set(names)) < len(names):
                raise ValueError(f"{setting} lists something twice")
        for factor in self.by or []:
            if factor in RESULTS:
                raise ValueError(f"by: the results have a column {factor!r}. Give the groups' column another name")
        for learner, search in self.search.items():
            with located(f"search.{learner}"):
                for setting, values in search.items():
                    for value in values:
                        settings_of(learner, {setting: value})
        return self


class NetworkAnalysis(Settings):
    """The networks of a paper's own stages. In a config without `learners`, they also enter a contest."""

    architectures: list[LearnerName] = Field(["srn", "aarn"], min_length=1)
    settings: NetworkSettings = NetworkSettings()
    explain_rt: bool = True  # false keeps them out of any contest

    def as_contest(self) -> ContestSettings | None:
        """These networks, against the two learners that only count. A setting that is given here is not searched."""
        if not self.explain_rt:
            return None
        given = self.settings.model_dump(mode="json", exclude_unset=True)
        held = {setting: [value] for setting, value in given.items()}
        return ContestSettings(
            contestants=list(dict.fromkeys(["frequency", "transition_frequency", *self.architectures])),
            search={name: held for name in self.architectures if is_network(name)},
        )
