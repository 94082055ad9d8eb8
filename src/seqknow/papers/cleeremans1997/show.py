"""The looks and the phrases that the three pages on Cleeremans & Destrebecqz (1997) share."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from seqknow.analysis.curves.show import draw_curve
from seqknow.papers.cleeremans1997.learning import PAPERS_MEASURE, PROBE
from seqknow.papers.cleeremans1997.settings import FLAT, INCREMENTAL, PEOPLE
from seqknow.report import apa, style

NAMES = {"srn": "SRN", "aarn": "AARN", "jordan": "Jordan", "buffer": "Buffer", PEOPLE: "Participants"}
MEASURES = {PAPERS_MEASURE: "The paper’s measure", PROBE: "Our frozen probe"}
COLOURS = {FLAT: style.BLUE, INCREMENTAL: style.VERMILLION}
MARKERS = {FLAT: "o", INCREMENTAL: "s"}
ZERO_LINE: dict[str, Any] = {"color": style.GREY, "linewidth": 0.5, "zorder": 1}


def estimate(row: Any, digits: int = 2) -> str:
    """An advantage with the half-width of its 95% interval."""
    return f"{apa.number(row['advantage'], digits)} ± {apa.number(row['half_width'], digits)}"


def bold_if_learned(row: Any) -> str:
    """A table's cell, for a row of scores with the column `learns`."""
    return f"**{estimate(row)}**" if row["learns"] else estimate(row)


def points(criterion: float) -> str:
    return "1 point" if criterion == 1 else f"{criterion:g} points"


def out_of(count: int, total: int) -> str:
    return f"{apa.count(count)} of {apa.count(total)}"


def learned_in(learns: pd.Series) -> str:
    """Words to follow an architecture's name. `learns` is true or false for each condition."""
    if learns[FLAT] and learns[INCREMENTAL]:
        return "learned in both conditions"
    if learns[FLAT]:
        return f"learned in the {FLAT} condition only"
    if learns[INCREMENTAL]:
        return f"learned in the {INCREMENTAL} condition only"
    return "learned in neither condition"


def condition_look(group: str) -> dict[str, Any]:
    return {"color": COLOURS[group], "marker": MARKERS[group], "label": group}


def plot_advantages(ax: Axes, x: Any, rows: pd.DataFrame, **look: Any) -> None:
    """Each row's advantage, with its 95% interval."""
    draw_curve(ax, x, rows["advantage"], rows["half_width"], **look)


def logarithmic_x(ax: Axes, ticks: Iterable[float], form: str) -> None:
    """A logarithmic axis with just these ticks, each written in a `form` such as "{:g}"."""
    places = list(ticks)
    ax.set_xscale("log")
    ax.set_xticks(places, [form.format(place) for place in places])
    ax.minorticks_off()


def legend_above(figure: Figure, ax: Axes) -> None:
    """The legend of one panel, in a row above the whole figure."""
    handles, labels = ax.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=len(labels))
