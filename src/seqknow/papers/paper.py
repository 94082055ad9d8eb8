"""What every paper's section of the config has, beyond a study's. docs/architecture.md says how to add a paper."""

from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from seqknow.analysis.bootstrap.settings import BootstrapSettings
from seqknow.analysis.comparison.settings import ComparisonSettings
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.generation_accuracy.settings import AccuracySettings
from seqknow.design.settings import Design
from seqknow.errors import located
from seqknow.material import Material
from seqknow.papers.calibration.settings import Bounds, Calibration
from seqknow.papers.rival_names import NON_LEARNER, OURS
from seqknow.participants.settings import without_learning
from seqknow.settings import Settings, validated
from seqknow.study.config import Study
from seqknow.study.settings import Conditions
from seqknow.study.yaml_file import merged


class PaperConditions(Conditions):
    """A paper's analyses stay as they were published."""

    confounds: Literal["control", "keep"] = "keep"


class PaperGeneration(GenerationSettings):
    """A paper takes every start to its end, whichever rule selects among them."""

    search: Literal["quick", "exhaustive"] = "exhaustive"


class Rival(Settings):
    """Another kind of participant, under whom the ledger judges the predicted rows too."""

    title: str  # finishes the phrase "a participant who ..."
    participants: dict[str, Any]  # laid over the paper's own
    bounds: dict[str, Bounds | None] = {}  # laid over those of the calibration; null drops a parameter
    without_targets: list[str] = []  # targets that it cannot meet, and whose pursuit would spoil its fit to the rest


class Intervention(Settings):
    """A change to the study, which tests a reason for a difference."""

    title: str  # finishes the phrase "with ..."
    changes: dict[str, Any]  # laid over the paper's config
    tables: list[str] = Field(min_length=1)  # those that the rows in question are measured on


class Paper(Study):
    """A study that can be replicated. A paper with sections or stages of its own has a subclass in its `paper.py`."""

    material: Material
    design: Design
    conditions: PaperConditions = PaperConditions()
    generation: PaperGeneration | None = None
    calibration: Calibration | None = None
    rivals: dict[str, Rival] = {}  # beside the one who learns nothing, whom every paper has
    interventions: dict[str, Intervention] = {}  # `reasons.yaml` says which rows each is to mend
    criteria: Settings = Settings()  # the thresholds of its claims; a paper that has any gives them a class
    require_all: bool = True
    # A paper runs only the analyses that its config names.
    generation_accuracy: AccuracySettings | None = None
    bootstrap: BootstrapSettings | None = None
    comparison: ComparisonSettings | None = None

    robustness_sections: ClassVar[dict[str, type[Settings]]] = {}  # its own, under the config's `robustness`
    # The replications keep the tables that the claims read, and these. A value is a query for the rows to keep.
    replicated_rows: ClassVar[dict[str, str]] = {}
    from_stimuli: ClassVar[list[str]] = []  # slow tables that are the same for any participants, so rivals take ours

    def replicated(self) -> Self:
        """The study as each replication runs it, which is on simulated participants even if it has raw data."""
        return self.model_copy(update={"data": None})

    def changed(self, changes: dict[str, Any]) -> Self:
        """The replicated study, with `changes` laid over its config."""
        study = self.replicated()
        values = merged(study.model_dump(include=set(changes)), changes)
        return validated(type(self), dict(study) | values | {"rivals": {}, "interventions": {}})

    def with_rival(self, name: str) -> Self:
        """The replicated study, with a rival in the place of our participants."""
        if name == NON_LEARNER:
            non_learners = without_learning(self.participants, practice=False)
            return self.replicated().model_copy(update={"participants": non_learners})
        rival = self.rivals[name]
        study = self.changed({"participants": rival.participants})
        if not self.calibration:
            return study
        bounds = {parameter: ends for parameter, ends in (self.calibration.bounds | rival.bounds).items() if ends}
        changes = {"bounds": bounds, "without_targets": rival.without_targets}
        calibration = validated(Calibration, dict(self.calibration) | changes)
        return study.model_copy(update={"calibration": calibration})

    def variant(self, name: str) -> Self:
        """The replicated study under a rival, or with an intervention."""
        if name in self.interventions:
            return self.changed(self.interventions[name].changes)
        return self.with_rival(name)

    @property
    def rival_titles(self) -> dict[str, str]:
        return {NON_LEARNER: "learns nothing"} | {name: rival.title for name, rival in self.rivals.items()}

    @property
    def variant_titles(self) -> dict[str, str]:
        """For each rival and each intervention, words that can follow "with"."""
        rivals = {name: f"a participant who {title}" for name, title in self.rival_titles.items()}
        return rivals | {name: intervention.title for name, intervention in self.interventions.items()}

    def for_null_studies(self, starts: int) -> Self:
        """The study as it is run on participants who learn nothing, with so many `starts` of each HMM fit."""
        study = self.replicated()
        generation = study.generation and study.generation.model_copy(update={"starts": starts})
        return study.model_copy(update={"generation": generation})

    @model_validator(mode="after")
    def _variants_can_be_simulated(self) -> Self:
        names = [OURS, NON_LEARNER, *self.rivals, *self.interventions]
        for name in names:
            if names.count(name) > 1 or not name.isidentifier():
                raise ValueError(f"{name!r} is taken, or is not made of letters, digits and _")
        for name in self.rivals:
            with located(f"rivals.{name}"):
                self.with_rival(name)
        for name, intervention in self.interventions.items():
            with located(f"interventions.{name}.changes"):
                self.changed(intervention.changes)
        return self
