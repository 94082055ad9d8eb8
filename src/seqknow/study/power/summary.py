"""The stage that turns replications into power, and names the smallest designs."""

import numpy as np
import pandas as pd

from seqknow.stats.intervals import binomial_interval
from seqknow.study.non_learners import is_inflated
from seqknow.tables import Tables

TESTS = ["learning", "group", "distance", "correlation"]
CELL = ["test", "effect", "practice", "blocks", "size"]


def summarise(power_tests: pd.DataFrame, alpha: float, target: float) -> Tables:
    """`power`: a row for each test and cell. `power_designs`: the smallest that reaches `target`, for each effect.

    A test that could not be made counts as not significant. Where none could be, there is no power to state.
    """
    tests = power_tests.assign(test=pd.Categorical(power_tests["test"], TESTS), p=_with_distance_p(power_tests, alpha))
    power = (
        tests.assign(significant=tests["p"] < alpha)
        .groupby(CELL, observed=True, as_index=False)
        .agg(
            replications=("p", "size"),
            testable=("p", "count"),
            significant=("significant", "sum"),
            estimate=("estimate", "mean"),
            estimate_sd=("estimate", "std"),
        )
        .astype({"test": str})
    )
    counted = power["replications"].where(power["testable"] > 0, 0)
    low, high = binomial_interval(power["significant"], counted)
    power = power.assign(power=power["significant"] / counted.replace(0, np.nan), low=low, high=high)

    null = power[(power["effect"] == 0) & (counted > 0)]
    inflated = is_inflated(null["significant"], null["replications"], alpha, family=null["test"])
    power["inflated"] = inflated.reindex(power.index, fill_value=False)
    return {"power": power, "power_designs": _smallest(power, target)}


def _with_distance_p(tests: pd.DataFrame, alpha: float) -> pd.Series:
    """A fall in distance is ranked among those of the same design without learning or practice: a Monte Carlo test.

    Those get no p themselves, so the false-positive rate comes from the independent replications with practice.
    """
    p = tests["p"].copy()
    falls = tests[(tests["test"] == "distance") & tests["estimate"].notna()]
    for _, cell in falls.groupby(["blocks", "size"]):
        reference = np.sort(cell["estimate"][~cell["practice"]])
        tested = cell["estimate"][cell["practice"]]
        least_p = 1 / (1 + len(reference))
        if least_p < alpha:  # or no fall could be significant
            at_least_as_large = len(reference) - np.searchsorted(reference, tested)
            p[tested.index] = (1 + at_least_as_large) / (1 + len(reference))
    return p


def _smallest(power: pd.DataFrame, target: float) -> pd.DataFrame:
    """The cell with the fewest blocks in all, and then the fewest people; or, if none reaches the target, the best."""
    cells = power[power["effect"] > 0].drop(columns=["practice", "inflated"])
    null = power[(power["effect"] == 0) & power["practice"]].rename(columns={"power": "false_positives"})
    cells = cells.merge(null[["test", "blocks", "size", "false_positives", "inflated"]])
    cells = cells.assign(
        reached=cells["power"] >= target,
        short=(target - cells["power"]).clip(lower=0),
        cost=cells["size"] * cells["blocks"],
    )
    best = cells.sort_values(["short", "cost", "size"]).drop_duplicates(["test", "effect"])
    return best.sort_index().drop(columns=["short", "cost"]).reset_index(drop=True)
