"""The tests whose power is estimated.

Those of RT and of the instructions are terms of the report's ANOVAs, worked out from each person's differences.
tests/study/power/test_replicate.py holds them equal to the report's own.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from seqknow.analysis.exclusions import usable
from seqknow.study.power.plan import Plan
from seqknow.study.runner import Pipeline


class TestResult(NamedTuple):
    """Its values are NaN where too few people are left: such a study would have found nothing."""

    estimate: float = math.nan
    p: float = math.nan
    partial_eta_sq: float = math.nan


def tests_of_differences(values: Mapping[str, np.ndarray], size: int, plan: Plan) -> dict[str, TestResult]:
    """The tests of the first `size` people. `values` has each contrast's, and under `group` the second group's."""
    sample = {name: people[:size] for name, people in values.items()}
    results = {"learning": contrast_of_means([sample["learning"]], [1])}
    if "group" in sample:
        results["group"] = contrast_of_means([sample["learning"], sample["group"]], [1, -1])
    if "growth" in sample:
        results["growth"] = growth(sample["growth"], plan.multivariate)
    if "instruction" in sample:
        orders = sample.get("order", np.arange(size) % plan.orders)
        groups = [sample["instruction"][orders == order] for order in np.unique(orders)]
        results["instruction"] = contrast_of_means(groups, [1 / len(groups)] * len(groups))
    return results


def contrast_of_means(groups: Sequence[np.ndarray], weights: Sequence[float]) -> TestResult:
    """The t test of a weighted sum of some groups' mean scores, with their variance pooled."""
    groups = [scores[np.isfinite(scores)] for scores in groups]
    sizes = np.array([len(scores) for scores in groups])
    df = sizes.sum() - len(groups)
    if not sizes.all() or df < 1:
        return TestResult()
    means = np.array([scores.mean() for scores in groups])
    variance = sum(((scores - mean) ** 2).sum() for scores, mean in zip(groups, means, strict=True)) / df
    if not variance:
        return TestResult()
    estimate = means @ weights
    return _f_test(estimate, estimate**2 / (variance * (np.square(weights) / sizes).sum()), 1, df)


def growth(values: np.ndarray, multivariate: bool) -> TestResult:
    """Whether the effect differs between the columns of `values`. The estimate is the last minus the first.

    The univariate test has Greenhouse and Geisser's correction, and the multivariate one is Hotelling's.
    """
    values = values[np.isfinite(values).all(axis=1)]
    people, steps = values.shape
    df = steps - 1
    if df < 1 or people < 2 or (multivariate and people <= df):
        return TestResult()
    estimate = (values[:, -1] - values[:, 0]).mean()
    if multivariate:
        changes = np.diff(values, axis=1)
        means = changes.mean(axis=0)
        t_squared = people * means @ np.linalg.solve(np.atleast_2d(np.cov(changes.T)), means)
        return _f_test(estimate, t_squared * (people - df) / (df * (people - 1)), df, people - df)

    departures = values - values.mean(axis=1, keepdims=True)
    f, corrected_df = growth_f(departures)
    return _f_test(estimate, f, corrected_df, corrected_df * (people - 1))


def growth_f(departures: np.ndarray) -> tuple[float, float]:
    """The univariate F and its corrected df1, from how far each value lies from that person's mean."""
    covariance = np.cov(departures.T)
    f = len(departures) * (departures.mean(axis=0) ** 2).sum() / np.trace(covariance)
    return f, np.trace(covariance) ** 2 / (covariance**2).sum()


def partial_eta_squared(f: float, df1: float, df2: float) -> float:
    return f * df1 / (f * df1 + df2)


def _f_test(estimate: float, f: float, df1: float, df2: float) -> TestResult:
    return TestResult(estimate, fdtrc(df1, df2, f), partial_eta_squared(f, df1, df2))


def knowledge(ends: pd.DataFrame, pipeline: Pipeline, seed: int) -> dict[str, TestResult]:
    """From the first and last grammatical blocks: the fall in distance, and the last one's correlation with RT.

    A single fall has no p of its own. It gets one from the replications without learning.
    """
    blocks = ends["block"].unique()
    if ends["block"][usable(ends, "generation")].nunique() < len(blocks):
        return {"distance": TestResult(), "correlation": TestResult()}
    fitted = pipeline.run(["distances"], {"flagged": ends}, seed=seed)
    distance = fitted["distances"]["distance"]
    last = ends[ends["block"] == blocks[-1]].reset_index(drop=True)
    model = fitted["models"].query(f"set == {len(blocks)}").assign(set=1)  # it is the only set of the last block
    test = pipeline.run(["correlations"], {"flagged": last, "models": model})["correlations"].iloc[0]
    return {
        "distance": TestResult(distance.iloc[0] - distance.iloc[-1]) if len(blocks) > 1 else TestResult(),
        "correlation": TestResult(test["r_trans"], test["p_trans"]),
    }
