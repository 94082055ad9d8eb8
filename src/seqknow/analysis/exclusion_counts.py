"""Counting what each exclusion rule removes, in each group."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from seqknow.analysis.exclusion_rules import Mad, ParticipantRule, Rule, Sd
from seqknow.errors import listing
from seqknow.stats.cells import one_row_each
from seqknow.symbols import label
from seqknow.trials.levels import cell_codes
from seqknow.trials.schema import is_generation

COLUMNS = [
    "rule",
    "task",
    "description",
    "removed",
    "of",
    "percent",
    "participants_removed",
    "participants",
    "untrimmed_cells",
    "untrimmed",
]
TASKS = {"rt": [0], "generation": [1], "all": [0, 1]}  # the columns of `Tally.left`


class Tally:
    """The trials that are left to each person, and a row for each step so far and each level of `by`."""

    def __init__(self, trials: pd.DataFrame, by: Sequence[str]) -> None:
        self.trials = trials
        self.by = by
        self.rows: list[list[object]] = []
        self.person, self.size = cell_codes(trials, [*by, "subject"])
        self.place = 2 * self.person + is_generation(trials)  # of each trial in `left`
        self.left = self._count(self.place)

        rows = one_row_each(self.person, self.size, np.arange(len(trials)))
        people = self.person[rows]
        self.ids = dict(zip(people, self._values("subject", rows), strict=True))
        self.groups: dict[tuple[object, ...], list[int]] = {} if by else {(): []}
        levels = [self._values(name, rows) for name in by]
        for person, *group in zip(people, *levels, strict=True):
            self.groups.setdefault(tuple(group), []).append(person)

    def add(self, name: str, rule: Rule, removed: np.ndarray, untrimmed: np.ndarray) -> None:
        """Count a step, given the rows that it `removed` and a row of each cell that it left `untrimmed`."""
        task = "all" if isinstance(rule, ParticipantRule) else rule.task
        before = self.left[:, TASKS[task]].sum(axis=1)
        self.left -= self._count(self.place[removed])
        after = self.left[:, TASKS[task]].sum(axis=1)
        for group, people in self.groups.items():
            total = int(before[people].sum())
            lost = total - int(after[people].sum())
            percent = 100 * lost / total if total else 0.0
            gone = [label(self.ids[person]) for person in people if before[person] and not after[person]]
            cells = self._cell_names(rule, untrimmed[np.isin(self.person[untrimmed], people)])
            step = [name, task, rule.describe(), lost, total, percent]
            self.rows.append([*group, *step, len(gone), ", ".join(gone), len(cells), listing(cells)])

    def counts(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=[*self.by, *COLUMNS])

    def _count(self, places: np.ndarray) -> np.ndarray:
        """Trials as people x tasks."""
        return np.bincount(places, minlength=2 * self.size).reshape(self.size, 2)

    def _values(self, name: str, rows: np.ndarray) -> list[object]:
        return [None if pd.isna(value) else value for value in self.trials[name].array.take(rows)]

    def _cell_names(self, rule: Rule, rows: np.ndarray) -> list[str]:
        if not isinstance(rule, Sd | Mad) or not len(rows):
            return []
        if not rule.by:
            return ["all trials"]
        names = []
        for cell in zip(*(self._values(name, rows) for name in rule.by), strict=True):
            names.append(" ".join(f"{name} {label(level)}" for name, level in zip(rule.by, cell, strict=True)))
        return names
