"""The stage that looks at single trials: slow blocks, the return from generation, and prediction by block."""

import numpy as np
import pandas as pd

from seqknow.analysis.exclusion_rules import Rule, Sd
from seqknow.analysis.exclusions import usable
from seqknow.analysis.selection import require
from seqknow.errors import located
from seqknow.stats.intervals import one_sample_t
from seqknow.tables import Tables
from seqknow.trials.schema import changes, is_generation


def screen_trials(flagged: pd.DataFrame, exclude: list[Rule]) -> Tables:
    with located("visser2007"):
        require(flagged, ["group", "block", "sequence", "analysed", "correct", "rt"])
    limit = next((rule for rule in exclude if isinstance(rule, Sd)), Sd()).limit
    return {
        "slow_blocks": slow_blocks(flagged, limit),
        "switching": switching(flagged),
        "predictions": predictions(flagged),
    }


def slow_blocks(flagged: pd.DataFrame, limit: float) -> pd.DataFrame:
    """Each participant's grammatical block with the greatest `excess` RT over the two on either side of it.

    `z` places it among all of that person's block means, and `outlying` counts those beyond `limit` SDs.
    """
    about = {name: (name, "first") for name in ("group", "analysed", "sequence")}
    trials = flagged.loc[usable(flagged, "rt"), ["subject", "block", "rt", *about]]
    means = trials.groupby(["subject", "block"], observed=True).agg(rt=("rt", "mean"), **about).reset_index()
    own = means.groupby("subject", observed=True)["rt"]
    means["z"] = (means["rt"] - own.transform("mean")) / own.transform("std")
    means["beyond"] = means["z"].abs() > limit
    means["outlying"] = means.groupby("subject", observed=True)["beyond"].transform("sum")

    means = means[means["sequence"] == "grammatical"]
    own = means.groupby("subject", observed=True)["rt"]
    means = means.assign(excess=means["rt"] - (own.shift(1) + own.shift(-1)) / 2)
    slowest = means.sort_values(["subject", "excess"], ascending=[True, False]).drop_duplicates("subject")
    columns = ["subject", "group", "analysed", "block", "rt", "excess", "z", "beyond", "outlying"]
    return slowest[columns].reset_index(drop=True)


def switching(flagged: pd.DataFrame) -> pd.DataFrame:
    """The first RT trial after a generation run against the same people's other RT trials, before any exclusion."""
    generation = is_generation(flagged)
    first = np.roll(generation, 1) & ~changes(flagged, ["subject", "session", "block"])
    rt, correct = (flagged[name].to_numpy(float, na_value=np.nan) for name in ("rt", "correct"))
    measures = pd.DataFrame(
        {"rt": np.where((correct == 1) & (rt > 0), rt, np.nan), "error_rate": 100 * (1 - correct), "first": first}
    )
    measures["subject"] = flagged["subject"].array
    means = measures[~generation].groupby(["subject", "first"], observed=True).mean()
    rows = []
    for name in means:
        pairs = means[name].unstack().reindex(columns=[True, False]).dropna().to_numpy().T
        test = one_sample_t(pairs[0] - pairs[1])
        own = {"first": one_sample_t(pairs[0]).mean, "others": one_sample_t(pairs[1]).mean}
        rows.append({"measure": name, **own, "t": test.t, "df": test.df, "p": test.p, "n": test.n})
    return pd.DataFrame(rows)


def predictions(flagged: pd.DataFrame) -> pd.DataFrame:
    """By block, the percentage of generation runs that began with the scheduled stimulus, averaged over people."""
    chosen = usable(flagged, "generation") & (flagged["run_trial"] == 1).to_numpy()
    trials = flagged.loc[chosen, ["subject", "block", "correct"]].astype({"correct": float})
    own = 100 * trials.groupby(["block", "subject"], observed=True)["correct"].mean()
    return own.groupby("block").agg(mean="mean", sd="std", n="count").reset_index()
