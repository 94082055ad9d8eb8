"""How often the stimuli depart from the material, beside how often the material itself would."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from seqknow.analysis.sample.blocks import Blocks, Shares, pooled, share_of
from seqknow.analysis.trial_labels import seen_codes
from seqknow.analysis.trial_materials import trial_materials
from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.symbols import MISSING
from seqknow.trials.schema import changes, is_generation, positions, run_starts

WARM_UP = 30  # a run may open with this many trials in random order, but they may be no more than a third of it
IMPOSSIBLE = 0.05  # a smaller share comes about where a sequence starts afresh within a block
NOISY = 0.04  # a material that gives this share of departures or more leaves something to chance
SHORTEST_STRETCH = 11  # trials, on average: one round of the usual sequence of 12 is a stretch
WALK = 20_000  # trials of the material, from which its own share of departures is taken


@dataclass(frozen=True)
class Departures:
    """Each array has a value for each trial."""

    probability: np.ndarray  # of the symbol, given the run so far
    judged: np.ndarray  # a stimulus was shown, and the run's warm-up is over
    unknown: np.ndarray  # the stimulus is none of the material's symbols
    impossible: np.ndarray  # the material never gives it in this place
    unlikely: np.ndarray  # the material gives it, but another symbol was clearly likelier
    expected: np.ndarray  # the share of unlikely stimuli in the material itself

    @property
    def departs(self) -> np.ndarray:
        return self.unknown | self.impossible | self.unlikely


def departures_from(material: Material, design: Design | None, flagged: pd.DataFrame) -> Departures:
    codes = seen_codes(flagged, len(grammar_of(material).symbols))
    starts = run_starts(flagged)
    if has_stretches(flagged):
        starts |= changes(flagged, ["sequence"])
    shown = ~is_generation(flagged) & flagged["stimulus"].notna().to_numpy()
    settled = _after_warm_up(starts)

    probability = np.full(len(flagged), np.nan)
    likeliest = np.full(len(flagged), np.nan)
    expected = np.zeros(len(flagged))
    for part in trial_materials(flagged, material, design).shown:
        grammar = grammar_of(part.material)
        rows = part.rows
        part_starts = part.starts(starts)
        probability[rows], likeliest[rows] = grammar.predict(codes[rows], part_starts)
        expected[rows] = _share_unlikely(grammar, part_starts[shown[rows]])
    return Departures(
        probability=probability,
        judged=shown & settled & ~np.isnan(likeliest),
        unknown=shown & (codes == MISSING),
        impossible=shown & (probability == 0),
        unlikely=shown & (probability > 0) & _is_unlikely(probability, likeliest),
        expected=expected,
    )


def has_stretches(flagged: pd.DataFrame) -> bool:
    """Whether a column `sequence` tells stretches of trials apart, such as random blocks, and not single trials."""
    if "sequence" not in flagged:
        return False
    changes_within_runs = changes(flagged, ["sequence"]) & ~run_starts(flagged)
    return bool(changes_within_runs.mean() < 1 / SHORTEST_STRETCH)


def most_departures(expected: Shares) -> Shares:
    """The share of departures that is too far above the `expected` one: half as much again, by 5 to 15 points."""
    return expected + np.clip(expected / 2, IMPOSSIBLE, 0.15)


def looks_wrong(found: Departures, blocks: Blocks, among: np.ndarray) -> np.ndarray:
    """The blocks with too many departures on the trials `among`, whether or not chance could explain them."""
    limit = most_departures(_expected(found, blocks))
    trials = blocks.total(among)
    impossible = share_of(blocks.total((found.unknown | found.impossible) & among), trials)
    return (impossible >= IMPOSSIBLE) | (share_of(blocks.total(found.departs & among), trials) >= limit)


def too_many(found: Departures, blocks: Blocks, among: np.ndarray) -> np.ndarray:
    """The blocks whose trials `among` certainly depart from the material more often than it allows."""
    expected = _expected(found, blocks)
    impossible = blocks.mostly(found.unknown | found.impossible, among, limit=IMPOSSIBLE, ordinary=0.02)
    return impossible | blocks.mostly(found.departs, among, limit=most_departures(expected), ordinary=expected + 0.02)


def too_few(found: Departures, blocks: Blocks, among: np.ndarray) -> np.ndarray:
    """The blocks of people who had less than half of the departures that the material gives."""
    expected = _expected(found, blocks)
    is_noisy = expected >= NOISY
    regular = blocks.mostly(~found.departs, among, limit=1 - expected / 2, ordinary=1 - expected)
    departures = pooled(blocks.total(found.departs & among), blocks.person)
    due = pooled(expected * blocks.total(among), blocks.person)
    return is_noisy & regular & (departures <= due / 2)


def _expected(found: Departures, blocks: Blocks) -> np.ndarray:
    return share_of(blocks.total(found.expected * found.judged), blocks.total(found.judged))


def _is_unlikely(probability: np.ndarray, likeliest: np.ndarray) -> np.ndarray:
    """A symbol that is nearly as likely as any is no departure, and would drown out those that are."""
    return probability < 0.75 * likeliest


def _after_warm_up(starts: np.ndarray) -> np.ndarray:
    """The first two trials of a run are never judged, since little can be predicted of them."""
    run = np.cumsum(starts)
    return positions(starts) >= np.clip(np.bincount(run) // 3, 2, WARM_UP)[run]


def _share_unlikely(grammar: Grammar, starts: np.ndarray) -> float:
    """That of a long walk through the grammar, which is cut into runs as the trials are."""
    starts = np.resize(starts, WALK)
    codes = grammar.walk(np.random.default_rng(0).random(WALK))
    settled = _after_warm_up(starts)
    return (_is_unlikely(*grammar.predict(codes, starts)) & settled).sum() / max(settled.sum(), 1)
