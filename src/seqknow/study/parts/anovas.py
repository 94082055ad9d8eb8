"""The stage that runs those of the config's (M)ANOVAs that can be estimated."""

import pandas as pd

from seqknow.stats.anova import Anova
from seqknow.study.anovas import TABLES, run_anova
from seqknow.study.factors import column_of
from seqknow.study.parts.left_out import Outcome, need_measure
from seqknow.study.settings import AnovaSettings
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables


def possible_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings]) -> Tables:
    outcome = Outcome("anovas")
    results: dict[object, Tables] = {}
    for name, settings in anovas.items():
        with outcome.attempt(f"The ANOVA {name}"):
            need_measure(flagged, settings)
            result, tables = run_anova(flagged, settings)
            results[name] = tables | {"cell_means": _means(result, [*settings.between, *settings.within])}
    outcome.tables = stacked_tables(results, "analysis", [*TABLES, "cell_means"])
    return outcome.finished()


def _means(result: Anova, factors: list[str]) -> pd.DataFrame:
    levels = [result.cells[name].rename(column_of(name)) for name in factors]
    means = result.cells[result.dv].groupby(levels, observed=True).agg(mean="mean", sd="std", n="size").reset_index()
    return means.assign(**{name: means[name].map(label).astype(str) for name in map(column_of, factors)})
