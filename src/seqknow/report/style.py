"""The one look of every figure: Okabe and Ito's colour-blind-safe palette, and the font that matplotlib ships."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, VERMILLION, GREEN, ORANGE, PURPLE, SKY, YELLOW = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
    "#F0E442",
)
INK, GREY, PALE = "#222222", "#808080", "#EDEDED"
COLOURS = (BLUE, VERMILLION, GREEN, ORANGE, PURPLE, SKY, INK, YELLOW)
MARKERS = ("o", "s", "^", "v", "P", "X", "<", ">")

ONE_COLUMN, ONE_AND_A_HALF, TWO_COLUMNS = 3.35, 5.0, 6.85  # inches

# Keywords for `Axes.plot`: a paper's printed values, and a line such as chance or zero.
PUBLISHED: dict[str, Any] = {"marker": "D", "linestyle": "none", "color": INK, "markerfacecolor": "none", "zorder": 5}
BASELINE: dict[str, Any] = {"color": GREY, "linewidth": 0.7, "linestyle": (0, (4, 3)), "zorder": 1}

_SETTINGS: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 8,
    "text.color": INK,
    "text.hinting": "none",  # or the layout measures text narrower than SVG and PDF draw it
    "axes.titlesize": 8.5,
    "axes.labelsize": 8,
    "axes.labelcolor": INK,
    "axes.edgecolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": cycler(color=COLOURS),
    **{
        f"{axis}tick.{key}": value
        for axis in "xy"
        for key, value in {"labelsize": 7.5, "color": INK, "major.width": 0.6, "major.size": 3}.items()
    },
    "lines.linewidth": 1.2,
    "lines.markersize": 4,
    "lines.markeredgewidth": 0.8,
    "patch.linewidth": 0.6,
    "grid.color": PALE,
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "legend.title_fontsize": 7.5,
    "legend.handlelength": 1.8,
    "image.cmap": "cividis",
    "figure.figsize": (TWO_COLUMNS, 2.8),
    "figure.titlesize": 9,
    "figure.labelsize": 8,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.w_pad": 0.06,
    "figure.constrained_layout.h_pad": 0.06,
    "savefig.dpi": 300,  # of rasterised parts
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "svg.hashsalt": "seqknow",  # or ids are random
}


def use() -> None:
    """Replace whatever matplotlib has been told, by an rc file or otherwise, with this style."""
    mpl.rcdefaults()
    mpl.rcParams.update(_SETTINGS)


def subplots(
    rows: int = 1, columns: int = 1, *, width: float = TWO_COLUMNS, height: float | None = None, **options: Any
) -> tuple[Figure, Any]:
    """A figure at its printed size, in inches, and its axes. `options` are those of `Figure.subplots`."""
    figure = Figure(figsize=(width, height or rows * min(2.8, max(1.7, 0.78 * width / columns))))
    return figure, figure.subplots(rows, columns, **options)


def series(index: int) -> dict[str, Any]:
    """Keywords for the index-th series of a plot. The marker tells it apart where there is no colour."""
    return {"color": COLOURS[index % len(COLOURS)], "marker": MARKERS[(index + index // len(COLOURS)) % len(MARKERS)]}


def letter_panels(axes: Iterable[Axes]) -> None:
    for letter, panel in zip(ascii_uppercase, np.ravel(np.array(axes)), strict=False):
        panel.set_title(letter, loc="left", fontweight="bold", fontsize=10)
