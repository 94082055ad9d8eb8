"""The stages that turn the tables of the single run, or of each replication, into findings."""

import pandas as pd

from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.calibration import calibrated_values
from seqknow.papers.visser2007.claims.exact import exact_findings
from seqknow.papers.visser2007.claims.generation import (
    baseline_findings,
    model_findings,
    prediction_findings,
    trend_findings,
)
from seqknow.papers.visser2007.claims.lookup import Findings, f_tests
from seqknow.papers.visser2007.claims.ngrams import ngram_findings, table_findings
from seqknow.papers.visser2007.claims.rt import rt_findings


@claim("visser.*")
def design_findings(material: Material, design: Design) -> Findings:
    return {f"visser.{key}": finding for key, finding in exact_findings(material, design).items()}


@claim("visser.*")
def run_findings(
    design: Design,
    exclusions: pd.DataFrame,
    curves: pd.DataFrame,
    curve_cells: pd.DataFrame,
    predictions: pd.DataFrame,
    multivariate: pd.DataFrame,
    univariate: pd.DataFrame,
    distances: pd.DataFrame,
    blocks: pd.DataFrame,
    trends: pd.DataFrame,
    baseline: pd.DataFrame,
    interview: pd.DataFrame,
    ngrams: pd.DataFrame,
    correlations: pd.DataFrame,
    table1: pd.DataFrame,
    growth: pd.DataFrame,
) -> Findings:
    pillai, uncorrected = f_tests(multivariate), f_tests(univariate)
    found = {
        **rt_findings(design, curves, pillai, uncorrected),
        **prediction_findings(curve_cells, predictions, uncorrected),
        **model_findings(distances, blocks),
        **baseline_findings(blocks, baseline, interview),
        **trend_findings(blocks, trends, pillai),
        **table_findings(table1),
        **ngram_findings(ngrams, correlations, growth),
    }
    calibrated = calibrated_values(exclusions, curves, curve_cells, distances, ngrams)
    return {f"visser.{key}": finding for key, finding in found.items()} | {
        key: Finding(value) for key, value in calibrated.items()
    }
