"""The stage that computes learning curves with within-subject intervals."""

from collections import Counter

import pandas as pd

from seqknow.analysis.curves.defaults import starter_factors, starter_measures
from seqknow.analysis.curves.settings import CurveSettings
from seqknow.analysis.factors import column_of, level_columns
from seqknow.analysis.left_out import Outcome, need_measure
from seqknow.analysis.selection import aggregate_of, check_selection, measured
from seqknow.errors import InputError, faults_of
from seqknow.stats.intervals import loftus_masson
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables


def learning_curves(flagged: pd.DataFrame, curves: dict[str, CurveSettings], require_all: bool = True) -> Tables:
    """The config's curves or, without any, RTs and errors over practice.

    `curves` has the means of the participants' own values, which are in `curve_cells`. `curve_samples` has each
    curve's people and settings.
    """
    outcome = Outcome("curves", require_all=require_all)
    if not curves:
        with outcome.attempt("Learning curves"):
            curves = _default_curves(flagged)
    results: dict[object, Tables] = {}
    for name, settings in curves.items():
        with outcome.attempt(f"The curve {name}", f"curves.{name}"):
            need_measure(flagged, settings)
            results[name] = learning_curve(flagged, settings)
    outcome.tables = stacked_tables(results, "curve", ["curves", "curve_cells", "curve_samples"])
    return outcome.finished()


def check_curves(flagged: pd.DataFrame, curves: dict[str, CurveSettings]) -> list[str]:
    faults = []
    for name, settings in curves.items():
        faults += faults_of(f"curves.{name}", check_selection, flagged, settings)
    return faults


def learning_curve(flagged: pd.DataFrame, settings: CurveSettings) -> Tables:
    """One curve. It has the people with a value in each cell that occurs in their group."""
    frame = measured(flagged, settings)
    factors = [column_of(name) for name in frame.columns[:-1]]
    frame = frame.set_axis([*factors, "value"], axis=1)
    cells = frame.groupby(factors, observed=True, as_index=False).agg(aggregate_of(settings))
    if cells.empty:
        raise InputError("no trial has a level of every factor.")

    within = [column_of(name) for name in settings.within]
    between = [column_of(name) for name in settings.between]
    groups = list(cells.groupby(between, observed=True)) if between else [((), cells)]
    curves = []
    complete: set[object] = set()
    for levels, group_cells in groups:
        means = loftus_masson(group_cells, "value", "subject", within, settings.confidence)
        curves.append(means[[*within, "mean", "half_width", "n"]].assign(**level_columns(settings.between, levels)))
        cells_of_each = Counter(group_cells["subject"].to_numpy()[group_cells["value"].notna().to_numpy()])
        complete.update(subject for subject, count in cells_of_each.items() if count == len(means))

    dropped = [label(subject) for subject in frame["subject"].unique() if subject not in complete]
    sample = {"n": len(complete), "dropped": ", ".join(dropped), "settings": settings.model_dump_json()}
    return {"curves": pd.concat(curves), "curve_cells": cells, "curve_samples": pd.DataFrame([sample])}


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
