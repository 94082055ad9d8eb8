"""The stages that look at single trials: slow blocks, the return from generation, and prediction by block."""

import numpy as np
import pandas as pd

from seqknow.analysis.exclusion_rules import Rule, Sd
from seqknow.analysis.exclusions import usable
from seqknow.analysis.factors import take
from seqknow.errors import located
from seqknow.stats.cells import cell_values
from seqknow.stats.intervals import one_sample_t
from seqknow.tables import Tables
from seqknow.trials.schema import changes, is_generation, require_columns


def find_slow_blocks(flagged: pd.DataFrame, exclude: list[Rule]) -> Tables:
    _require(flagged, ["group", "block", "sequence", "analysed", "rt"])
    limit = next((rule for rule in exclude if isinstance(rule, Sd)), Sd()).limit
    return {"slow_blocks": slow_blocks(flagged, limit)}


def measure_switching(flagged: pd.DataFrame) -> Tables:
    _require(flagged, ["correct", "rt"])
    return {"switching": switching(flagged)}


def score_predictions(flagged: pd.DataFrame) -> Tables:
    _require(flagged, ["block", "correct"])
    return {"predictions": predictions(flagged)}


def _require(flagged: pd.DataFrame, columns: list[str]) -> None:
    with located("visser2007"):
        require_columns(flagged, columns)


def slow_blocks(flagged: pd.DataFrame, limit: float) -> pd.DataFrame:
    """Each participant's grammatical block with the greatest `excess` RT over the two on either side of it.

    `z` places it among all of that person's block means, and `outlying` counts those beyond `limit` SDs.
    """
    trials = flagged.loc[usable(flagged, "rt"), ["subject", "block", "rt", "group", "analysed", "sequence"]]
    summary = {"rt": "mean", "group": "first", "analysed": "first", "sequence": "first"}
    means = trials.groupby(["subject", "block"], observed=True).agg(summary).reset_index()
    by_person = means.groupby("subject", observed=True)["rt"]
    means["z"] = (means["rt"] - by_person.transform("mean")) / by_person.transform("std")
    means["beyond"] = means["z"].abs() > limit
    means["outlying"] = means.groupby("subject", observed=True)["beyond"].transform("sum")

    grammatical = means[means["sequence"] == "grammatical"]
    by_person = grammatical.groupby("subject", observed=True)["rt"]
    neighbours = (by_person.shift(1) + by_person.shift(-1)) / 2
    grammatical = grammatical.assign(excess=grammatical["rt"] - neighbours)
    slowest = grammatical.sort_values(["subject", "excess"], ascending=[True, False]).drop_duplicates("subject")
    columns = ["subject", "group", "analysed", "block", "rt", "excess", "z", "beyond", "outlying"]
    return slowest[columns].reset_index(drop=True)


def switching(flagged: pd.DataFrame) -> pd.DataFrame:
    """The first RT trial after a generation run against the same people's other RT trials, before any exclusion."""
    generation = is_generation(flagged)
    follows_generation = np.roll(generation, 1) & ~changes(flagged, ["subject", "session", "block"])
    rt = flagged["rt"].to_numpy(float, na_value=np.nan)
    correct = flagged["correct"].to_numpy(float, na_value=np.nan)
    trials = pd.DataFrame(
        {
            "subject": flagged["subject"].array,
            "is_first": follows_generation,
            "rt": np.where((correct == 1) & (rt > 0), rt, np.nan),
            "error_rate": 100 * (1 - correct),
        }
    )
    means = trials[~generation].groupby(["subject", "is_first"], observed=True).mean()
    rows = []
    for measure in ("rt", "error_rate"):
        by_person = means[measure].unstack("is_first").reindex(columns=[True, False]).dropna()
        first, others = by_person.to_numpy().T
        test = one_sample_t(first - others)
        rows.append((measure, one_sample_t(first).mean, one_sample_t(others).mean, test.t, test.df, test.p, test.n))
    return pd.DataFrame(rows, columns=["measure", "first", "others", "t", "df", "p", "n"])


def predictions(flagged: pd.DataFrame) -> pd.DataFrame:
    """By block, the percentage of generation runs that began with the scheduled stimulus, averaged over people."""
    chosen = usable(flagged, "generation") & (flagged["run_trial"] == 1).to_numpy()
    trials = take(flagged, np.flatnonzero(chosen), ["block", "subject", "correct"])
    cells, _ = cell_values(trials, "correct")
    percent_correct = 100 * cells["correct"]
    return percent_correct.groupby(cells["block"]).agg(mean="mean", sd="std", n="count").reset_index()
