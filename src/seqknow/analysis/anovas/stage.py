"""The stage that runs the config's (M)ANOVAs."""

import pandas as pd

from seqknow.analysis.anovas.settings import AnovaSettings
from seqknow.analysis.factors import column_of
from seqknow.analysis.left_out import Outcome, need_measure
from seqknow.analysis.selection import aggregate_of, check_selection, measured
from seqknow.errors import faults_of
from seqknow.stats.anova import Anova, anova
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables

TABLES = ("samples", "univariate", "multivariate", "contrasts", "cell_means")


def run_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings], require_all: bool = True) -> Tables:
    """Each of `TABLES`, with a first column `analysis` that names the ANOVA."""
    outcome = Outcome("anovas", require_all=require_all)
    results: dict[object, Tables] = {}
    for name, settings in anovas.items():
        with outcome.attempt(f"The ANOVA {name}", f"anovas.{name}"):
            need_measure(flagged, settings)
            results[name] = run_anova(flagged, settings)
    outcome.tables = stacked_tables(results, "analysis", TABLES)
    return outcome.finished()


def check_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings]) -> list[str]:
    faults = []
    for name, settings in anovas.items():
        faults += faults_of(f"anovas.{name}", check_selection, flagged, settings)
    return faults


def run_anova(flagged: pd.DataFrame, settings: AnovaSettings) -> Tables:
    frame = measured(flagged, settings)
    result = anova(frame, settings.measure, "subject", settings.within, settings.between, aggregate_of(settings))
    contrasts = []
    for contrast in settings.contrasts:
        table = result.contrasts(contrast.factor, contrast.by).rename(columns={contrast.by: "level"})
        labels = {name: table[name].map(label) for name in ("level", "first", "second") if name in table}
        contrasts.append(table.assign(factor=contrast.factor, by=contrast.by, **labels))
    sample = {"n": result.n, "trials": len(frame), "dropped": ", ".join(map(label, result.dropped))}
    return {
        "samples": pd.DataFrame([sample]),
        "univariate": result.univariate,
        "multivariate": result.multivariate,
        "contrasts": pd.concat(contrasts) if contrasts else pd.DataFrame(),
        "cell_means": _cell_means(result, [*settings.between, *settings.within]),
    }


def _cell_means(result: Anova, factors: list[str]) -> pd.DataFrame:
    levels = [result.cells[name].rename(column_of(name)) for name in factors]
    means = result.cells[result.dv].groupby(levels, observed=True).agg(mean="mean", sd="std", n="size").reset_index()
    return means.assign(**{name: means[name].map(label).astype(str) for name in map(column_of, factors)})
