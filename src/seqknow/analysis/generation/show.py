"""The report's table, sentences and figures on the distance from the grammar."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from seqknow.analysis.generation.data_sets import guessers_avoid
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM, from_grammar
from seqknow.material import Material
from seqknow.report import apa, diagrams, style
from seqknow.report.markup import text
from seqknow.report.panels import MOST_ROWS, labelled_rows, panel_grid, panel_title, spread
from seqknow.report.phrases import code, names, plural, semicolons


def data_sets_in_words(generation: Mapping[str, Any], has_rt_trials: bool) -> str:
    """Which trials the analyses of generation use, and how they are pooled."""
    where = f", where {code(generation['where'])}" if generation["where"] else ""
    if len(generation["by"]) > 1:
        sets = f"a data set for each combination of {names(generation['by'])}"
    elif generation["by"]:
        sets = f"a data set for each {names(generation['by'])}"
    else:
        sets = "a single data set"
    sentences = [
        f"These analyses use the generation trials that the exclusions kept{where}.",
        f"They pool participants into {sets}.",
        "A missing or excluded response ends a run.",
    ]
    if generation["cue"] and has_rt_trials:
        sentences.append("A stimulus that was shown just before a run is its cue: context, which is not scored.")
    return " ".join(sentences)


def guessing_in_words(settings: Mapping[str, Any]) -> str:
    avoided = guessers_avoid(Material(**settings["material"]), GenerationSettings(**settings["generation"]))
    without = f", without {' or '.join(avoided)}" if avoided else ""
    return (
        f"Guessing here means choosing among the symbols with equal odds{without}. People have habits of their own "
        "when they make up a sequence, so a departure from guessing need not have been learned."
    )


def distance_table(distances: pd.DataFrame, intervals: pd.DataFrame, baseline: pd.DataFrame) -> pd.DataFrame:
    """Each distance with its interval, and with the fits to guessing of its size. Either may be missing."""
    by_size = baseline.astype({"distance": float}).groupby(["runs", "symbols"])["distance"]
    guessing = by_size.agg(guessing="median", guessing_least="min", guessing_most="max")
    bounds = intervals.reindex(columns=["set", "low", "high", "shift"]).astype(float).set_index("set")
    table = distances[["set", "name", "people", "runs", "symbols", "distance", "converged", "share_best"]]
    table = table.join(bounds, on="set").join(guessing, on=["runs", "symbols"])
    as_text = [apa.interval(row.low, row.high, 3) if pd.notna(row.low) else None for row in table.itertuples()]
    return table.assign(interval=as_text)


def distances_in_words(table: pd.DataFrame, starts: int) -> str:
    """`table` is that of `distance_table`."""
    sentences = [_range_in_words(table)]
    if table["guessing"].notna().any():
        sentences.append(_against_guessing(table))
    starts_at_best = (table["share_best"] * starts).round()
    lone = (starts_at_best == 1).sum()
    if lone:
        sentences.append(
            f"In {plural(lone, 'data set')} only one start reached the highest likelihood, so better fits may exist."
        )
    unsettled = table["name"][~table["converged"]]
    if len(unsettled):
        sentences.append(f"The selected fit had not converged in {semicolons(unsettled)}.")
    return " ".join(sentences)


def _range_in_words(table: pd.DataFrame) -> str:
    nearest = table.loc[table["distance"].idxmin()]
    furthest = table.loc[table["distance"].idxmax()]
    if len(table) == 1:
        return f"The distance was {apa.number(nearest['distance'], 3)} nats a symbol."
    return (
        f"Distances ranged from {apa.number(nearest['distance'], 3)} ({text(nearest['name'])}) to "
        f"{apa.number(furthest['distance'], 3)} ({text(furthest['name'])}) nats a symbol."
    )


def _against_guessing(table: pd.DataFrame) -> str:
    nearer = table["name"][table["distance"] < table["guessing_least"]]
    further = table["name"][table["distance"] > table["guessing_most"]]
    which = "all" if len(nearer) == len(table) else semicolons(nearer) or "none"
    said = f"The data sets that were nearer to the grammar than every fit to guessing: {which}."
    if len(further):
        said += f" Those that were further from it: {semicolons(further)}."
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
