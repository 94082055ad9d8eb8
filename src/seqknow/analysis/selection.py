"""The trials and the measure that an analysis in the config asks for."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.confounds import confound_column, corrected_for_blocks, corrected_for_keys, without_confounds
from seqknow.analysis.exclusions import usable
from seqknow.analysis.factors import take
from seqknow.analysis.generation_rates import with_rate
from seqknow.analysis.own_exclusions import under_own_rules
from seqknow.analysis.practice import UNITS, pools_sessions, rare_cells, running_column
from seqknow.analysis.settings import GENERATION_RATES, Selection
from seqknow.errors import InputError, faults_of, listing, suggestion
from seqknow.stats.cells import MAX_CELLS
from seqknow.symbols import label
from seqknow.trials.expressions import select
from seqknow.trials.schema import is_generation, require_columns

COLUMNS = {"mean_rt": "rt", "median_rt": "rt", "error_rate": "correct", "accuracy": "correct"}
COLUMNS |= {rate: rate for rate in GENERATION_RATES}  # `with_rate` adds these columns


def matching(trials: pd.DataFrame, where: str | None) -> np.ndarray:
    return select(where, trials) if where else np.ones(len(trials), bool)


class Measured(NamedTuple):
    trials: pd.DataFrame
    notes: list[str]  # sentences on whatever was done that the selection did not ask for. Backticks mark settings


def measured(flagged: pd.DataFrame, selection: Selection) -> pd.DataFrame:
    """The selected trials: `subject`, the factors, and the measure under its own name."""
    return measured_with_notes(flagged, selection).trials


def measured_with_notes(flagged: pd.DataFrame, selection: Selection) -> Measured:
    """A factor that has a column of confounds is freed of them, and blocks are followed through the sessions."""
    if selection.measure in GENERATION_RATES:
        flagged = with_rate(flagged, selection.measure)
    column = COLUMNS.get(selection.measure, selection.measure)
    factors = list(dict.fromkeys(["subject", *selection.between, *selection.within]))
    require_columns(flagged, [*factors, column])
    _require_numbers(flagged, column)
    flagged, notes = under_own_rules(flagged, selection)
    rows = np.flatnonzero(_kept(flagged, selection, column) & matching(flagged, selection.where))

    controlled = [name for name in factors if confound_column(name) in flagged and selection.task == "rt"]
    for factor in controlled:
        rows, left_out = without_confounds(flagged, rows, factor)
        notes += left_out
    if not len(rows):
        where = [f"The selection is `{selection.where}`."] if selection.where else []
        kind = "RT" if selection.task == "rt" else selection.task
        raise InputError(" ".join([f"no {kind} trial is left.", *where, *notes]))

    values = flagged[column].array.take(rows).to_numpy(float, na_value=np.nan)
    if selection.measure == "accuracy":
        values = 100 * values
    elif selection.measure == "error_rate":
        values = 100 * (1 - values)
    if controlled and "stimulus" not in factors:
        values, corrections = corrected_for_keys(
            take(flagged, rows, ["subject", "stimulus", *controlled]), values, controlled
        )
        notes += corrections
    if controlled and "block" in flagged and "block" not in factors:
        others = [name for name in factors if name not in ("subject", *controlled)]
        places = [name for name in ("session", "block") if name in flagged]
        used = take(flagged, rows, list(dict.fromkeys(["subject", *places, *controlled, *others])))
        values, corrections = corrected_for_blocks(used, values, controlled, others)
        notes += corrections

    trials = take(flagged, rows, factors, {selection.measure: values})
    for unit in UNITS:
        if unit in selection.within and running_column(unit) in flagged:
            others = [name for name in selection.within if name != unit]
            if pools_sessions(take(flagged, rows, ["subject", "session", *others]), others):
                trials[unit] = flagged[running_column(unit)].array.take(rows)
                notes.append(f"Each session numbers its {unit}s afresh, so here they are counted through the sessions.")
    return Measured(trials, notes)


def without_rare_levels(selected: Measured, selection: Selection) -> Measured:
    """The trials without any level of a within factor that at most half of the people have."""
    trials, notes = selected
    for factor in selection.within:
        rare, left_out = rare_cells(trials, selection.measure, [factor])
        if left_out:
            trials = trials[~rare]
            notes = notes + left_out
    return Measured(trials, notes)


def people_lost(selected: pd.DataFrame, used: pd.DataFrame) -> list[str]:
    """A note on those who have `selected` trials, of which none could be `used`, as when their group is not known."""
    lost = selected["subject"][~selected["subject"].isin(used["subject"].unique())].unique()
    if not len(lost):
        return []
    return [f"We left out participant {listing(map(label, lost), 30)}, who had no trial with all that this needs."]


@contextmanager
def explained_by(notes: list[str]) -> Iterator[None]:
    """Add the notes to the message of an InputError, since what they tell of may be its cause."""
    try:
        yield
    except InputError as error:
        raise InputError(" ".join([str(error), *notes])) from None


def _require_numbers(flagged: pd.DataFrame, column: str) -> None:
    if not pd.api.types.is_numeric_dtype(flagged[column]):
        raise InputError(f"the measure {column!r} must hold numbers.")


def _kept(flagged: pd.DataFrame, selection: Selection, column: str) -> np.ndarray:
    if selection.task == "generation":
        kept = usable(flagged, "generation")
        return kept & (flagged["rt"] > 0).to_numpy() if column == "rt" else kept
    if column == "correct":
        return usable(flagged, "accuracy")
    if "rt" not in flagged:
        return flagged["excluded"].isna().to_numpy() & ~is_generation(flagged)
    kept = usable(flagged, "rt")
    return kept | removed_since(flagged, selection.before) if selection.before else kept


def removed_since(flagged: pd.DataFrame, step: str) -> np.ndarray:
    """The RT trials that the exclusion rule `step` or a later one removed. Impossible RTs stay out."""
    steps = list(flagged["excluded"].cat.categories)
    if step not in steps:
        raise InputError(f"before: no exclusion rule is called {step!r}. {suggestion(step, steps)}")
    place = steps.index(step)
    rt = flagged["rt"].to_numpy(float, na_value=np.nan)
    possible = np.isfinite(rt)
    if "impossible" not in steps[:place]:  # or else that rule has had its say on RTs of 0 ms or less
        possible &= rt > 0
    return (flagged["excluded"].cat.codes.to_numpy() >= place) & possible & ~is_generation(flagged)


def aggregate_of(selection: Selection) -> Literal["mean", "median"]:
    return "median" if selection.measure == "median_rt" else "mean"


def selection_faults(flagged: pd.DataFrame, section: str, selections: Mapping[str, Selection]) -> list[str]:
    """A line for each mistaken selection in a section of the config."""
    faults = []
    for name, selection in selections.items():
        faults += faults_of(f"{section}.{name}", _check_selection, flagged, selection)
    return faults


def _check_selection(flagged: pd.DataFrame, selection: Selection) -> None:
    """Refuse a selection that names what the trials lack, or that has too many cells."""
    factors = [*selection.between, *selection.within]
    require_columns(flagged, factors)
    if selection.measure not in COLUMNS:
        require_columns(pd.DataFrame(columns=[*COLUMNS, *flagged.columns]), [selection.measure])
        _require_numbers(flagged, selection.measure)
    flagged, _ = under_own_rules(flagged, selection)
    if selection.before and "rt" in flagged:
        removed_since(flagged, selection.before)
    of_task = is_generation(flagged) if selection.task == "generation" else ~is_generation(flagged)
    levels = flagged.loc[of_task & matching(flagged, selection.where), factors].nunique()
    cells = math.prod(levels.tolist())
    if cells > MAX_CELLS:
        shape = " x ".join(f"{count} ({name})" for name, count in levels.items())
        raise InputError(f"the design has {cells:,} cells, {shape}, and the limit is {MAX_CELLS:,}.")
