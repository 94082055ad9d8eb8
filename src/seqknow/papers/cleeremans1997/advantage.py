"""The advantage of likely over unlikely tails, summed up over networks or people."""

import numpy as np
import pandas as pd

from seqknow.stats.student import critical_t


def summarise(learners: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Means of `likely`, `unlikely` and `advantage` (a row a learner in each cell), and the last's 95% interval."""
    cells = learners.groupby(by, observed=True, sort=False)
    table = cells[["likely", "unlikely", "advantage"]].mean()
    table["se"], table["n"] = cells["advantage"].sem(), cells["advantage"].count()
    reach = {n: critical_t(0.95, n - 1) if n > 1 else np.nan for n in table["n"].unique()}
    return table.assign(half_width=table["se"] * table["n"].map(reach)).reset_index()


def rt_advantages(frame: pd.DataFrame, value: str, by: list[str]) -> pd.DataFrame:
    """Each participant's mean of `value` for likely and for unlikely tails, and how much lower the first is."""
    means = frame.groupby(["subject", "group", *by, "tail"], observed=True)[value].mean().unstack("tail")
    means = means.set_axis(means.columns.astype(str), axis=1).reindex(columns=["likely", "unlikely"])
    table = means.assign(advantage=means["unlikely"] - means["likely"]).rename_axis(columns=None).reset_index()
    return table.astype({"subject": str, "group": str} | dict.fromkeys(by, int))
