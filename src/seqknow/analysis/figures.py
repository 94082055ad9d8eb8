"""The report's figures. Whatever a user named goes through `figure_text`."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from seqknow.analysis.factors import column_of
from seqknow.analysis.words import set_names
from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM, from_grammar
from seqknow.report import diagrams, style
from seqknow.report.markup import figure_text
from seqknow.symbols import label

MOST_PANELS, MOST_IN_LEGEND, MOST_ROWS = 12, 12, 48
AXES = {
    "mean_rt": "Mean RT (ms)",
    "median_rt": "Median RT (ms)",
    "error_rate": "Errors (%)",
    "accuracy": "Correct (%)",
}
MODELS = {"frequency": "Frequency", "transition_frequency": "Transition frequency"}
MODELS |= {"srn": "SRN", "aarn": "AARN", "jordan": "Jordan network", "buffer": "Buffer network"}


def spread(items: Sequence, most: int = MOST_PANELS) -> list:
    """All the items or, of too many, some at even steps from the first to the last."""
    return [items[place] for place in np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]


def _panels(count: int, across: int, height: float, **options: Any) -> tuple[Figure, list[Axes]]:
    columns = 2 if count == 4 else min(count, across)
    rows = -(-count // columns)
    width = style.ONE_AND_A_HALF if count == 1 else style.TWO_COLUMNS
    figure, axes = style.subplots(rows, columns, width=width, height=rows * height, squeeze=False, **options)
    for spare in axes.flat[count:]:
        spare.remove()
    return figure, list(axes.flat[:count])


def _title(name: str) -> str:
    return figure_text(fill(name, 36, break_on_hyphens=False))


def curve_panels(means: pd.DataFrame, settings: Mapping[str, Any]) -> tuple[pd.Series, pd.Series]:
    """Each row's panel and line. Groups are lines, or else panels if a second within factor takes the lines."""
    others, between = settings["within"][1:], settings["between"]
    factors = (between, others) if others else ([], between)
    panel, line = (pd.Series(set_names(means, own), means.index) for own in factors)
    return panel, line


def curve(means: pd.DataFrame, settings: Mapping[str, Any]) -> Figure:
    panel, line = curve_panels(means, settings)
    levels = means[column_of(settings["within"][0])]
    ticks = sorted(set(levels)) if levels.dtype.kind in "if" else list(dict.fromkeys(levels))
    place = {level: level if levels.dtype.kind in "if" else index for index, level in enumerate(ticks)}
    step = min(np.diff(list(place.values())), default=1)
    panels, lines = spread(panel.unique()), list(line.unique())
    figure, axes = _panels(len(panels), 3, 2.8, sharey=True)
    handles: dict[str, Any] = {}
    for ax, title in zip(axes, panels, strict=True):
        for index, name in enumerate(lines):
            if len(own := means[(panel == title) & (line == name)]):
                dodge = 0.25 * step * (index - (len(lines) - 1) / 2) / max(len(lines), 3)
                x = np.array([place[level] for level in levels[own.index]]) + dodge
                handles[figure_text(name)] = ax.errorbar(
                    x, own["mean"], own["half_width"], elinewidth=0.7, **style.series(index)
                )
        shown = ticks[:: -(-len(ticks) // 12)]
        names = [figure_text(label(level)) for level in shown]
        slanted: dict[str, Any] = {"rotation": 35, "ha": "right"} if sum(map(len, names)) * len(axes) > 70 else {}
        ax.set_xticks([place[level] for level in shown], names, **slanted)
        ax.set(xlabel=figure_text(settings["within"][0]), title=_title(title) if len(axes) > 1 else "")
        ax.margins(x=0.25 if len(ticks) < 4 else 0.05)
        if ax.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            ax.set_ylabel(AXES.get(settings["measure"]) or figure_text(settings["measure"]))
    if 1 < len(handles) <= MOST_IN_LEGEND:
        title = figure_text(", ".join(settings["within"][1:] or settings["between"]))
        figure.legend(handles.values(), handles, loc="outside right upper", title=title)
    return figure


def _rows(names: Sequence[str], columns: int = 1) -> tuple[Figure, Any]:
    """Axes with a labelled row for each name, from the top down."""
    height = 1.1 + 0.24 * len(names)
    width = style.ONE_AND_A_HALF if columns == 1 else style.TWO_COLUMNS
    figure, axes = style.subplots(1, columns, width=width, height=height, sharey=True, squeeze=False)
    axes[0, 0].set_yticks(range(len(names)), [figure_text(name) for name in names])
    axes[0, 0].set_ylim(len(names) - 0.5, -0.5)
    return figure, axes[0]


def distances(table: pd.DataFrame) -> Figure:
    table = table.loc[spread(table.index, MOST_ROWS)]
    figure, (ax,) = _rows(list(table["name"]))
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


def hmms(models: Mapping[str, HMM], grammar: Grammar) -> Figure:
    figure, axes = _panels(len(models), 2, 3.3 if len(models) > 1 else 4)
    for ax, (name, model) in zip(axes, models.items(), strict=True):
        diagrams.draw_hmm(ax, model, from_grammar(grammar))
        ax.set_title(_title(name))
    return figure


def ngrams(table: pd.DataFrame) -> Figure:
    """A column for each length, and a row for each of the two probabilities."""
    lengths, sets = list(table["length"].unique()), list(table["name"].unique())
    width = style.TWO_COLUMNS if len(lengths) > 1 else style.ONE_AND_A_HALF
    figure, axes = style.subplots(2, len(lengths), width=width, height=4.4, sharey=True, squeeze=False)
    for row, (column, axis) in zip(axes, {"trans": "HMM transition", "gen": "Generated"}.items(), strict=True):
        for ax, length in zip(row, lengths, strict=True):
            for index, name in enumerate(sets):
                own = table[(table["length"] == length) & (table["name"] == name)]
                look = {"linestyle": "none", "markersize": 3, "alpha": 0.7, "rasterized": len(table) > 5000}
                ax.plot(own[column], own["rt"], label=figure_text(name), **look, **style.series(index))
            ax.set(xlabel=f"{axis} probability", title=f"Length {length}" if column == "trans" else "")
        row[0].set_ylabel("Mean RT (ms)")
    if 1 < len(sets) <= MOST_IN_LEGEND:
        figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=min(len(sets), 4))
    return figure


def model_name(learner: str) -> str:
    return MODELS.get(learner, learner.replace("_", " ").capitalize())


def explained(people: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    figure, (ax,) = _rows([model_name(model) for model in summary["model"]])
    figure.set_figheight(0.7 + 0.4 * len(summary))
    for y, row in enumerate(summary.itertuples()):
        own = 100 * people["r_squared"][people["model"] == row.model]
        ax.plot(own, y + np.linspace(-0.25, 0.25, len(own)), ".", color=style.GREY, markersize=2.5, alpha=0.6)
        ax.hlines(y, 100 * row.r_squared_low, 100 * row.r_squared_high, color=style.BLUE)
        ax.plot(100 * row.r_squared, y, **style.series(0))
    ax.axvline(0, **style.BASELINE)
    ax.set_xlabel("Variance in RT explained (%)")
    return figure
