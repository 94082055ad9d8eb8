"""What a stage leaves out, and why. A mistake in the config is no such reason: `study.check` refuses it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import pandas as pd

from seqknow.analysis.factors import has_all
from seqknow.analysis.selection import COLUMNS
from seqknow.analysis.settings import Selection
from seqknow.errors import InputError
from seqknow.tables import Tables
from seqknow.trials.schema import is_generation


class _Need(NamedTuple):
    column: str
    task: str  # on whose trials the column must have a value
    words: str


_NEEDS = {
    "rt": _Need("rt", "rt", "RTs"),
    "correct": _Need("correct", "rt", "accuracy"),
    "stimulus": _Need("stimulus", "rt", "stimuli"),
    "generation": _Need("subject", "generation", "generation trials"),
    "generated": _Need("response", "generation", "generated symbols"),
}


def has(trials: pd.DataFrame, what: str) -> bool:
    column, task, _ = _NEEDS[what]
    if column not in trials:
        return False
    of_task = is_generation(trials) if task == "generation" else ~is_generation(trials)
    return bool((of_task & has_all(trials, [column])).any())


def need(trials: pd.DataFrame, *wanted: str) -> None:
    for what in wanted:
        if not has(trials, what):
            raise InputError(f"The data have no {_NEEDS[what].words}.")


def need_measure(flagged: pd.DataFrame, selection: Selection) -> None:
    if selection.task == "generation":
        need(flagged, "generation")
    elif selection.measure in COLUMNS:
        need(flagged, COLUMNS[selection.measure])


class Outcome:
    """A stage's tables, which are empty until they are made, and the reason for whatever it could not make.

    With `require_all`, nothing is left out: the reason stops the build.
    """

    def __init__(self, name: str, tables: Iterable[str] = (), require_all: bool = False) -> None:
        self.name = name
        self.tables: Tables = {table: pd.DataFrame() for table in tables}
        self.require_all = require_all
        self.reasons: list[tuple[str, str]] = []

    @contextmanager
    def attempt(self, what: str, place: str = "") -> Iterator[None]:
        """Leave out `what` if the block raises an InputError. `place` is its key in the config."""
        try:
            yield
        except InputError as error:
            self.leave_out(what, str(error), place)

    def leave_out(self, what: str, reason: str, place: str = "") -> None:
        if reason.startswith(("no ", "the ")):
            reason = reason[0].upper() + reason[1:]
        if self.require_all:
            raise InputError(f"{place or what} cannot be computed. {reason}") from None
        self.reasons.append((what, reason))

    def finished(self) -> Tables:
        """The tables, and `<name>_left_out` with the reasons."""
        return self.tables | {f"{self.name}_left_out": pd.DataFrame(self.reasons, columns=["what", "reason"])}
