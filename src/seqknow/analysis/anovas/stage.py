"""The stage that runs the config's (M)ANOVAs."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.anovas.settings import AnovaSettings, Contrast
from seqknow.analysis.factors import level_columns
from seqknow.analysis.left_out import Outcome
from seqknow.analysis.named_analyses import Kind, run_each
from seqknow.analysis.selection import (
    Measured,
    aggregate_of,
    explained_by,
    measured_with_notes,
    selection_faults,
    without_rare_levels,
)
from seqknow.stats.anova import Anova, anova
from seqknow.stats.cells import CellTable, Factors, cell_values
from seqknow.symbols import label
from seqknow.tables import Tables, stacked

ANOVAS = Kind("The ANOVA", key="analysis", notes="anova_notes")


class _Result(NamedTuple):
    anova: Anova
    trials: int
    contrasts: list[pd.DataFrame]


def run_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings], require_all: bool = True) -> Tables:
    """The tables of all the ANOVAs, and `anova_notes` on any trials left out or corrected. `analysis` names each."""
    outcome = Outcome("anovas", require_all=require_all)
    results = run_each(_run_anova, flagged, anovas, ANOVAS, outcome)
    samples = []
    cell_means = []
    contrasts = {}
    for name, result in results.items():
        dropped = ", ".join(map(label, result.anova.dropped))
        samples.append({"analysis": name, "n": result.anova.n, "trials": result.trials, "dropped": dropped})
        cell_means += [{"analysis": name} | cell for cell in _cell_means(result.anova.cell_table)]
        if result.contrasts:
            contrasts[name] = pd.concat(result.contrasts)
    outcome.tables |= {
        "samples": pd.DataFrame(samples or {"analysis": []}),
        "univariate": stacked({name: result.anova.univariate for name, result in results.items()}, "analysis"),
        "multivariate": stacked({name: result.anova.multivariate for name, result in results.items()}, "analysis"),
        "contrasts": stacked(contrasts, "analysis"),
        "cell_means": pd.DataFrame(cell_means or {"analysis": []}),
    }
    return outcome.finished()


def check_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings]) -> list[str]:
    return selection_faults(flagged, "anovas", anovas)


def _run_anova(flagged: pd.DataFrame, settings: AnovaSettings) -> tuple[_Result, list[str]]:
    trials, notes = measured_with_notes(flagged, settings)
    cells, trials_in_cell = cell_values(trials, settings.measure, aggregate_of(settings))
    cells, notes = without_rare_levels(Measured(cells, notes), settings)
    with explained_by(notes):
        result = anova(cells, settings.measure, "subject", settings.within, settings.between)
        contrasts = [contrast_rows(result.contrasts(asked.factor, asked.by), asked) for asked in settings.contrasts]
    return _Result(result, int(trials_in_cell[cells.index].sum()), contrasts), notes


def contrast_rows(table: pd.DataFrame, contrast: Contrast) -> pd.DataFrame:
    """Levels are text, so that the contrasts of different factors can share a table."""
    table = table.rename(columns={contrast.by: "level"})
    labels = {name: table[name].map(label) for name in ("level", "first", "second") if name in table}
    return table.assign(factor=contrast.factor, by=contrast.by, **labels)


def _cell_means(table: CellTable) -> Iterator[dict[str, object]]:
    """The mean, SD and number of the participants' values in each cell, with its levels as text."""
    factors = [*table.between.levels, *table.within.levels]
    within_cells = _as_text(table.within)
    for group, group_levels in enumerate(_as_text(table.between)):
        values = table.values[table.groups == group]
        sds = values.std(axis=0, ddof=1) if len(values) > 1 else np.full(len(within_cells), np.nan)
        for levels, mean, sd in zip(within_cells, values.mean(axis=0), sds, strict=True):
            yield level_columns(factors, group_levels + levels) | {"mean": mean, "sd": sd, "n": len(values)}


def _as_text(factors: Factors) -> list[tuple[str, ...]]:
    """The levels of each cell."""
    labels = [map(label, levels.tolist()) for levels in factors.levels.values()]
    return list(product(*labels))
