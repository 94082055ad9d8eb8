"""The report's table and sentence on the comparison of chains and HMMs."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from seqknow.report import apa
from seqknow.report.phrases import plural

GRAMMAR = "HMM of the grammar"
TIE = 2  # BICs that differ by less are odds of under 3 to 1, and tell no model from another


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
    """In bold for the best model, and for one that ties with it."""
    return f"**{apa.number(excess, 0)}**" if excess < TIE else apa.number(excess, 0)


def winners(excess: pd.DataFrame) -> str:
    """Which models were best, and in how many data sets. `excess` is that of `bic_table`."""
    outcomes: Counter[str] = Counter()
    for is_best in (excess < TIE).to_numpy():
        best = [f"“{model}”" for model in excess.columns[is_best]]
        outcomes[best[0] if len(best) == 1 else f"a tie between {apa.listing(best)}"] += 1
    counts = [f"{outcome} in {plural(count, 'data set')}" for outcome, count in outcomes.most_common()]
    return f"The best by BIC was {'; '.join(counts)}."
