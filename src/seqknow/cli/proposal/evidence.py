"""What the values of a column show about its role, whatever it is called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seqknow.cli.proposal.draft import MOST_OPTIONS, Question, inline
from seqknow.errors import listing
from seqknow.symbols import MAX_SYMBOLS
from seqknow.trials import cells
from seqknow.trials.responses import likely_keys
from seqknow.trials.source_table import Table

FOLLOWS = 0.7  # the share of responses that must go with their stimulus for one to be the answer to the other


@dataclass(frozen=True)
class Evidence:
    table: Table
    people: np.ndarray  # a number for each row's person

    @property
    def names(self) -> list[str]:
        """The columns that hold anything."""
        return [name for name, column in self.table.columns.items() if len(column.categories)]

    def take(self, rows: np.ndarray) -> "Evidence":
        return Evidence(self.table.take(rows), self.people[rows])

    def column(self, *names: str) -> pd.Categorical:
        """The labels of a column, or of several that take turns."""
        return cells.labels(cells.first_filled([self.table.columns[name] for name in names])[0])

    def filled(self, *names: str) -> np.ndarray:
        return np.logical_or.reduce([self.table.columns[name].notna() for name in names])

    def levels(self, name: str) -> int:
        return len(self.table.columns[name].categories)

    def numbers(self, *names: str) -> np.ndarray:
        return np.fmax.reduce([cells.rough_numbers(self.table.columns[name]) for name in names])

    def is_numeric(self, name: str) -> bool:
        """One bad cell does not make a column something else. Reading will stop at that cell."""
        return np.isfinite(self.numbers(name)).sum() > self.filled(name).sum() / 2

    def is_truth(self, name: str) -> bool:
        return cells.is_truth_value(self.table.columns[name]).sum() >= 0.8 * self.filled(name).sum()

    def _steps(self, values: np.ndarray, present: np.ndarray) -> np.ndarray:
        """The differences between each person's successive values."""
        rows = np.flatnonzero(present)
        rows = rows[np.argsort(self.people[rows], kind="stable")]
        return np.diff(values[rows])[np.diff(self.people[rows]) == 0]

    def steps(self, name: str) -> np.ndarray:
        numbers = self.numbers(name)
        return self._steps(numbers, np.isfinite(numbers))

    def change_rate(self, name: str) -> float:
        """How often a person's value differs from the one before it."""
        return share(self._steps(self.table.columns[name].codes, self.filled(name)) != 0)

    def varies(self, name: str) -> bool:
        """Whether at least half of the people have more than one value, in whatever order."""
        rows = self.filled(name)
        distinct = pd.Series(self.table.columns[name].codes[rows]).groupby(self.people[rows]).nunique()
        return share(distinct.to_numpy() > 1) >= 0.5

    def is_symbol(self, name: str) -> bool:
        return 2 <= self.levels(name) <= MAX_SYMBOLS and self.varies(name)

    def is_counter(self, name: str) -> bool:
        return self.levels(name) > 6 and share(self.steps(name) == 1) > 0.85

    def is_rt(self, name: str) -> bool:
        """An RT changes from trial to trial, and unlike a clock or a counter it goes down as well as up."""
        steps = self.steps(name)
        rises = len(steps) >= 10 and share(steps > 0) > 0.85
        return self.is_numeric(name) and share(steps != 0) > 0.3 and not rises

    def commonest_share(self, name: str) -> float:
        return pd.Series(self.table.columns[name]).value_counts(normalize=True).max()

    def is_scattered(self, name: str) -> bool:
        """Whether the less common values mostly stand alone, as errors do."""
        return self.change_rate(name) > (1 - self.commonest_share(name)) / 2

    def comes_in_stretches(self, name: str) -> bool:
        """As blocks and sessions do."""
        is_steady = self.change_rate(name) <= 0.25 and not self.is_scattered(name)
        return self.filled(name).mean() > 0.5 and is_steady and self.varies(name)

    def same(self, first: str, second: str) -> bool:
        """Whether two columns say the same thing, perhaps in other words."""
        both = self.filled(first) & self.filled(second)
        pairs = pd.DataFrame({side: self.table.columns[name].codes[both] for side, name in enumerate([first, second])})
        pairs = pairs.drop_duplicates()
        return both.any() and pairs[0].is_unique and pairs[1].is_unique

    def distinct(self, names: Sequence[str]) -> list[str]:
        """Those `names` that say something that no earlier one says."""
        kept: list[str] = []
        for name in names:
            if not any(self.same(name, earlier) for earlier in kept):
                kept.append(name)
        return kept

    def fullest(self, names: Sequence[str]) -> list[str]:
        """Those that are filled at least half as often as any: an instruction screen has keys and RTs too."""
        counts = {name: self.filled(name).sum() for name in names}
        return [name for name in names if counts[name] > 0 and counts[name] >= max(counts.values()) / 2]

    def with_continuations(self, first: str, others: Sequence[str]) -> list[str]:
        """`first`, and those of the `others` that take over where it is empty, as a second keyboard does."""
        names = [first]
        for name in others:
            overlaps = (self.filled(name) & self.filled(*names)).any()
            if not overlaps and self.filled(name).sum() >= 4:
                names.append(name)
        return names

    def shares_values(self, name: str, other: str) -> bool:
        column = self.column(name)
        return self.levels(name) > 1 and share(column[column.notna()].isin(self.column(other).categories)) > 0.8

    def following(self, response: pd.Categorical, name: str) -> float:
        """The share of responses that go with this column's value, under the best one-to-one map."""
        return likely_keys(response, self.column(name))[1]

    def question(self, text: str, candidates: Sequence[str], otherwise: str = "if there is none") -> Question:
        """A question about a column, with a few values of each candidate. The first is the likeliest."""
        options = [f"{inline(name)}  holds {self.examples(name)}" for name in candidates[:MOST_OPTIONS]]
        return Question(text, [*options, f"null  {otherwise}"], candidates[0] if candidates else None)

    def examples(self, *names: str) -> str:
        column = cells.first_filled([self.table.columns[name] for name in names])[0]
        return listing((_shortened(value) for value in column.dropna().unique()), 5) or "nothing"


def _shortened(value: str) -> str:
    return re.sub(r"(\.\d{4})\d+$", r"\1", value)[:24]


def share(holds: np.ndarray) -> float:
    return float(np.mean(holds)) if len(holds) else 0.0
