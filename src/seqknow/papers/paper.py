"""What every paper's section of the config has, beyond a study's. docs/architecture.md says how to add a paper."""

from typing import ClassVar, Literal, Self

from seqknow.analysis.bootstrap.settings import BootstrapSettings
from seqknow.analysis.comparison.settings import ComparisonSettings
from seqknow.analysis.generation_accuracy.settings import AccuracySettings
from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.calibration.settings import Calibration
from seqknow.settings import Settings
from seqknow.study.config import Study
from seqknow.study.settings import Conditions


class PaperConditions(Conditions):
    """A paper's analyses stay as they were published."""

    confounds: Literal["control", "keep"] = "keep"


class Paper(Study):
    """A study that can be replicated. A paper with sections or stages of its own has a subclass in its `paper.py`."""

    material: Material
    design: Design
    conditions: PaperConditions = PaperConditions()
    calibration: Calibration | None = None
    criteria: Settings = Settings()  # the thresholds of its claims; a paper that has any gives them a class
    require_all: bool = True
    # A paper runs only the analyses that its config names.
    generation_accuracy: AccuracySettings | None = None
    bootstrap: BootstrapSettings | None = None
    comparison: ComparisonSettings | None = None

    robustness_sections: ClassVar[dict[str, type[Settings]]] = {}  # its own, under the config's `robustness`
    # The replications keep the tables that the claims read, and these. A value is a query for the rows to keep.
    replicated_rows: ClassVar[dict[str, str]] = {}

    def replicated(self) -> Self:
        """The study as each replication runs it, which is on simulated participants even if it has raw data."""
        return self.model_copy(update={"data": None})

    def for_null_studies(self, starts: int) -> Self:
        """The study as it is run on participants who learn nothing, with so many `starts` of each HMM fit."""
        study = self.replicated()
        generation = study.generation and study.generation.model_copy(update={"starts": starts})
        return study.model_copy(update={"generation": generation})
