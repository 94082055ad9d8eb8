"""The stage that computes learning curves with within-subject intervals."""

import pandas as pd

from seqknow.errors import InputError, located
from seqknow.stats.intervals import loftus_masson
from seqknow.study.factors import column_of, level_columns
from seqknow.study.selection import aggregate_of, measured
from seqknow.study.settings import CurveSettings
from seqknow.tables import Tables, stacked_tables

TABLES = ("curves", "curve_cells")


def learning_curves(flagged: pd.DataFrame, curves: dict[str, CurveSettings]) -> Tables:
    """`curves` has the means of the participants' own values, which are in `curve_cells`."""
    results: dict[object, Tables] = {}
    for name, settings in curves.items():
        with located(f"curves.{name}"):
            results[name] = learning_curve(measured(flagged, settings), settings)
    return stacked_tables(results, "curve", TABLES)


def learning_curve(frame: pd.DataFrame, settings: CurveSettings) -> Tables:
    """One curve, from the trials that `measured` gives."""
    factors = list(map(column_of, frame.columns[:-1]))
    frame = frame.set_axis([*factors, "value"], axis=1)
    cells = frame.groupby(factors, observed=True, as_index=False).agg(aggregate_of(settings))
    if cells.empty:
        raise InputError("no trial has a level of every factor.")
    within, between = list(map(column_of, settings.within)), list(map(column_of, settings.between))
    means = pd.concat(
        loftus_masson(own, "value", "subject", within, settings.confidence)[
            [*within, "mean", "half_width", "n"]
        ].assign(**level_columns(settings.between, levels))
        for levels, own in (cells.groupby(between, observed=True) if between else [((), cells)])
    )
    return {"curves": means, "curve_cells": cells}
