"""Running a study's stages in one process, as replications, calibration, the null studies, power and `check` do."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from seqknow.analysis.settings import Requirements
from seqknow.calls import asked_for, function_named, typed_settings
from seqknow.errors import InputError, suggestion


@dataclass(frozen=True)
class Stage:
    """A function from tables and sections of the config to tables. It goes by name, so listing it loads nothing."""

    function: str
    reads: list[str]
    writes: list[str]
    requires: Requirements = field(default_factory=Requirements)
    checked_by: str | None = None  # a function of the same module, which lists the mistakes in its settings
    may_read: list[str] = field(default_factory=list)  # tables that it takes if their stage is switched on

    @property
    def module(self) -> str:
        return self.function.rpartition(".")[0]


@dataclass(frozen=True)
class Pipeline:
    """Some stages of a study, in order, and the sections of its config that they take.

    It holds nothing else, so a job that is given one is not run again when another analysis changes.
    """

    stages: list[Stage]
    sections: dict[str, Any]

    def run(self, wanted: Iterable[str], tables: Mapping[str, Any] | None = None, **settings: Any) -> dict[str, Any]:
        """The `wanted` tables, with every table that was made on the way to them.

        A stage whose tables are among `tables` is not run. `settings` give the `seed`, and replace any section.
        """
        made = dict(tables or {})
        for stage in stages_behind(wanted, self.stages, given=made):
            function = function_named(stage.function)
            inputs = {name: made[name] for name in stage.reads}
            made |= function(**self._typed_sections[stage.function] | asked_for(function, settings) | inputs)
        return made

    @cached_property
    def _typed_sections(self) -> dict[str, dict[str, Any]]:
        typed = {}
        for stage in self.stages:
            sections = {name: value for name, value in self.sections.items() if name not in stage.reads}
            typed[stage.function] = typed_settings(function_named(stage.function), sections)
        return typed


def stages_behind(wanted: Iterable[str], stages: list[Stage], given: Iterable[str] = ()) -> list[Stage]:
    """Those of `stages` that it takes to get from the `given` tables to the `wanted` ones, in order."""
    missing = set(wanted).difference(given)
    needed = []
    for stage in reversed(stages):
        if missing.intersection(stage.writes):
            needed.append(stage)
            missing = missing.difference(stage.writes) | set(stage.reads).difference(given)
    if missing:
        name = min(missing)
        known = [table for stage in stages for table in stage.writes]
        raise InputError(f"No analysis that the config switches on gives the table {name!r}. {suggestion(name, known)}")
    return needed[::-1]
