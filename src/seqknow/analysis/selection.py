"""The trials and the measure that an analysis in the config asks for."""

import math
from typing import Literal

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.settings import Selection
from seqknow.errors import InputError, suggestion
from seqknow.stats.cells import MAX_CELLS
from seqknow.trials.expressions import select
from seqknow.trials.schema import is_generation, require_columns

COLUMNS = {"mean_rt": "rt", "median_rt": "rt", "error_rate": "correct", "accuracy": "correct"}


def matching(trials: pd.DataFrame, where: str | None) -> np.ndarray:
    return select(where, trials) if where else np.ones(len(trials), bool)


def measured(flagged: pd.DataFrame, selection: Selection) -> pd.DataFrame:
    """The selected trials: `subject`, the factors, and the measure under its own name."""
    column = COLUMNS.get(selection.measure, selection.measure)
    factors = list(dict.fromkeys(["subject", *selection.between, *selection.within]))
    require_columns(flagged, [*factors, column])
    _require_numbers(flagged, column)
    rows = np.flatnonzero(_kept(flagged, selection, column) & matching(flagged, selection.where))
    if not len(rows):
        where = f" where {selection.where}" if selection.where else ""
        raise InputError(f"no {selection.task} trial is left{where}.")
    values = flagged[column].array.take(rows).to_numpy(float, na_value=np.nan)
    if selection.measure == "accuracy":
        values = 100 * values
    elif selection.measure == "error_rate":
        values = 100 * (1 - values)
    columns = {name: flagged[name].array.take(rows) for name in factors}
    return pd.DataFrame(columns | {selection.measure: values}, flagged.index[rows], copy=False)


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


def check_selection(flagged: pd.DataFrame, selection: Selection) -> None:
    """Refuse a selection that names what the trials lack, or that has too many cells."""
    factors = [*selection.between, *selection.within]
    require_columns(flagged, factors)
    if selection.measure not in COLUMNS:
        require_columns(pd.DataFrame(columns=[*COLUMNS, *flagged.columns]), [selection.measure])
        _require_numbers(flagged, selection.measure)
    if selection.before and "rt" in flagged:
        removed_since(flagged, selection.before)
    of_task = is_generation(flagged) if selection.task == "generation" else ~is_generation(flagged)
    levels = flagged.loc[of_task & matching(flagged, selection.where), factors].nunique()
    cells = math.prod(levels.tolist())
    if cells > MAX_CELLS:
        shape = " x ".join(f"{count} ({name})" for name, count in levels.items())
        raise InputError(f"the design has {cells:,} cells, {shape}, and the limit is {MAX_CELLS:,}.")
