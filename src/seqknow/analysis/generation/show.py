"""The report's tables on generation, put together from the stages' results."""

from collections.abc import Sequence

import pandas as pd

from seqknow.analysis.words import set_names
from seqknow.report.page import Page

GRAMMAR = "HMM of the grammar"


def made(page: Page, name: str) -> pd.DataFrame:
    """A table, which is empty if the config does not ask for it or the data do not allow it."""
    return page.load(name) if page.has(name) else pd.DataFrame()


def named(table: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    return table.assign(name=set_names(table, by)) if len(table) else table


def distance_table(distances: pd.DataFrame, intervals: pd.DataFrame, baseline: pd.DataFrame) -> pd.DataFrame:
    """Each distance with its interval, and with the fits to guessing of its size. Either may be missing."""
    guessing = baseline.astype({"distance": float}).groupby(["runs", "symbols"])["distance"]
    guessing = guessing.agg(guessing="median", guessing_least="min", guessing_most="max")
    bounds = intervals.reindex(columns=["set", "low", "high", "shift"]).astype(float).set_index("set")
    own = distances[["set", "name", "people", "runs", "symbols", "distance", "converged", "share_best"]]
    return own.join(bounds, on="set").join(guessing, on=["runs", "symbols"])


def bic_table(comparison: pd.DataFrame, distances: pd.DataFrame) -> pd.DataFrame:
    """Data sets x models: each BIC less the lowest of its row."""
    table = comparison.pivot_table(index="set", columns="model", values="full_bic", sort=False)
    if len(distances):
        table[GRAMMAR] = distances.set_index("set")["full_bic"]
    names = comparison.drop_duplicates("set").set_index("set")["name"]
    return table.sub(table.min(axis=1), axis=0).rename(index=names).rename_axis(index="name", columns=None)


def bic_headings(models: Sequence[str]) -> dict:
    def heading(model: str) -> str | tuple[str, str]:
        if model == GRAMMAR:
            return "Grammar's HMM"
        return "Markov chain of order" if "Markov" in model else "Free HMM, states", "".join(filter(str.isdigit, model))

    return {"name": "Data set"} | {model: heading(model) for model in models}
