"""The one look of every figure: Okabe and Ito's colour-blind-safe palette, and the font that matplotlib ships."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE = "#0072B2"
VERMILLION = "#D55E00"
GREEN = "#009E73"
ORANGE = "#E69F00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
YELLOW = "#F0E442"
INK = "#222222"
GREY = "#808080"
PALE = "#EDEDED"
COLOURS = (BLUE, VERMILLION, GREEN, ORANGE, PURPLE, SKY, INK, YELLOW)
MARKERS = ("o", "s", "^", "v", "P", "X", "<", ">")

# The widths of a journal's figures, in inches.
ONE_COLUMN = 3.35
ONE_AND_A_HALF = 5.0
TWO_COLUMNS = 6.85

FONT = "DejaVu Sans"
# It has no Chinese, Japanese or Korean. Those of these fonts that the system has draw the characters that it lacks.
# TrueType fonts come first, since matplotlib embeds those best in a PDF.
FALLBACK_FONTS = (
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Arial Unicode MS",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Noto Sans SC",
    "Source Han Sans SC",
)

# Keywords for `Axes.plot`: a paper's printed values, and a line such as chance or zero.
PUBLISHED: dict[str, Any] = {"marker": "D", "linestyle": "none", "color": INK, "markerfacecolor": "none", "zorder": 5}
BASELINE: dict[str, Any] = {"color": GREY, "linewidth": 0.7, "linestyle": (0, (4, 3)), "zorder": 1}

_SETTINGS: dict[Any, Any] = {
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
    "xtick.labelsize": 7.5,
    "xtick.color": INK,
    "xtick.major.width": 0.6,
    "xtick.major.size": 3,
    "ytick.labelsize": 7.5,
    "ytick.color": INK,
    "ytick.major.width": 0.6,
    "ytick.major.size": 3,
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
    """Replace whatever matplotlib has been told, by an rc file or otherwise, with this style. A page calls this.

    >>> use()
    >>> mpl.rcParams["font.size"]
    8.0
    """
    installed = font_manager.get_font_names()
    mpl.rcdefaults()
    mpl.rcParams.update(_SETTINGS)
    mpl.rcParams["font.family"] = [FONT] + [font for font in FALLBACK_FONTS if font in installed]


def subplots(
    rows: int = 1, columns: int = 1, *, width: float = TWO_COLUMNS, height: float | None = None, **options: Any
) -> tuple[Figure, Any]:
    """A figure at its printed size, and its axes: one, or an array of `rows` by `columns`.

    `width` and `height` are in inches. Without a height, the panels get a pleasing shape. `options` are those of
    `Figure.subplots`, such as `sharey`.

    >>> figure, axes = subplots(1, 2, width=ONE_AND_A_HALF, height=2, sharey=True)
    >>> figure.get_size_inches().tolist(), len(axes)
    ([5.0, 2.0], 2)
    """
    panel_height = min(2.8, max(1.7, 0.78 * width / columns))
    figure = Figure(figsize=(width, height or rows * panel_height))
    return figure, figure.subplots(rows, columns, **options)


def series(index: int) -> dict[str, Any]:
    """Keywords for the series of a plot with this `index`, from 0. The marker tells it apart where colour cannot.

    >>> series(1)
    {'color': '#D55E00', 'marker': 's'}
    """
    lap, place = divmod(index, len(COLOURS))  # a colour that comes round again takes another marker
    return {"color": COLOURS[place], "marker": MARKERS[(index + lap) % len(MARKERS)]}


def letter_panels(axes: Iterable[Axes]) -> None:
    """Put A, B, ... at the top left of each of `axes`, row by row. A panel can have a centred title too.

    >>> figure, axes = subplots(1, 2)
    >>> letter_panels(axes)
    >>> axes[1].get_title(loc="left")
    'B'
    """
    for letter, panel in zip(ascii_uppercase, np.ravel(np.array(axes)), strict=False):
        panel.set_title(letter, loc="left", fontweight="bold", fontsize=10)
