"""What the analyses' settings share: what an analysis requires, and which trials it measures."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Tag, model_validator

from seqknow.analysis.exclusion_rules import Errors, Impossible, Rule, by_name
from seqknow.errors import InputError, located, suggestion
from seqknow.settings import Settings
from seqknow.trials.syntax import Expression

Data = Literal["rt", "correct", "stimulus", "generation", "generated"]
GENERATION_RATES = ("regular_rate", "repeat_rate", "reversal_rate")

NameOrRule = Annotated[
    Annotated[str, Tag("name")] | Annotated[Rule, Tag("rule")],
    Discriminator(lambda entry: "name" if isinstance(entry, str) else "rule"),
]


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
    exclude: list[NameOrRule] | None = None  # in place of the study's rules: some of their names, or further rules

    @property
    def is_of_errors(self) -> bool:
        return self.task == "rt" and self.measure in ("error_rate", "accuracy", "correct")

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        names = [self.measure, *self.within, *self.between]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"{name!r} is given twice: it can be the measure or one factor")
        if self.measure in GENERATION_RATES and self.task != "generation":
            raise ValueError(f"{self.measure} is a measure of generated responses, so add `task: generation`")
        if self.before and self.exclude is not None:
            raise ValueError("give before or exclude, not both")
        if self.before and (self.task != "rt" or self.measure not in ("mean_rt", "median_rt")):
            raise ValueError("before applies only to mean_rt and median_rt, on rt trials")
        return self


def with_named_rules(section: Any, rules: list[Rule]) -> Any:
    """A section of a config, in whose selections each name under `exclude` has become that one of the study's `rules`.

    So a stage needs no section but its own, and is run again when one of its own rules changes.
    """
    if isinstance(section, list):
        return [with_named_rules(entry, rules) for entry in section]
    if isinstance(section, dict):
        entries = {}
        for name, entry in section.items():
            with located(name):
                entries[name] = with_named_rules(entry, rules)
        return entries
    if not isinstance(section, Settings):
        return section
    if isinstance(section, Selection):
        return section.model_copy(update={"exclude": _in_full(section, rules)}) if section.exclude else section
    settings = with_named_rules(dict(section), rules)
    changes = {name: value for name, value in settings.items() if value != getattr(section, name)}
    return section.model_copy(update=changes)


def _in_full(selection: Selection, rules: list[Rule]) -> list[Rule]:
    """The rules that are named, in the study's order, and then those that are written out."""
    entries = selection.exclude or []
    known = by_name(rules)
    known.setdefault("impossible", Impossible())
    for entry in entries:
        if isinstance(entry, str) and entry not in known:
            raise InputError(f"exclude: the study has no rule called {entry!r}. {suggestion(entry, known)}")
    named = [rule.model_copy(update={"name": name}) for name, rule in known.items() if name in entries]
    in_full = named + [entry for entry in entries if not isinstance(entry, str)]
    if selection.is_of_errors and any(isinstance(rule, Errors) for rule in in_full):
        raise InputError("exclude: the rule `errors` would leave no error to count. Take it off this list.")
    return in_full
