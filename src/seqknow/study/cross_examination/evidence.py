"""What each check is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from seqknow.analysis.left_out import has
from seqknow.analysis.sample.blocks import Blocks
from seqknow.analysis.sample.departures import Departures, departures_from
from seqknow.analysis.settings import Selection
from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.symbols import label
from seqknow.trials.schema import is_generation


@dataclass(frozen=True)
class Evidence:
    """A study's trials, and what its config says about them."""

    trials: pd.DataFrame
    material: Material | None
    design: Design | None
    has_keys: bool  # whether `data.keys` turned the responses into symbols
    between: list[str]  # the columns by which the config tells groups of people apart
    own_rules: Sequence[Selection] = ()  # the analyses that list their own exclusion rules

    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(self.trials)

    @cached_property
    def generation(self) -> np.ndarray:
        return is_generation(self.trials)

    @cached_property
    def departures(self) -> Departures | None:
        if not self.material or "stimulus" not in self.trials:
            return None
        return departures_from(self.material, self.design, self.trials)

    @cached_property
    def rt(self) -> np.ndarray:
        return self._numbers("rt")

    @cached_property
    def timed(self) -> np.ndarray:
        """The RT trials that have an RT."""
        return ~self.generation & (self.rt > 0) & np.isfinite(self.rt)

    @cached_property
    def correct(self) -> np.ndarray:
        return self._numbers("correct") == 1

    @cached_property
    def wrong(self) -> np.ndarray:
        """A trial without a score is neither correct nor wrong."""
        return self._numbers("correct") == 0

    @cached_property
    def symbols(self) -> tuple[np.ndarray, np.ndarray]:
        """The stimuli and the responses as codes, which are equal where the labels are, and -1 where there is none."""
        columns = self.trials.reindex(columns=["stimulus", "response"]).astype("category")
        code_of: dict[str, int] = {}
        coded = []
        for _, column in columns.items():
            codes = [code_of.setdefault(label(name), len(code_of)) for name in column.cat.categories]
            coded.append(np.array([*codes, -1])[column.cat.codes])
        return coded[0], coded[1]

    def has(self, what: str) -> bool:
        return has(self.trials, what)

    def share(self, hit: np.ndarray, among: np.ndarray, blocks: np.ndarray) -> float:
        """The share of hits on the trials `among`, within some of the blocks."""
        return float(hit[among & blocks[self.blocks.of_trial]].mean())

    def trial_named(self, row: int | np.intp) -> str:
        """Such as 'subject 3, block 2, trial 17'."""
        names = [name for name in ("subject", "session", "block", "trial") if name in self.trials]
        values = {name: self.trials[name].iloc[row] for name in names}
        return ", ".join(f"{name} {label(value)}" for name, value in values.items() if pd.notna(value))

    def _numbers(self, column: str) -> np.ndarray:
        if column not in self.trials:
            return np.full(len(self.trials), np.nan)
        return self.trials[column].to_numpy(float, na_value=np.nan)


@dataclass(frozen=True)
class Doubt:
    """A reason to stop."""

    blocks: np.ndarray  # for each block, whether it is in doubt
    finding: str
    cause: str  # the likely one, and what to do about it


@dataclass(frozen=True)
class Remark:
    """Something that is ordinary, and that the reader of the report should know all the same."""

    text: str
