"""The report's table and sentence on the comparison of chains and HMMs."""

from collections.abc import Sequence

import pandas as pd

from seqknow.report import apa
from seqknow.report.phrases import plural

GRAMMAR = "HMM of the grammar"


def bic_table(comparison: pd.DataFrame, distances: pd.DataFrame) -> pd.DataFrame:
    """Data sets x models: each BIC less the lowest of its row."""
    table = comparison.pivot_table(index="set", columns="model", values="full_bic", sort=False)
    if len(distances):
        table[GRAMMAR] = distances.set_index("set")["full_bic"]
    names = comparison.drop_duplicates("set").set_index("set")["name"]
    excess = table.sub(table.min(axis=1), axis=0)
    return excess.rename(index=names).rename_axis(index="name", columns=None)


def bic_headings(models: Sequence[str]) -> dict[str, str | tuple[str, str]]:
    headings: dict[str, str | tuple[str, str]] = {"name": "Data set"}
    for model in models:
        number = "".join(filter(str.isdigit, model))
        if model == GRAMMAR:
            headings[model] = "Grammar's HMM"
        elif model.startswith("Markov"):
            headings[model] = ("Markov chain of order", number)
        else:
            headings[model] = ("Free HMM, states", number)
    return headings


def excess_as_text(excess: float) -> str:
    return apa.number(excess, 0) if excess else "**0**"


def winners(best: pd.Series) -> str:
    """`best` holds the name of each data set's best model."""
    counts = [f"“{model}” in {plural(count, 'data set')}" for model, count in best.value_counts().items()]
    return f"The model with the lowest BIC was {apa.listing(counts)}."
