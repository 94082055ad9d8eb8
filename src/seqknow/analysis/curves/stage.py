"""The stage that computes learning curves with their intervals."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from seqknow.analysis.curves.defaults import starter_factors, starter_measures
from seqknow.analysis.curves.settings import CurveSettings
from seqknow.analysis.factors import column_of, has_all, level_columns
from seqknow.analysis.left_out import Outcome
from seqknow.analysis.named_analyses import Kind, run_each
from seqknow.analysis.practice import rare_cells
from seqknow.analysis.selection import aggregate_of, explained_by, measured_with_notes, selection_faults
from seqknow.errors import InputError
from seqknow.stats.cells import cell_values
from seqknow.stats.intervals import loftus_masson, mean_interval
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables
from seqknow.trials.levels import level_codes

CURVES = Kind("The curve", key="curve", notes="curve_notes")


def learning_curves(flagged: pd.DataFrame, curves: dict[str, CurveSettings], require_all: bool = True) -> Tables:
    """The config's curves or, without any, RTs and errors over practice.

    `curves` has the means of the participants' own values, which are in `curve_cells`. `curve_samples` has each
    curve's people and settings, and `curve_notes` tells of any trials that were left out or corrected.
    """
    outcome = Outcome("curves", require_all=require_all)
    if not curves:
        with outcome.attempt("Learning curves"):
            curves = _default_curves(flagged)
    results = run_each(_run_curve, flagged, curves, CURVES, outcome)
    outcome.tables |= stacked_tables(results, "curve", ["curves", "curve_cells", "curve_samples"])
    return outcome.finished()


def check_curves(flagged: pd.DataFrame, curves: dict[str, CurveSettings]) -> list[str]:
    return selection_faults(flagged, "curves", curves)


def _run_curve(flagged: pd.DataFrame, settings: CurveSettings) -> tuple[Tables, list[str]]:
    trials, notes = measured_with_notes(flagged, settings)
    cells, _ = cell_values(trials, settings.measure, aggregate_of(settings))
    subjects = cells["subject"].unique()
    with explained_by(notes):
        cells = _with_every_level(cells, settings)
        rare, left_out = rare_cells(cells, settings.measure, _columns(settings.within), _columns(settings.between))
        means, people = _means(cells[~rare] if left_out else cells, settings)
    dropped = [label(subject) for subject in subjects if subject not in people]
    sample = {"n": len(people), "dropped": ", ".join(dropped), "settings": settings.model_dump_json()}
    cells.columns = [*cells.columns[:-1], "value"]
    return {"curves": means, "curve_cells": cells, "curve_samples": pd.DataFrame([sample])}, notes + left_out


def _columns(factors: Iterable[str]) -> list[str]:
    return [column_of(name) for name in factors]


def _with_every_level(cells: pd.DataFrame, settings: CurveSettings) -> pd.DataFrame:
    """The cells that have a level of every factor, with the factors named as columns of results."""
    factors = cells.columns.tolist()[:-1]
    rows = np.flatnonzero(has_all(cells, factors))
    if not len(rows):
        raise InputError("no trial has a level of every factor.")
    names = {name: column_of(name) for name in factors} | {settings.measure: settings.measure}
    return pd.DataFrame({new: cells[old].array.take(rows) for old, new in names.items()}, copy=False)


def _means(cells: pd.DataFrame, settings: CurveSettings) -> tuple[pd.DataFrame, set[object]]:
    """The points of a curve, and the people behind them: those with a value in each cell that occurs in their group."""
    within = _columns(settings.within)
    between = _columns(settings.between)
    groups = list(cells.groupby(between, observed=True)) if between else [((), cells)]
    curves = []
    people: set[object] = set()
    for levels, group_cells in groups:
        means = loftus_masson(group_cells, settings.measure, "subject", within, settings.confidence)
        codes, subjects = level_codes(group_cells["subject"])
        cells_of_each = np.bincount(codes[has_all(group_cells, [settings.measure])], minlength=len(subjects))
        complete = set(subjects[cells_of_each == len(means)].tolist())
        if settings.intervals == "between":
            means["half_width"] = _half_widths(group_cells[group_cells["subject"].isin(complete)], means, settings)
        points = {name: means[name].array for name in [*within, "mean", "half_width", "n"]}
        curves.append(pd.DataFrame(points | level_columns(settings.between, levels)))
        people |= complete
    return pd.concat(curves), people


def _half_widths(cells: pd.DataFrame, points: pd.DataFrame, settings: CurveSettings) -> list[float]:
    """Those of each point's own t interval, from the values of its participants."""
    within = _columns(settings.within)
    half_widths = []
    for levels in points[within].to_numpy(object):
        in_cell = (cells[within].to_numpy(object) == levels).all(axis=1)
        interval = mean_interval(cells[settings.measure][in_cell], settings.confidence)
        half_widths.append(interval.high - interval.mean)
    return half_widths


def _default_curves(flagged: pd.DataFrame) -> dict[str, CurveSettings]:
    measures = starter_measures(flagged)
    if not measures:
        raise InputError("The data have no RTs and no accuracy.")
    factors = starter_factors(flagged)
    if {"epoch", "block", "session"}.isdisjoint(factors["within"]):
        raise InputError(
            "The data have a single block. To divide it, add a column such as `part: ceil(trial / 50)` under "
            "`conditions.columns`, and list a curve within it."
        )
    return {name: CurveSettings.model_validate({"measure": measure} | factors) for name, measure in measures.items()}
