"""The stages that turn the tables of the single run, or of each replication, into findings."""

from functools import partial

import pandas as pd

from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.finding import Finding, findings_by_replication, findings_table
from seqknow.papers.visser2007.calibrated import calibrated_values
from seqknow.papers.visser2007.findings.exact import exact_findings
from seqknow.papers.visser2007.findings.generation import (
    baseline_findings,
    model_findings,
    prediction_findings,
    trend_findings,
)
from seqknow.papers.visser2007.findings.lookup import Findings, f_tests
from seqknow.papers.visser2007.findings.ngrams import ngram_findings, table_findings
from seqknow.papers.visser2007.findings.rt import rt_findings
from seqknow.tables import Tables


def find(material: Material, design: Design, **tables: pd.DataFrame) -> Tables:
    return {"findings": findings_table(_findings(exact_findings(material, design), design, **tables))}


def find_replicated(material: Material, design: Design, **tables: pd.DataFrame) -> Tables:
    own = {name.removeprefix("replicated_"): table for name, table in tables.items()}
    each = partial(_findings, exact_findings(material, design), design)
    return {"replicated_findings": findings_by_replication(each, **own)}


def _findings(exact: Findings, design: Design, **tables: pd.DataFrame) -> Findings:
    def take(*names: str) -> list[pd.DataFrame]:
        return [tables[name] for name in names]

    multivariate, univariate = map(f_tests, take("multivariate", "univariate"))
    found = {
        **exact,
        **rt_findings(design, tables["curves"], multivariate, univariate),
        **prediction_findings(tables["curve_cells"], tables["predictions"], univariate),
        **model_findings(*take("distances", "blocks")),
        **baseline_findings(*take("blocks", "baseline", "interview")),
        **trend_findings(tables["blocks"], tables["trends"], multivariate),
        **table_findings(tables["table1"]),
        **ngram_findings(*take("ngrams", "correlations", "growth")),
    }
    calibrated = calibrated_values(*take("exclusions", "curves", "curve_cells", "distances", "ngrams"))
    return {f"visser.{key}": finding for key, finding in found.items()} | {
        key: Finding(value) for key, value in calibrated.items()
    }
