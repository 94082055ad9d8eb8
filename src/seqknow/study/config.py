"""A study as its config describes it."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from seqknow.analysis.anovas.settings import AnovaSettings
from seqknow.analysis.bootstrap.settings import BootstrapSettings
from seqknow.analysis.comparison.settings import ComparisonSettings
from seqknow.analysis.curves.settings import CurveSettings
from seqknow.analysis.exclusion_rules import Rule
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.generation_accuracy.settings import AccuracySettings
from seqknow.analysis.learners.settings import ContestSettings, NetworkAnalysis
from seqknow.analysis.mixed_models.settings import MixedModelSettings
from seqknow.analysis.ngrams.settings import NgramSettings
from seqknow.analysis.scores.settings import ScoreSettings
from seqknow.analysis.settings import with_named_rules
from seqknow.design.settings import Design, check_exact_share
from seqknow.material import Material
from seqknow.participants.settings import Participants
from seqknow.settings import Settings
from seqknow.study.cross_examination.settings import AsIntended
from seqknow.study.label_settings import ColumnLabels
from seqknow.study.power.planning import check_power
from seqknow.study.power.settings import PowerSettings
from seqknow.study.runner import Stage
from seqknow.study.settings import Conditions
from seqknow.trials.settings import DataSettings


class Study(Settings):
    """Its trials come from `data` if there is any, and else from simulated `participants` in its `design`."""

    title: str = "Sequence learning study"
    material: Material | None = None
    design: Design | None = None
    participants: Participants = Participants()
    data: DataSettings | None = None
    simulated: bool = False  # the files under `data` came from a simulator, and the pages must say so
    as_intended: AsIntended = AsIntended()  # what `check` is not to stop at
    conditions: Conditions = Conditions()
    labels: dict[str, ColumnLabels] = {}  # by column
    exclude: list[Rule] = []
    curves: dict[str, CurveSettings] = {}
    anovas: dict[str, AnovaSettings] = {}
    mixed_models: dict[str, MixedModelSettings] = {}
    scores: dict[str, ScoreSettings] = {}
    generation: GenerationSettings | None = None
    generation_accuracy: AccuracySettings | None = AccuracySettings()
    bootstrap: BootstrapSettings | None = BootstrapSettings()
    comparison: ComparisonSettings | None = ComparisonSettings()
    ngrams: NgramSettings | None = None
    networks: NetworkAnalysis | None = None
    learners: ContestSettings | None = Field(None, validate_default=True)
    power: PowerSettings | None = None
    require_all: bool = False  # stop where the data do not allow an analysis, instead of leaving it out

    own_stages: ClassVar[list[Stage]] = []  # those that a paper adds to the shared ones

    @property
    def sections(self) -> dict[str, Any]:
        """All that a stage can ask for by name."""
        return {**dict(self), "compares_models": self.comparison is not None, "confounds": self.conditions.confounds}

    def lacks(self, keys: Iterable[str]) -> str | None:
        """The first of these keys, such as `bootstrap.resamples`, that is absent, empty, 0 or false."""
        for key in keys:
            section, _, setting = key.partition(".")
            if not getattr(self, section):
                return section
            if setting and not getattr(getattr(self, section), setting):
                return key
        return None

    @property
    def is_simulated(self) -> bool:
        return self.simulated or not self.data

    @model_validator(mode="before")
    @classmethod
    def _no_cue_across_tables(cls, values: Any) -> Any:
        """The last stimulus of the training files is no cue for generation in files of its own."""
        match values:
            case {"data": {"generation": dict()}, "generation": dict(generation)}:
                return values | {"generation": {"cue": False} | generation}
        return values

    @field_validator("learners")
    @classmethod
    def _networks_stand_in(cls, learners: ContestSettings | None, info: ValidationInfo) -> ContestSettings | None:
        networks = info.data.get("networks")
        return networks.as_contest() if networks and not learners else learners

    @field_validator("*")
    @classmethod
    def _name_the_rules(cls, section: Any, info: ValidationInfo) -> Any:
        """The analyses' sections come after `exclude`, so its rules are known by then."""
        return with_named_rules(section, info.data["exclude"]) if "exclude" in info.data else section

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if not (self.data or self.design):
            raise ValueError("give the files under data, or a design to simulate")
        if self.design:
            if not self.material:
                raise ValueError("a design needs its material")
            _check_design(self.material, self.design, self.participants)
        if self.power:
            check_power(self)
        return self


def _check_design(material: Material, design: Design, participants: Participants) -> None:
    symbols = {arc.symbol for arc in material.to_arcs()}
    if design.keys and not len(design.keys) == len(set(design.keys)) == len(symbols):
        raise ValueError(f"design.keys needs {len(symbols)} different keys, one for each symbol")
    rules = [material.rule(number) for number in range(len(material.exceptions) + 1)]
    for name, group in design.groups.items():
        for session in range(design.sessions if group.schedule else 0):
            try:
                rules.append(group.material(material.rule(0), session))
            except ValueError as error:
                raise ValueError(f"design.groups.{name}.schedule: {error}") from None
    if design.exact_share:
        check_exact_share(rules)
    people = sum(group.size for group in design.groups.values())
    for slow in participants.slow_blocks:
        if slow.subject > people or slow.block > design.blocks:
            raise ValueError(
                f"participants.slow_blocks: the design has no block {slow.block} of subject {slow.subject}"
            )
