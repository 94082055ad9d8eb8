"""The stage that runs the config's (M)ANOVAs."""

import numpy as np
import pandas as pd

from seqknow.analysis.anovas.settings import AnovaSettings, Contrast
from seqknow.analysis.factors import column_of
from seqknow.analysis.left_out import Outcome, need_measure
from seqknow.analysis.selection import aggregate_of, check_selection, measured
from seqknow.errors import faults_of
from seqknow.stats.anova import Anova, anova
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables
from seqknow.trials.levels import cell_codes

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
    contrasts = [_contrast(result, contrast) for contrast in settings.contrasts]
    sample = {"n": result.n, "trials": len(frame), "dropped": ", ".join(map(label, result.dropped))}
    return {
        "samples": pd.DataFrame([sample]),
        "univariate": result.univariate,
        "multivariate": result.multivariate,
        "contrasts": pd.concat(contrasts) if contrasts else pd.DataFrame(),
        "cell_means": _cell_means(result, [*settings.between, *settings.within]),
    }


def _contrast(result: Anova, contrast: Contrast) -> pd.DataFrame:
    """Levels are text, so that the contrasts of different factors can share a table."""
    table = result.contrasts(contrast.factor, contrast.by).rename(columns={contrast.by: "level"})
    labels = {name: table[name].map(label) for name in ("level", "first", "second") if name in table}
    return table.assign(factor=contrast.factor, by=contrast.by, **labels)


def _cell_means(result: Anova, factors: list[str]) -> pd.DataFrame:
    """The mean, SD and number of the participants' values in each cell, with its levels as text."""
    cells, _ = cell_codes(result.cells, factors)
    _, first_rows, counts = np.unique(cells, return_index=True, return_counts=True)
    levels = {}
    for name in factors:
        levels[column_of(name)] = [label(level) for level in result.cells[name].array.take(first_rows)]
    values = result.cells[result.dv].groupby(cells)
    return pd.DataFrame(levels | {"mean": values.mean().to_numpy(), "sd": values.std().to_numpy(), "n": counts})
