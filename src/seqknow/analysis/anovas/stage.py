"""The stage that runs the config's (M)ANOVAs."""

import numpy as np
import pandas as pd

from seqknow.analysis.anovas.settings import AnovaSettings, Contrast
from seqknow.analysis.factors import column_of
from seqknow.analysis.left_out import Outcome, need_measure
from seqknow.analysis.selection import (
    aggregate_of,
    explained_by,
    measured_with_notes,
    selection_faults,
    without_rare_levels,
)
from seqknow.stats.anova import Anova, anova
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables
from seqknow.trials.levels import cell_codes

TABLES = ("samples", "univariate", "multivariate", "contrasts", "cell_means")


def run_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings], require_all: bool = True) -> Tables:
    """Each of `TABLES`, and `anova_notes` on any trials left out or corrected. `analysis` names the ANOVA in each."""
    outcome = Outcome("anovas", require_all=require_all)
    results: dict[object, Tables] = {}
    all_notes = []
    for name, settings in anovas.items():
        with outcome.attempt(f"The ANOVA {name}", f"anovas.{name}"):
            need_measure(flagged, settings)
            trials, notes = without_rare_levels(measured_with_notes(flagged, settings), settings)
            with explained_by(notes):
                results[name] = run_anova(trials, settings)
            all_notes += [(name, note) for note in notes]
    outcome.tables = stacked_tables(results, "analysis", TABLES)
    outcome.tables["anova_notes"] = pd.DataFrame(all_notes, columns=["analysis", "note"])
    return outcome.finished()


def check_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings]) -> list[str]:
    return selection_faults(flagged, "anovas", anovas)


def run_anova(trials: pd.DataFrame, settings: AnovaSettings) -> Tables:
    """One ANOVA, on the trials that `measured` gives."""
    result = anova(trials, settings.measure, "subject", settings.within, settings.between, aggregate_of(settings))
    contrasts = [
        contrast_rows(result.contrasts(contrast.factor, contrast.by), contrast) for contrast in settings.contrasts
    ]
    sample = {"n": result.n, "trials": len(trials), "dropped": ", ".join(map(label, result.dropped))}
    return {
        "samples": pd.DataFrame([sample]),
        "univariate": result.univariate,
        "multivariate": result.multivariate,
        "contrasts": pd.concat(contrasts) if contrasts else pd.DataFrame(),
        "cell_means": _cell_means(result, [*settings.between, *settings.within]),
    }


def contrast_rows(table: pd.DataFrame, contrast: Contrast) -> pd.DataFrame:
    """Levels are text, so that the contrasts of different factors can share a table."""
    table = table.rename(columns={contrast.by: "level"})
    labels = {name: table[name].map(label) for name in ("level", "first", "second") if name in table}
    return table.assign(factor=contrast.factor, by=contrast.by, **labels)


def _cell_means(result: Anova, factors: list[str]) -> pd.DataFrame:
    """The mean, SD and number of the participants' values in each cell, with its levels as text."""
    codes, _ = cell_codes(result.cells, factors)
    _, first_rows, cells, n = np.unique(codes, return_index=True, return_inverse=True, return_counts=True)
    levels = {}
    for name in factors:
        levels[column_of(name)] = np.array([label(level) for level in result.cells[name].to_numpy()[first_rows]])
    values = result.cells[result.dv].to_numpy()
    means = np.bincount(cells, values) / n
    variances = np.bincount(cells, (values - means[cells]) ** 2) / np.where(n > 1, n - 1, np.nan)
    return pd.DataFrame(levels | {"mean": means, "sd": np.sqrt(variances), "n": n})
