"""Measuring a pilot: its people's differences, as far as they speak for a planned training of some length."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.practice import numbers_of, session_places
from seqknow.analysis.selection import Measured, without_rare_levels
from seqknow.design.settings import Design
from seqknow.errors import InputError, listing, suggestion
from seqknow.stats.reliability import FEWEST_PEOPLE
from seqknow.study.power.differences import Differences, Effort, differences, effort, tested_trials
from seqknow.study.power.plan import KNOWN_FACTORS, Contrast
from seqknow.symbols import label
from seqknow.trials.schema import is_generation, no_such_column


class TooLittleData(InputError):
    """The pilot is in order, but cannot answer this question. That is no reason to stop a build."""


class Observed(NamedTuple):
    """The pilot's people who have every cell of a contrast."""

    people: Differences
    work: Effort
    stretch: float  # the planned study's trials for each of these
    lost: int  # how many others the pilot has


@dataclass(frozen=True, eq=False)
class Pilot:
    flagged: pd.DataFrame
    design: Design | None  # of the planned study

    @cached_property
    def place(self) -> np.ndarray:
        """Each RT trial's block, counted from 1 through the sessions. Without blocks, epochs or sessions stand in."""
        flagged = self.flagged
        is_rt = ~is_generation(flagged)
        keys = pd.DataFrame({"session": session_places(flagged) if "session" in flagged else 0}, index=flagged.index)
        for unit in flagged.columns.intersection(["block", "epoch"]).sort_values()[:1]:
            numbers = numbers_of(flagged, unit)
            keys[unit] = pd.factorize(flagged[unit])[0] if numbers is None else numbers
        place = np.zeros(len(flagged), int)
        place[is_rt] = keys[is_rt].groupby(list(keys), dropna=False).ngroup() + 1
        return place

    @cached_property
    def block_lengths(self) -> pd.Series:
        """The RT trials of the median participant in each block. One that most people lack is not counted."""
        counts = pd.crosstab(self.place, self.flagged["subject"].cat.codes).drop(0, errors="ignore")
        lengths = counts.loc[:, counts.any()].median(axis=1)
        return lengths[lengths > 0]

    @property
    def blocks(self) -> int:
        return int(self.block_lengths.index.max())

    @property
    def planned_blocks(self) -> int:
        return self.design.blocks if self.design else self.blocks

    @cached_property
    def groups(self) -> pd.Series:
        """Each row's group, as a config would name it."""
        if "group" not in self.flagged:
            return pd.Series(None, self.flagged.index, object)
        return self.flagged["group"].astype("category").map(label, na_action="ignore")

    def has_group(self, name: str | None) -> bool:
        """A group that only the planned design has is no mistake: everybody in the pilot stands in for it."""
        known = list(self.groups.dropna().unique())
        is_planned = name is None or (self.design is not None and name in self.design.groups)
        if name not in known and not is_planned:
            raise InputError(f"the pilot has no group {name!r}. {suggestion(name, known)}")
        return name in known

    def of_people(self, rows: pd.Series) -> "Pilot":
        """The people who have any of these rows."""
        flagged = self.flagged[self.flagged["subject"].isin(self.flagged["subject"][rows])].reset_index(drop=True)
        return Pilot(flagged.assign(subject=flagged["subject"].cat.remove_unused_categories()), self.design)

    def oriented(self, contrast: Contrast) -> Contrast:
        """The contrast with its levels. Where seqknow does not know which should be higher, the pilot says."""
        if contrast.factor not in self.flagged:
            raise InputError(f"{no_such_column(contrast.factor, self.flagged.columns)} {self._hint_at_factors()}")
        people = self._measure(contrast, self.blocks).people
        is_reversed = contrast.factor not in KNOWN_FACTORS and people.values.mean() < 0
        return contrast.model_copy(update={"levels": people.levels[::-1] if is_reversed else people.levels})

    def observe(self, contrast: Contrast, blocks: int) -> Observed:
        """For a training of `blocks`: the pilot's first blocks, as far as they have the same number of trials."""
        trials_each = self.block_lengths.median()
        planned_trials_each = self.design.trials if self.design else trials_each
        wanted = blocks * planned_trials_each / trials_each  # in blocks of the pilot's length
        covered = int(np.clip(round(wanted), 1, self.blocks))
        if contrast.task == "generation":
            if covered < self.blocks:
                raise TooLittleData("the pilot's generation came after a longer training.")
            observed = self._measure(contrast, self.blocks)
            test = self.design.test if self.design else None
            return observed._replace(stretch=2 * test.trials / observed.work.trials.mean()) if test else observed
        if self.has_random_blocks(contrast):
            if blocks < self.blocks:
                raise TooLittleData("the pilot's random blocks came after a longer training.")
            return self._measure(contrast, self.blocks)._replace(stretch=planned_trials_each / trials_each)

        try:
            observed = self._measure(contrast, covered)
        except InputError as error:  # the whole pilot could be measured, so it is this part that lacks the trials
            raise TooLittleData(str(error)) from None
        tests_whole_training = not (contrast.where or contrast.last_blocks)
        return observed._replace(
            stretch=wanted / covered if tests_whole_training else planned_trials_each / trials_each
        )

    def _measure(self, contrast: Contrast, blocks: int) -> Observed:
        if contrast.task == "generation":
            rows = is_generation(self.flagged)
        else:
            rows = np.isin(self.place, contrast.tested_blocks(blocks, self._random_blocks(contrast)))
        selected = Measured(tested_trials(self.flagged, contrast, rows), [])
        people = differences(without_rare_levels(selected, contrast).trials, contrast)
        work = effort(self.flagged, contrast, rows)
        kept = people.complete & np.isfinite(people.noise).all(axis=1)
        if kept.sum() < FEWEST_PEOPLE:
            raise TooLittleData(f"Fewer than {FEWEST_PEOPLE} of the pilot's people have trials in every condition.")
        return Observed(
            Differences(
                people.levels, people.values[kept], people.noise[kept], people.mean[kept], people.trial_sd[kept]
            ),
            Effort(work.trials[kept], work.errors[kept]),
            stretch=1,
            lost=int((work.trials[~kept] > 0).sum()),
        )

    def _random_blocks(self, contrast: Contrast) -> list[int]:
        if not contrast.near_random:
            return []
        is_random = (self.flagged["sequence"] == "random").to_numpy(bool, na_value=False)
        if not is_random.any():  # the files have their own names for the levels, so no block is left out
            return list(range(1, self.blocks + 1))
        return np.unique(self.place[is_random]).tolist()

    def has_random_blocks(self, contrast: Contrast) -> bool:
        """Whether the conditions came in blocks of their own, and were not mixed within blocks."""
        is_rt = self.place > 0
        trials = self.flagged.loc[is_rt, ["subject", contrast.factor]]
        levels = trials[contrast.factor].groupby([trials["subject"], self.place[is_rt]], observed=True).nunique()
        return bool((levels < 2).mean() > 0.5)

    def _hint_at_factors(self) -> str:
        trials = self.flagged[self.place > 0].drop(columns=["correct", "excluded", "eligible"], errors="ignore")
        two_levels = trials.columns[trials.nunique() == 2]
        varies = trials.groupby("subject", observed=True)[list(two_levels)].nunique().median() == 2
        hint = "Name the column that tells the conditions apart, under `factor`."
        return f"{hint} These have two levels within people: {listing(two_levels[varies])}." if varies.any() else hint
