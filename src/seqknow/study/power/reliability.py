"""What follows from how much people truly differ: a score's reliability, and its correlation with another measure."""

import numpy as np
import pandas as pd

from seqknow.seeds import derive
from seqknow.stats.student import two_sided_p
from seqknow.study.power.settings import OtherMeasure


def with_reliability(moments: pd.DataFrame, target: float) -> pd.DataFrame:
    """Add the score's `sd` over people, its `true_sd`, its `reliability`, and the `trials_needed` to reach `target`.

    A pilot's moments have the interval of their variance, and so these get `_low` and `_high` too.
    """
    table = moments.assign(sd=np.sqrt(moments["variance"]))
    for end in ("", "_low", "_high"):
        if f"variance{end}" not in table:
            continue
        true_variance = (table[f"variance{end}"] - table["noise"]).clip(lower=0)
        table[f"true_sd{end}"] = np.sqrt(true_variance)
        table[f"reliability{end}"] = true_variance / table[f"variance{end}"]
        # Trial noise shrinks in step with the number of trials. The less people differ, the more trials it takes.
        opposite_end = {"": "", "_low": "_high", "_high": "_low"}[end]
        table[f"trials_needed{opposite_end}"] = table["trials"] * table["noise"] / true_variance * target / (1 - target)
    return table


def correlation_tests(
    cell: dict, reliability: float, other: OtherMeasure, sizes: list[int], replications: int, seed: int
) -> pd.DataFrame:
    """Rows for `power_tests`: Pearson's test between normal scores, whose correlation noise has weakened."""
    expected = other.r * np.sqrt(reliability * other.reliability)
    rng = np.random.default_rng(derive(seed, "other measure", *cell.values()))
    r = np.empty((replications, len(sizes)))
    for replication in range(replications):
        scores, rest = rng.standard_normal((2, max(sizes)))
        measures = expected * scores + np.sqrt(1 - expected**2) * rest
        r[replication] = [np.corrcoef(scores[:size], measures[:size])[0, 1] for size in sizes]
    df = np.where(np.array(sizes) > 2, np.array(sizes) - 2, np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):  # two people always correlate perfectly
        p = two_sided_p(r * np.sqrt(df / (1 - r**2)), df)
    numbers = np.repeat(np.arange(1, replications + 1), len(sizes))
    results = {"size": np.tile(sizes, replications), "test": "other_measure", "estimate": r.ravel(), "p": p.ravel()}
    return pd.DataFrame({"replication": numbers, **cell, **results})
