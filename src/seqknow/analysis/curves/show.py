"""A curve with error bars, for any page, and the report's figure and caption of a learning curve."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.container import ErrorbarContainer
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from seqknow.analysis.factors import column_of
from seqknow.analysis.show import dropped, measure, set_names, subset
from seqknow.report import style
from seqknow.report.markup import figure_text, text
from seqknow.report.panels import MOST_IN_LEGEND, MOST_PANELS, panel_grid, panel_title, spread
from seqknow.report.phrases import names, with_code
from seqknow.symbols import label

MOST_TICKS = 12
AXES = {
    "mean_rt": "Mean RT (ms)",
    "median_rt": "Median RT (ms)",
    "error_rate": "Errors (%)",
    "accuracy": "Correct (%)",
}


def draw_curve(ax: Axes, x: ArrayLike, means: ArrayLike, half_widths: ArrayLike, **look: Any) -> ErrorbarContainer:
    """Draw `means` at `x` with error bars, and return the handle for a legend.

    `half_widths` has a value for each mean or, for uneven bars, a row of reaches down and one of reaches up. `look`
    has keywords for `plot`, such as those of `style.series`.
    """
    return ax.errorbar(x, means, half_widths, **{"elinewidth": 0.8, **look})


def curve_caption(means: pd.DataFrame, settings: Mapping[str, Any], sample: Any, notes: Iterable[str]) -> str:
    """`means`, `sample` and `notes` are the curve's part of the tables `curves`, `curve_samples` and `curve_notes`."""
    sentences = [f"**{text(settings['title'])}.**"] if settings["title"] else []
    factors = names([*settings["within"], *settings["between"]])
    intervals = f"{100 * settings['confidence']:g}% intervals"
    sentences.append(
        f"The {measure(settings)} by {factors}, with {intervals} (*N* = {sample.n}), on {subset(settings)}."
    )
    sentences += [with_code(note) for note in notes]
    sentences.append(dropped(sample.dropped))
    panel_factors, _ = _panels_and_lines(settings)
    panels = len(set(set_names(means, panel_factors)))
    if panels > MOST_PANELS:
        sentences.append(f"{MOST_PANELS} of the {panels} groups are drawn.")
    return " ".join(sentences)


def curve_figure(means: pd.DataFrame, settings: Mapping[str, Any]) -> Figure:
    panel_factors, line_factors = _panels_and_lines(settings)
    panel_of = pd.Series(set_names(means, panel_factors), means.index)
    line_of = pd.Series(set_names(means, line_factors), means.index)
    panels = spread(panel_of.unique())
    lines = list(line_of.unique())

    levels = means[column_of(settings["within"][0])]
    places = _places(levels)
    step = min(np.diff(list(places.values())), default=1)
    figure, axes = panel_grid(len(panels), across=3, height=2.8, sharey=True)
    handles: dict[str, Any] = {}
    for ax, panel in zip(axes, panels, strict=True):
        for index, line in enumerate(lines):
            points = means[(panel_of == panel) & (line_of == line)]
            if points.empty:
                continue
            aside = 0.25 * step * (index - (len(lines) - 1) / 2) / max(len(lines), 3)  # so that no bar hides another
            x = [places[level] + aside for level in levels[points.index]]
            handles[figure_text(line)] = draw_curve(ax, x, points["mean"], points["half_width"], **style.series(index))
        _label_levels(ax, places, len(axes))
        ax.set_xlabel(figure_text(settings["within"][0]))
        if len(axes) > 1:
            ax.set_title(panel_title(panel))
        if ax.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            ax.set_ylabel(AXES.get(settings["measure"]) or figure_text(settings["measure"]))
    if 1 < len(handles) <= MOST_IN_LEGEND:
        figure.legend(handles.values(), handles, loc="outside right upper", title=figure_text(", ".join(line_factors)))
    return figure


def _panels_and_lines(settings: Mapping[str, Any]) -> tuple[list[str], list[str]]:
    """The factors of each. Groups are lines, or else panels if a second within factor takes the lines."""
    further_within = settings["within"][1:]
    if further_within:
        return settings["between"], further_within
    return [], settings["between"]


def _places(levels: pd.Series) -> dict[Any, float]:
    """Where each level lies on the x axis: a number at its value, and anything else at its turn."""
    if levels.dtype.kind in "if":
        return {level: level for level in sorted(set(levels))}
    return {level: place for place, level in enumerate(dict.fromkeys(levels))}


def _label_levels(ax: Axes, places: Mapping[Any, float], panels: int) -> None:
    shown = list(places)[:: math.ceil(len(places) / MOST_TICKS)]
    labels = [figure_text(label(level)) for level in shown]
    is_crowded = panels * sum(map(len, labels)) > 70  # characters across the figure
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if is_crowded else {}
    ax.set_xticks([places[level] for level in shown], labels, **slant)
    ax.margins(x=0.25 if len(places) < 4 else 0.05)
