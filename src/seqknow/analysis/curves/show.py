"""The figure of a learning curve."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.container import ErrorbarContainer
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from seqknow.analysis.factors import column_of
from seqknow.analysis.show import set_names
from seqknow.report import style
from seqknow.report.markup import figure_text
from seqknow.report.panels import MOST_IN_LEGEND, panel_grid, panel_title, spread
from seqknow.symbols import label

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


def curve_panels(means: pd.DataFrame, settings: Mapping[str, Any]) -> tuple[pd.Series, pd.Series]:
    """Each row's panel and line. Groups are lines, or else panels if a second within factor takes the lines."""
    others, between = settings["within"][1:], settings["between"]
    factors = (between, others) if others else ([], between)
    panel, line = (pd.Series(set_names(means, own), means.index) for own in factors)
    return panel, line


def curve_figure(means: pd.DataFrame, settings: Mapping[str, Any]) -> Figure:
    panel, line = curve_panels(means, settings)
    levels = means[column_of(settings["within"][0])]
    ticks = sorted(set(levels)) if levels.dtype.kind in "if" else list(dict.fromkeys(levels))
    place = {level: level if levels.dtype.kind in "if" else index for index, level in enumerate(ticks)}
    step = min(np.diff(list(place.values())), default=1)
    panels, lines = spread(panel.unique()), list(line.unique())
    figure, axes = panel_grid(len(panels), 3, 2.8, sharey=True)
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
        ax.set(xlabel=figure_text(settings["within"][0]), title=panel_title(title) if len(axes) > 1 else "")
        ax.margins(x=0.25 if len(ticks) < 4 else 0.05)
        if ax.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            ax.set_ylabel(AXES.get(settings["measure"]) or figure_text(settings["measure"]))
    if 1 < len(handles) <= MOST_IN_LEGEND:
        title = figure_text(", ".join(settings["within"][1:] or settings["between"]))
        figure.legend(handles.values(), handles, loc="outside right upper", title=title)
    return figure
