"""Telling an effect of regularity from what people do without learning anything.

People are slow on reversals, fast on repeats, and faster with some keys than with others. Where a material puts more of
these at one level of a factor, the levels differ in people who have learned nothing.
"""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from seqknow.analysis.factors import has_all
from seqknow.analysis.moves import marked_moves
from seqknow.errors import listing
from seqknow.settings import ALPHA
from seqknow.stats.intervals import one_sample_t
from seqknow.symbols import label
from seqknow.trials.levels import cell_codes, level_codes
from seqknow.trials.schema import is_generation
from seqknow.trials.syntax import column_names

FACTORS = ("regularity", "triplet", "asrt_trial")
# The ways in which a stimulus can come again.
KINDS = {"reversal": "A-B-A", "repeat": "B-A-A", "double repeat": "A-A-A"}
ORDINARY = -1
UNEVEN = 0.001  # the p below which counts differ between levels by more than the luck of the draw
KEEP = "`conditions.confounds: keep`"


def confound_column(factor: str) -> str:
    return f"{factor}_confound"


def confound_columns(
    trials: pd.DataFrame, starts: np.ndarray, expressions: Mapping[str, str]
) -> dict[str, pd.Categorical]:
    """A column for each factor that tests learning, which names the kind of each trial that its analyses leave out.

    Those factors are FACTORS, and the columns that `expressions` derive from them. A kind is left out if its odds
    against ordinary trials differ between the levels. In an ASRT that holds for A-B-A and A-A-A, but not for B-A-A.
    """
    factors = [name for name in FACTORS if name in trials]
    for name, expression in expressions.items():
        is_derived = not set(factors).isdisjoint(column_names(expression, lagged=False))
        if is_derived and trials[name].dtype.kind != "f" and name not in factors:
            factors.append(name)
    if not factors or "stimulus" not in trials:
        return {}

    shown = ~is_generation(trials)
    kinds = np.where(shown, _kinds(level_codes(trials["stimulus"])[0], starts), ORDINARY)
    columns = {}
    for factor in factors:
        levels, _ = level_codes(trials[factor])
        has_level = shown & (levels >= 0)
        counts = _cross_count(levels[has_level], kinds[has_level] + 1, len(KINDS) + 1)
        uneven = [kind for kind in range(len(KINDS)) if _is_uneven(counts[:, [0, kind + 1]])]
        left_out = np.where(has_level & np.isin(kinds, uneven), kinds, ORDINARY)
        columns[confound_column(factor)] = pd.Categorical.from_codes(left_out, list(KINDS))
    return columns


def without_confounds(flagged: pd.DataFrame, rows: np.ndarray, factor: str) -> tuple[np.ndarray, list[str]]:
    """Those of `rows` that an analysis by `factor` uses, and a note on the others if there are any."""
    kinds = flagged[confound_column(factor)].array.take(rows)
    is_ordinary = np.asarray(pd.isna(kinds))
    if is_ordinary.all():
        return rows, []
    counts = []
    for kind, count in kinds.value_counts().items():
        if count:
            counts.append(f"{count:,} {kind if count == 1 else f'{kind}s'} ({KINDS[kind]})")
    note = (
        f"Of {len(rows):,} trials, we left out {' and '.join(counts)}. These are more common at one level of "
        f"{factor!r}, and people respond differently to them even if they learn nothing. {KEEP} puts them back."
    )
    return rows[is_ordinary], [note]


def corrected_for_keys(
    trials: pd.DataFrame, values: np.ndarray, factors: Sequence[str]
) -> tuple[np.ndarray, list[str]]:
    """The trials' `values`, less what the key alone adds, and notes on that. `trials` has `subject` and `stimulus`.

    What a key adds is measured for each person at the commonest level of the `factors`, so it holds no difference
    between the levels. The values stay as they are unless the keys alone would make the levels differ.
    """
    keys, key_names = level_codes(trials["stimulus"])
    known = (keys >= 0) & ~np.isnan(values) & has_all(trials, factors)
    levels, _ = cell_codes(trials, factors)
    counts = _cross_count(levels[known], keys[known], len(key_names))
    if not _is_uneven(counts):
        return values, []

    commonest = counts.sum(axis=1).argmax()
    is_reference = known & (levels == commonest)
    people, _ = cell_codes(trials, ["subject"])
    people_and_keys, _ = cell_codes(trials, ["subject", "stimulus"])
    key_means = _means(values, people_and_keys, is_reference)[people_and_keys]
    added = np.nan_to_num(key_means - _means(values, people, is_reference)[people])

    notes = []
    name = " and ".join(map(repr, factors))
    unmatched = np.flatnonzero(counts.any(axis=0) & (counts[commonest] == 0))
    if len(unmatched):
        notes.append(
            f"These stimuli never occur at the commonest level of {name}, so a difference between the levels may be "
            f"one between keys: {listing(map(label, key_names[unmatched]))}."
        )
    others = [level for level in np.flatnonzero(counts.any(axis=1)) if level != commonest]
    if not any(one_sample_t(_means(added, people, known & (levels == level))).p < ALPHA for level in others):
        return values, notes
    notes.append(
        f"The keys differ in this measure, and some are more common at one level of {name}. So each trial is corrected "
        f"for what its key adds for that person, as measured at the commonest level. {KEEP} leaves this undone."
    )
    return values - added, notes


def corrected_for_blocks(
    trials: pd.DataFrame, values: np.ndarray, factors: Sequence[str], others: Sequence[str]
) -> tuple[np.ndarray, list[str]]:
    """The trials' `values`, less what the block alone adds within a cell of the `others`, and a note on that.

    People get faster from block to block, so a random block among sequence blocks makes the levels of the `factors`
    differ by itself. What a block adds is measured for each person at the commonest level, as for the keys. The values
    stay as they are unless some cell pools blocks with different shares of the levels.
    """
    known = ~np.isnan(values) & has_all(trials, factors)
    levels, level_count = cell_codes(trials, factors)
    places = [name for name in ("session", "block") if name in trials]
    blocks, _ = cell_codes(trials, places)
    cells, _ = cell_codes(trials, others)
    in_use = np.unique(cells[known])

    def has_uneven_blocks(cell: int) -> bool:
        rows = known & (cells == cell)
        return _p_of_even(_cross_count(blocks[rows], levels[rows], level_count)) < UNEVEN / len(in_use)

    if not any(has_uneven_blocks(cell) for cell in in_use):
        return values, []

    is_reference = known & (levels == np.bincount(levels[known]).argmax())
    person_cells, _ = cell_codes(trials, ["subject", *others])
    person_blocks, _ = cell_codes(trials, list(dict.fromkeys(["subject", *others, *places])))
    block_means = _means(values, person_blocks, is_reference)[person_blocks]
    added = np.nan_to_num(block_means - _means(values, person_cells, is_reference)[person_cells])
    name = " and ".join(map(repr, factors))
    note = (
        f"This pools blocks that have different shares of each level of {name}, as random and "
        "sequence blocks do, so practice alone would make the levels differ. Each trial is therefore corrected for "
        f"what its block adds for that person, and the levels are compared within blocks. "
        f"{KEEP} leaves this undone."
    )
    return values - added, [note]


def has_uneven_shares(trials: pd.DataFrame, factor: str, over: str) -> bool:
    """Whether the levels of `factor` have different shares from one level of `over` to another."""
    return _p_of_even(pd.crosstab(trials[over], trials[factor]).to_numpy()) < UNEVEN


def _kinds(stimuli: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Each stimulus' place in KINDS, or ORDINARY."""
    moves = marked_moves(stimuli, starts)
    return np.select([moves["reversal"], moves["repeat"], moves["third_in_a_row"]], range(len(KINDS)), ORDINARY)


def _cross_count(levels: np.ndarray, kinds: np.ndarray, width: int) -> np.ndarray:
    """Trials as levels x kinds, where there are `width` kinds."""
    height = int(levels.max(initial=0)) + 1
    return np.bincount(levels.astype(np.intp) * width + kinds, minlength=height * width).reshape(height, width)


def _is_uneven(counts: np.ndarray) -> bool:
    """Whether some kind is absent from one level, or else differs between the levels by more than chance."""
    return bool((_occurring(counts) == 0).any() or _p_of_even(counts) < UNEVEN)


def _p_of_even(counts: np.ndarray) -> float:
    """That of Pearson's chi-square test, and 1 where there is nothing to compare."""
    counts = _occurring(counts)
    if min(counts.shape) < 2:
        return 1.0
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    chi_square = ((counts - expected) ** 2 / expected).sum()
    df = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return float(chdtrc(df, chi_square))


def _occurring(counts: np.ndarray) -> np.ndarray:
    return counts[counts.any(axis=1)][:, counts.any(axis=0)]


def _means(values: np.ndarray, cells: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The mean of the `chosen` values in each cell, and NaN where it has none."""
    size = int(cells.max()) + 1
    chosen_cells = cells[chosen]
    counts = np.bincount(chosen_cells, minlength=size)
    return np.bincount(chosen_cells, values[chosen], size) / np.where(counts > 0, counts, np.nan)
