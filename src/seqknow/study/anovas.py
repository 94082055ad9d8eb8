"""The stage that runs the config's (M)ANOVAs."""

import pandas as pd

from seqknow.errors import located
from seqknow.stats.anova import Anova, anova
from seqknow.study.selection import aggregate_of, measured
from seqknow.study.settings import AnovaSettings
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables

TABLES = ("samples", "univariate", "multivariate", "contrasts")


def run_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings]) -> Tables:
    results: dict[object, Tables] = {}
    for name, settings in anovas.items():
        with located(f"anovas.{name}"):
            results[name] = run_anova(flagged, settings)[1]
    return stacked_tables(results, "analysis", TABLES)


def run_anova(flagged: pd.DataFrame, settings: AnovaSettings) -> tuple[Anova, Tables]:
    frame = measured(flagged, settings)
    result = anova(frame, settings.measure, "subject", settings.within, settings.between, aggregate_of(settings))
    contrasts = []
    for contrast in settings.contrasts:
        table = result.contrasts(contrast.factor, contrast.by).rename(columns={contrast.by: "level"})
        labels = {name: table[name].map(label) for name in ("level", "first", "second") if name in table}
        contrasts.append(table.assign(factor=contrast.factor, by=contrast.by, **labels))
    sample = {"n": result.n, "trials": len(frame), "dropped": ", ".join(map(label, result.dropped))}
    return result, {
        "samples": pd.DataFrame([sample]),
        "univariate": result.univariate,
        "multivariate": result.multivariate,
        "contrasts": pd.concat(contrasts) if contrasts else pd.DataFrame(),
    }
