"""The advantage of likely over unlikely tails, summed up over networks or people."""

import numpy as np
import pandas as pd

from seqknow.stats.student import critical_t


def summarise(learners: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The means of `likely`, `unlikely` and `advantage` in each cell, from a row for each learner in it.

    `se`, `n` and `half_width` describe the advantage and its 95% confidence interval.
    """
    cells = learners.groupby(by, observed=True, sort=False)
    table = cells[["likely", "unlikely", "advantage"]].mean()
    table["se"] = cells["advantage"].sem()
    table["n"] = cells["advantage"].count()
    t_by_n = {n: critical_t(0.95, n - 1) if n > 1 else np.nan for n in table["n"].unique()}
    table["half_width"] = table["se"] * table["n"].map(t_by_n)
    return table.reset_index()


def at_length_1(scores: pd.DataFrame, *by: str, measure: str = "probe") -> pd.DataFrame:
    """One measure after a single embedded token, indexed by the factors `by`."""
    chosen = scores[(scores["measure"] == measure) & (scores["embedding_length"] == 1)]
    return chosen.set_index(list(by)).sort_index()


def rt_advantages(frame: pd.DataFrame, value: str, by: list[str]) -> pd.DataFrame:
    """Each participant's mean of `value` for likely and for unlikely tails, and how much lower the first is."""
    means = frame.groupby(["subject", "group", *by, "tail"], observed=True)[value].mean().unstack("tail")
    means.columns = means.columns.astype(str)
    means = means.reindex(columns=["likely", "unlikely"])
    means["advantage"] = means["unlikely"] - means["likely"]
    table = means.rename_axis(columns=None).reset_index()
    return table.astype({"subject": str, "group": str} | dict.fromkeys(by, int))
