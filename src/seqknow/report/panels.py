"""Figures with a panel or a row for each of any number of things."""

import math
from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from seqknow.report import style
from seqknow.report.markup import figure_text

MOST_PANELS = 12
MOST_IN_LEGEND = 12
MOST_ROWS = 48
MOST_VECTOR_MARKS = 5000  # more dots than this in a figure are drawn as pixels, since each takes 150 bytes of the page


def spread(items: Sequence, most: int = MOST_PANELS) -> list:
    """All the items or, of too many, some at even steps from the first to the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[place] for place in places.round().astype(int)]


def panel_grid(count: int, across: int, height: float, **options: Any) -> tuple[Figure, list[Axes]]:
    """A figure with `count` panels, `across` to a row, each `height` inches high. `options` are for `subplots`."""
    columns = 2 if count == 4 else min(count, across)
    rows = math.ceil(count / columns)
    width = style.ONE_AND_A_HALF if count == 1 else style.TWO_COLUMNS
    figure, axes = style.subplots(rows, columns, width=width, height=rows * height, squeeze=False, **options)
    for spare in axes.flat[count:]:
        spare.remove()
    return figure, list(axes.flat[:count])


def panel_title(name: str) -> str:
    return figure_text(fill(name, 36, break_on_hyphens=False))


def labelled_rows(names: Sequence[str], columns: int = 1) -> tuple[Figure, Any]:
    """Axes with a labelled row for each name, from the top down."""
    height = 1.1 + 0.24 * len(names)
    width = style.ONE_AND_A_HALF if columns == 1 else style.TWO_COLUMNS
    figure, axes = style.subplots(1, columns, width=width, height=height, sharey=True, squeeze=False)
    axes[0, 0].set_yticks(range(len(names)), [figure_text(name) for name in names])
    axes[0, 0].set_ylim(len(names) - 0.5, -0.5)
    return figure, axes[0]
