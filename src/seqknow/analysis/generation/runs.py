"""The sequences that participants generated."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd

from seqknow.analysis.factors import has_all, take
from seqknow.analysis.trial_labels import seen_codes
from seqknow.grammar import Grammar
from seqknow.hmm.runs import Runs, coded_runs
from seqknow.symbols import MISSING
from seqknow.trials.levels import cell_codes
from seqknow.trials.schema import changes, follows_a_gap, is_generation, run_starts


@dataclass(frozen=True)
class Generated:
    """Runs of generated symbols, end to end. A trial that was left out or has no valid response ends a run."""

    rows: np.ndarray  # in the trial table
    codes: np.ndarray
    starts: np.ndarray  # whether each symbol begins a run
    cues: np.ndarray  # for each run, the stimulus shown just before it, or MISSING

    def runs(self, symbols: tuple) -> list[list]:
        names = np.array(symbols, object)[self.codes].tolist()
        bounds = [*np.flatnonzero(self.starts).tolist(), len(names)]
        return [names[start:end] for start, end in pairwise(bounds)]

    def to_fit(self, symbols: tuple, with_cues: bool) -> Runs:
        """The runs as a fit takes them."""
        return coded_runs(symbols, self.codes, np.flatnonzero(self.starts), self.cues if with_cues else MISSING)

    def uncued(self) -> Self:
        return replace(self, cues=np.full_like(self.cues, MISSING))

    def preceding(self, depth: int) -> np.ndarray:
        """The symbols before each one, as symbols x `depth`, the nearest first: its run, its cue, and then MISSING."""
        earlier = np.empty((len(self.codes), depth), np.int64)
        column = self.codes
        for lag in range(depth):
            column = np.roll(column, 1)
            column[self.starts] = self.cues if lag == 0 else MISSING
            earlier[:, lag] = column
        return earlier


def generated_sets(trials: pd.DataFrame, kept: np.ndarray, by: list[str], symbols: int) -> dict[tuple, Generated]:
    """The `kept` generation trials of each combination of the `by` columns, in their sorted order."""
    codes = seen_codes(trials, symbols)
    starts = run_starts(trials)
    cues = np.where(follows_a_stimulus(trials), np.roll(codes, 1), MISSING)
    sets = {}
    for levels, rows in grouped_rows(trials, kept & (codes != MISSING), by).items():
        begins_run = starts[rows] | follows_a_gap(rows)
        sets[levels] = Generated(rows, codes[rows], begins_run, cues[rows][begins_run])
    return sets


def follows_a_stimulus(trials: pd.DataFrame) -> np.ndarray:
    """Whether each trial comes straight after an RT trial of the same block."""
    return np.roll(~is_generation(trials), 1) & ~changes(trials, ["subject", "session", "block"])


def grouped_rows(trials: pd.DataFrame, chosen: np.ndarray, by: list[str]) -> dict[tuple, np.ndarray]:
    """The `chosen` rows of each combination of the `by` columns, in sorted order. A row without a level is in none."""
    rows = np.flatnonzero(chosen)
    if not by:
        return {(): rows}
    rows = rows[has_all(trials, by)[rows]]
    cells, _ = cell_codes(take(trials, rows, by), by)
    order = np.argsort(cells, kind="stable")
    rows = rows[order]
    firsts = np.flatnonzero(np.diff(cells[order], prepend=-1))
    columns = [trials[name].take(rows[firsts]).tolist() for name in by]
    levels = zip(*columns, strict=True)
    return dict(zip(levels, np.split(rows, firsts[1:]), strict=False))  # without any row there is no level


def guessed(like: Generated, random: Grammar, seed: int) -> Generated:
    """Runs of the same lengths from pure guessing: walks through the grammar of `random` order."""
    rng = np.random.default_rng(seed)
    # One long walk is cut up, with a symbol between runs as the cue.
    places = np.arange(len(like.codes)) + np.cumsum(like.starts)
    draws = rng.random(places[-1] + 1)
    first_node = int(rng.integers(len(random.nodes)))
    walk = random.walk(draws, first_node)
    cues = np.where(like.cues == MISSING, MISSING, walk[places[like.starts] - 1])
    return Generated(like.rows, walk[places], like.starts, cues)
