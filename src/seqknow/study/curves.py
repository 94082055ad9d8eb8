"""The stage that computes learning curves with within-subject intervals."""

import pandas as pd

from seqknow.errors import located
from seqknow.stats.intervals import loftus_masson
from seqknow.study.selection import aggregate_of, measured
from seqknow.study.settings import CurveSettings
from seqknow.tables import Tables, stacked


def learning_curves(flagged: pd.DataFrame, curves: dict[str, CurveSettings]) -> Tables:
    """`curves` has the means of the participants' own values, which are in `curve_cells`."""
    means, cells = {}, {}
    for name, settings in curves.items():
        with located(f"curves.{name}"):
            frame = measured(flagged, settings).rename(columns={settings.measure: "value"})
            factors = list(frame.columns[:-1])
            cells[name] = frame.groupby(factors, observed=True, as_index=False).agg(aggregate_of(settings))
            means[name] = _intervals(cells[name], settings)
    return {"curves": stacked(means, "curve"), "curve_cells": stacked(cells, "curve")}


def _intervals(cells: pd.DataFrame, settings: CurveSettings) -> pd.DataFrame:
    groups = cells.groupby(settings.between, observed=True) if settings.between else [((), cells)]
    return pd.concat(
        loftus_masson(own, "value", "subject", settings.within, settings.confidence)[
            [*settings.within, "mean", "half_width", "n"]
        ].assign(**dict(zip(settings.between, levels, strict=True)))
        for levels, own in groups
    )
