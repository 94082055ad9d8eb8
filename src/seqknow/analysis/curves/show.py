"""A curve with error bars, for any page, and the report's figure and caption of a learning curve."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.container import ErrorbarContainer
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from seqknow.analysis.factors import column_of
from seqknow.analysis.show import dropped, in_order, measure, set_names, subset
from seqknow.report import style
from seqknow.report.labels import Labels, capitalised
from seqknow.report.markup import figure_text, text
from seqknow.report.page import Page
from seqknow.report.panels import MOST_IN_LEGEND, MOST_PANELS, panel_grid, panel_title, spread
from seqknow.report.phrases import names
from seqknow.symbols import label

MOST_TICKS = 12
MOST_NAMED_TICKS = 30
AXES = {
    "mean_rt": "Mean RT (ms)",
    "median_rt": "Median RT (ms)",
    "error_rate": "Errors (%)",
    "accuracy": "Correct (%)",
    "regular_rate": "Regular responses (%)",
    "repeat_rate": "Repeats (%)",
    "reversal_rate": "Reversals (%)",
}


def draw_curve(ax: Axes, x: ArrayLike, means: ArrayLike, half_widths: ArrayLike, **look: Any) -> ErrorbarContainer:
    """Draw `means` at `x` with error bars, and return the handle for a legend.

    `half_widths` has a value for each mean or, for uneven bars, a row of reaches down and one of reaches up. `look`
    has keywords for `plot`, such as those of `style.series`.
    """
    return ax.errorbar(x, means, half_widths, **{"elinewidth": 0.8, **look})


def intervals_in_words(curves: Iterable[Mapping[str, Any]]) -> str:
    """What the points and bars of the curves with these settings show."""
    kinds = {settings["intervals"] for settings in curves}
    sentences = ["A point is the mean of the participants' own values, and its bar a confidence interval."]
    if "within" in kinds:
        sentences.append(
            "A within-subject interval is that of {cite:t}`loftus1994`. It serves to compare points of one group, and "
            "not to compare groups with each other or a point with chance."
        )
    if "between" in kinds:
        sentences.append(
            "A between-subject interval is the *t* interval of that point's own mean. It serves to compare groups, or "
            "a point with chance, and not to compare points of one group."
        )
    return " ".join(sentences)


def curve_caption(
    page: Page, means: pd.DataFrame, settings: Mapping[str, Any], sample: Any, notes: Iterable[str]
) -> str:
    """`means`, `sample` and `notes` are the curve's part of the tables `curves`, `curve_samples` and `curve_notes`."""
    labels = page.labels
    sentences = [f"**{text(settings['title'])}.**"] if settings["title"] else []
    measured = text(capitalised(measure(settings, labels)))
    factors = names(map(labels.column, [*settings["within"], *settings["between"]]))
    intervals = f"{100 * settings['confidence']:g}% {settings['intervals']}-subject intervals"
    sentences.append(f"{measured} by {factors}.")
    sentences.append(f"Bars are {intervals} (*N* = {sample.n}). The points are from {subset(settings, page)}.")
    if settings["chance"] is not None:
        sentences.append(f"The dashed line is chance ({text(label(settings['chance']))}).")
    sentences += [text(labels.message(note)) for note in notes]
    sentences.append(dropped(sample.dropped))
    panels = len(set(set_names(means, _roles(settings).panels, labels)))
    if panels > MOST_PANELS:
        sentences.append(f"{MOST_PANELS} of the {panels} groups are drawn.")
    return " ".join(sentences)


def curve_figure(means: pd.DataFrame, settings: Mapping[str, Any], labels: Labels) -> Figure:
    roles = _roles(settings)
    means = means.assign(
        panel_name=set_names(means, roles.panels, labels), line_name=set_names(means, roles.lines, labels)
    )
    panels = spread(in_order(means, roles.panels, labels)["panel_name"].unique())
    lines = list(in_order(means, roles.lines, labels)["line_name"].unique())
    places = _places(means[column_of(roles.axis)], roles.axis, labels)
    means = means.assign(x_place=[places[level] for level in means[column_of(roles.axis)]]).sort_values("x_place")
    step = min(np.diff(list(places.values())), default=1)
    joined = "solid" if settings["within"] else "none"  # a line joins the values of the same people

    figure, axes = panel_grid(len(panels), across=3, height=2.8, sharey=True)
    handles: dict[str, Any] = {}
    for ax, panel in zip(axes, panels, strict=True):
        for index, line in enumerate(lines):
            points = means[(means["panel_name"] == panel) & (means["line_name"] == line)]
            if points.empty:
                continue
            aside = 0.25 * step * (index - (len(lines) - 1) / 2) / max(len(lines), 3)  # so that no bar hides another
            look = {"linestyle": joined, **style.series(index)}
            curve = draw_curve(ax, points["x_place"] + aside, points["mean"], points["half_width"], **look)
            handles[figure_text(line)] = curve
        if settings["chance"] is not None:
            ax.axhline(settings["chance"], **style.BASELINE)
        _label_levels(ax, {place: labels.level(roles.axis, level) for level, place in places.items()}, len(axes))
        ax.set_xlabel(figure_text(labels.heading(roles.axis)))
        if len(axes) > 1:
            ax.set_title(panel_title(panel))
        if ax.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            ax.set_ylabel(AXES.get(settings["measure"]) or figure_text(labels.heading(settings["measure"])))
    if 1 < len(handles) <= MOST_IN_LEGEND:
        title = figure_text(capitalised(", ".join(map(labels.column, roles.lines))))
        figure.legend(handles.values(), handles, loc="outside upper left", ncols=min(len(handles), 4), title=title)
    return figure


class _Roles(NamedTuple):
    axis: str
    lines: list[str]
    panels: list[str]


def _roles(settings: Mapping[str, Any]) -> _Roles:
    """What each factor is drawn as. Groups are lines, or else panels if a second within factor takes the lines."""
    if len(settings["within"]) > 1:
        return _Roles(settings["within"][0], lines=settings["within"][1:], panels=settings["between"])
    factors = [*settings["within"], *settings["between"]]
    return _Roles(factors[0], lines=factors[1:], panels=[])


def _places(levels: pd.Series, factor: str, labels: Labels) -> dict[Any, float]:
    """Where each level lies on the x axis, from the left. Rising numbers lie at their values, and all else in turn."""
    are_numbers = levels.dtype.kind in "if"
    in_turn = labels.order(factor, sorted(levels) if are_numbers else levels)
    if are_numbers and in_turn == sorted(in_turn):
        return {level: level for level in in_turn}
    return {level: place for place, level in enumerate(in_turn)}


def _label_levels(ax: Axes, words_at: Mapping[float, str], panels: int) -> None:
    """Numbers are thinned out sooner than names, since a reader can tell which numbers lie between."""
    are_numbers = all(words.replace(".", "").isdigit() for words in words_at.values())
    most = MOST_TICKS if are_numbers else MOST_NAMED_TICKS
    shown = list(words_at)[:: math.ceil(len(words_at) / most)]
    ticks = [figure_text(words_at[place]) for place in shown]
    is_crowded = panels * sum(map(len, ticks)) > 70  # characters across the figure
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if is_crowded else {}
    ax.set_xticks(shown, ticks, **slant)
    ax.margins(x=0.25 if len(words_at) < 4 else 0.05)
