"""The analyses that a trial table supports without being told anything."""

import pandas as pd

from seqknow.analysis.left_out import has
from seqknow.trials.schema import blocks_restart, is_generation

COMPLETE = 0.9  # the share of people who must have every cell of a starter design


def starter_factors(trials: pd.DataFrame) -> dict[str, list[str]]:
    """`within` is practice, and then the kind of trial if people met each kind throughout. It may be empty."""
    kept = ~is_generation(trials) & (trials["excluded"].isna().to_numpy() if "excluded" in trials else True)
    names = ["subject", "group", "epoch", "block", "session", "triplet", "regularity"]
    cells = trials.loc[kept, trials.columns.intersection(names)].drop_duplicates()
    varying = [name for name in names if name in cells and cells[name].nunique() > 1]

    def crossed(factors: list[str]) -> bool:
        own = cells[["subject", *factors]].dropna().drop_duplicates().groupby("subject", observed=True).size()
        return (own == cells[factors].nunique().prod()).mean() >= COMPLETE

    within = [name for name in varying if name in ("epoch", "block", "session")][:1]
    if within and "session" in varying and within != ["session"] and crossed([*within, "session"]):
        within.append("session")  # blocks are numbered afresh in each
    elif within == ["block"] and blocks_restart(trials):
        within = ["session"]  # of unequal lengths, so that a block's number alone would pool different days
    kinds: list[str] = [name for name in ("triplet", "regularity") if name in varying and crossed([*within, name])]
    return {"within": within + kinds[:1], "between": ["group"] * ("group" in varying)}


def starter_measures(trials: pd.DataFrame) -> dict[str, str]:
    """Each analysis' name and its measure."""
    measures = {"RT": ("rt", "mean_rt"), "Errors": ("correct", "error_rate")}
    return {name: measure for name, (column, measure) in measures.items() if has(trials, column)}
