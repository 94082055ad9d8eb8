"""The report's table, sentences and figures on the distance from the grammar."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM, from_grammar
from seqknow.report import apa, diagrams, style
from seqknow.report.markup import text
from seqknow.report.panels import MOST_ROWS, labelled_rows, panel_grid, panel_title, spread
from seqknow.report.phrases import plural, semicolons


def distance_table(distances: pd.DataFrame, intervals: pd.DataFrame, baseline: pd.DataFrame) -> pd.DataFrame:
    """Each distance with its interval, and with the fits to guessing of its size. Either may be missing."""
    guessing = baseline.astype({"distance": float}).groupby(["runs", "symbols"])["distance"]
    guessing = guessing.agg(guessing="median", guessing_least="min", guessing_most="max")
    bounds = intervals.reindex(columns=["set", "low", "high", "shift"]).astype(float).set_index("set")
    own = distances[["set", "name", "people", "runs", "symbols", "distance", "converged", "share_best"]]
    return own.join(bounds, on="set").join(guessing, on=["runs", "symbols"])


def _extreme(table: pd.DataFrame, sets: pd.Series, column: str, row: Any) -> str:
    return f"{apa.number(table[column][row], 3)} ({text(sets[row])})"


def distances_in_words(table: pd.DataFrame, starts: int) -> str:
    """`table` is that of `distance_table`."""
    values, sets = table["distance"], table["name"]
    if len(table) == 1:
        said = f"The distance was {apa.number(values.iloc[0], 3)} nats a symbol."
    else:
        ends = (_extreme(table, sets, "distance", row) for row in (values.idxmin(), values.idxmax()))
        said = "Distances ranged from {} to {} nats a symbol.".format(*ends)
    if table["guessing"].notna().any():
        nearer = sets[values < table["guessing_least"]]
        which = {0: "none", len(table): "all"}.get(len(nearer), semicolons(nearer))
        said += f" The data sets that were nearer to the grammar than every fit to guessing: {which}."
        if len(further := sets[values > table["guessing_most"]]):
            said += f" Those that were further from it: {semicolons(further)}."
    if lone := (table["share_best"] * starts < 1.5).sum():
        said += (
            f" In {plural(lone, 'data set')} only one start reached the highest likelihood, so better fits may exist."
        )
    if len(unsettled := sets[~table["converged"]]):
        said += f" The selected fit had not converged in {semicolons(unsettled)}."
    return said


def distance_figure(table: pd.DataFrame) -> Figure:
    table = table.loc[spread(table.index, MOST_ROWS)]
    figure, (ax,) = labelled_rows(list(table["name"]))
    y = np.arange(len(table))
    if table["guessing"].notna().any():
        ax.hlines(y, table["guessing_least"], table["guessing_most"], color="#D0D0D0", lw=7, label="Fits to guessing")
        ax.plot(table["guessing"], y, "|", color=style.GREY, markersize=7)
    ax.hlines(y, table["low"], table["high"], color=style.BLUE, linewidth=1)
    ax.plot(table["distance"], y, linestyle="none", label="Participants", **style.series(0))
    ax.set_xlim(left=0)
    ax.set_xlabel("Distance from the grammar (nats a symbol)")
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def hmm_figure(models: Mapping[str, HMM], grammar: Grammar) -> Figure:
    figure, axes = panel_grid(len(models), 2, 3.3 if len(models) > 1 else 4)
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        diagrams.draw_hmm(ax, model, from_grammar(grammar))
        ax.set_title(panel_title(name))
    return figure
