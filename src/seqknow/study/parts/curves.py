"""The stage that computes the learning curves that the data allow."""

import pandas as pd

from seqknow.errors import InputError
from seqknow.study.curves import TABLES, learning_curve
from seqknow.study.factors import column_of
from seqknow.study.parts.left_out import Outcome, need_measure
from seqknow.study.parts.starters import starter_factors, starter_measures
from seqknow.study.selection import measured
from seqknow.study.settings import CurveSettings
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables


def possible_curves(flagged: pd.DataFrame, curves: dict[str, CurveSettings]) -> Tables:
    """Without any in the config, RTs and errors over practice. `curve_samples` has each curve's settings."""
    outcome = Outcome("curves")
    if not curves:
        with outcome.attempt("Learning curves"):
            curves = _default_curves(flagged)
    results: dict[object, Tables] = {}
    for name, settings in curves.items():
        with outcome.attempt(f"The curve {name}"):
            need_measure(flagged, settings)
            frame = measured(flagged, settings)
            own = learning_curve(frame, settings)
            results[name] = own | {"curve_samples": _sample(frame, own["curve_cells"], settings)}
    outcome.tables = stacked_tables(results, "curve", [*TABLES, "curve_samples"])
    return outcome.finished()


def _default_curves(flagged: pd.DataFrame) -> dict[str, CurveSettings]:
    if not (measures := starter_measures(flagged)):
        raise InputError("The data have no RTs and no accuracy.")
    factors = starter_factors(flagged)
    if {"epoch", "block", "session"}.isdisjoint(factors["within"]):
        raise InputError(
            "The data have a single block. To divide it, add a column such as `part: ceil(trial / 50)` under "
            "`conditions.columns`, and list a curve within it."
        )
    return {name: CurveSettings.model_validate({"measure": measure} | factors) for name, measure in measures.items()}


def _sample(frame: pd.DataFrame, cells: pd.DataFrame, settings: CurveSettings) -> pd.DataFrame:
    """A curve has the people with a value in each cell that occurs in their group."""
    within, between = list(map(column_of, settings.within)), list(map(column_of, settings.between))
    cells = cells.dropna(subset="value")
    complete = set()
    for _, own in cells.groupby(between, observed=True) if between else [((), cells)]:
        counts = own["subject"].value_counts()
        complete |= set(counts.index[counts == len(own[within].drop_duplicates())])
    dropped = [label(subject) for subject in frame["subject"].unique() if subject not in complete]
    return pd.DataFrame([{"n": len(complete), "dropped": ", ".join(dropped), "settings": settings.model_dump_json()}])
