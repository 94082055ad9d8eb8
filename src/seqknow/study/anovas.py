"""The stage that runs the config's (M)ANOVAs."""

import pandas as pd

from seqknow.errors import located
from seqknow.stats.anova import anova
from seqknow.study.selection import aggregate_of, measured
from seqknow.study.settings import AnovaSettings
from seqknow.symbols import label
from seqknow.tables import Tables, stacked_tables


def run_anovas(flagged: pd.DataFrame, anovas: dict[str, AnovaSettings]) -> Tables:
    results: dict[object, Tables] = {}
    for name, settings in anovas.items():
        with located(f"anovas.{name}"):
            results[name] = _run(flagged, settings)
    return stacked_tables(results, "analysis", ["samples", "univariate", "multivariate", "contrasts"])


def _run(flagged: pd.DataFrame, settings: AnovaSettings) -> Tables:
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
    }
