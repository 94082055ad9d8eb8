"""What a report leaves out, and why. A mistake in the config is no such reason: `validation` refuses it."""

from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd

from seqknow.errors import InputError
from seqknow.study.selection import COLUMNS
from seqknow.study.settings import Selection
from seqknow.tables import Tables
from seqknow.trials.schema import is_generation

# What an analysis may need: the column, whether on generation trials, and the words for its absence.
_NEEDS = {
    "rt": ("rt", False, "RTs"),
    "correct": ("correct", False, "accuracy"),
    "stimulus": ("stimulus", False, "stimuli"),
    "generation": ("subject", True, "generation trials"),
    "generated": ("response", True, "generated symbols"),
}


def has(trials: pd.DataFrame, what: str) -> bool:
    column, generation, _ = _NEEDS[what]
    return column in trials and bool((trials[column].notna().to_numpy() & (is_generation(trials) == generation)).any())


def need(trials: pd.DataFrame, *wanted: str) -> None:
    for what in wanted:
        if not has(trials, what):
            raise InputError(f"The data have no {_NEEDS[what][2]}.")


def need_measure(flagged: pd.DataFrame, selection: Selection) -> None:
    if selection.task == "generation":
        need(flagged, "generation")
    elif selection.measure in COLUMNS:
        need(flagged, COLUMNS[selection.measure])


class Outcome:
    """A part's tables, which are empty until they are made, and the reason for whatever it could not make."""

    def __init__(self, part: str, *names: str) -> None:
        self.part = part
        self.tables: Tables = {name: pd.DataFrame() for name in names}
        self.reasons: list[tuple[str, str]] = []

    @contextmanager
    def attempt(self, what: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.leave_out(what, str(error))

    def leave_out(self, what: str, reason: str) -> None:
        reason = reason.removeprefix("generation: ").removeprefix("ngrams: ")
        self.reasons.append((what, reason[0].upper() + reason[1:] if reason.startswith(("no ", "the ")) else reason))

    def finished(self) -> Tables:
        return self.tables | {f"{self.part}_left_out": pd.DataFrame(self.reasons, columns=["what", "reason"])}
