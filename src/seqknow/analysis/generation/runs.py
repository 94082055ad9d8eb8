"""The sequences that participants generated."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd

from seqknow.analysis.trial_labels import seen_codes
from seqknow.grammar import Grammar
from seqknow.symbols import MISSING
from seqknow.trials.levels import cell_codes
from seqknow.trials.schema import changes, is_generation, run_starts


@dataclass(frozen=True)
class Generated:
    """Runs of generated symbols, end to end. A trial that was left out or has no valid response ends a run."""

    rows: np.ndarray  # in the trial table
    codes: np.ndarray
    starts: np.ndarray  # whether each symbol begins a run
    cues: np.ndarray  # for each run, the stimulus shown just before it, or MISSING

    def runs(self, symbols: tuple) -> list[list]:
        names = np.array(symbols, object)[self.codes].tolist()
        return [names[start:end] for start, end in pairwise([*np.flatnonzero(self.starts).tolist(), len(names)])]

    def cue_symbols(self, symbols: tuple) -> list:
        return np.array([*symbols, None], object)[self.cues].tolist()

    def uncued(self) -> Self:
        return replace(self, cues=np.full_like(self.cues, MISSING))


def generated_sets(trials: pd.DataFrame, kept: np.ndarray, by: list[str], symbols: int) -> dict[tuple, Generated]:
    """The `kept` generation trials of each combination of the `by` columns, in their sorted order."""
    codes, starts = seen_codes(trials, symbols), run_starts(trials)
    cued = np.roll(~is_generation(trials), 1) & ~changes(trials, ["subject", "session", "block"])
    cues = np.where(cued, np.roll(codes, 1), MISSING)
    sets = {}
    for levels, rows in grouped_rows(trials, kept & (codes != MISSING), by).items():
        first = starts[rows] | (np.diff(rows, prepend=-2) > 1)
        sets[levels] = Generated(rows, codes[rows], first, cues[rows][first])
    return sets


def grouped_rows(trials: pd.DataFrame, chosen: np.ndarray, by: list[str]) -> dict[tuple, np.ndarray]:
    """The `chosen` rows of each combination of the `by` columns, in sorted order. A row without a level is in none."""
    rows = np.flatnonzero(chosen)
    if not by:
        return {(): rows}
    factors = trials[list(dict.fromkeys(by))].take(rows)
    known = factors.notna().all(axis=1).to_numpy()
    rows, cells = rows[known], cell_codes(factors[known], by)[0]
    order = np.argsort(cells, kind="stable")
    rows, firsts = rows[order], np.flatnonzero(np.diff(cells[order], prepend=-1))
    levels = zip(*(trials[name].take(rows[firsts]).tolist() for name in by), strict=True)
    return dict(zip(levels, np.split(rows, firsts[1:]), strict=False))


def guessed(like: Generated, random: Grammar, seed: int) -> Generated:
    """Runs of the same lengths from pure guessing: walks through the grammar of `random` order."""
    rng = np.random.default_rng(seed)
    # One long walk is cut up, with a symbol between runs as the cue.
    places = np.arange(len(like.codes)) + np.cumsum(like.starts)
    walk = random.walk(rng.random(places[-1] + 1), int(rng.integers(len(random.nodes))))
    cues = np.where(like.cues == MISSING, MISSING, walk[places[like.starts] - 1])
    return Generated(like.rows, walk[places], like.starts, cues)
