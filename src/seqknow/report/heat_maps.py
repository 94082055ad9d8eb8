"""Grammars and hidden Markov models that are too large for arrows."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Rectangle

from seqknow.hmm.model import HMM
from seqknow.hmm.next_symbol import next_symbols, telling_contexts
from seqknow.report.markup import figure_text
from seqknow.report.style import INK, VERMILLION
from seqknow.symbols import label

MOST_TICKS = 64
MOST_WITH_NUMBERS = 36  # columns, in which there is room to write the probabilities
LEAST_WRITTEN = 0.1


def draw_next_symbols(ax: Axes, model: HMM, reference: HMM) -> None:
    """Draw into `ax` the `model`'s probability of each symbol after each of the `reference`'s last symbols.

    A cell is outlined where the reference makes that symbol likelier than equal odds would. The picture does not
    depend on how a fit happened to number its states, which in a large model cannot be matched to the reference's.

    >>> from seqknow.report import style
    >>> figure, ax = style.subplots()
    >>> cycle = HMM("AB", [1, 0], [[0, 1], [1, 0]], np.eye(2))
    >>> draw_next_symbols(ax, HMM("AB", [1, 0], [[0.3, 0.7], [1, 0]], np.eye(2)), cycle)
    >>> [words.get_text() for words in ax.texts]
    ['.30', '1', '.70']
    """
    contexts = telling_contexts(reference)
    expected = next_symbols(model, contexts).T
    symbols = [label(symbol) for symbol in model.symbols]
    are_short = max(map(len, symbols)) <= 2
    between_symbols = "\n" if are_short else ", "
    names = [between_symbols.join(symbols[code] for code in context) for context in contexts]
    _matrix(ax, expected, symbols, names, vmax=1, aspect="auto")
    ax.tick_params("x", rotation=0 if are_short else 90)
    context_words = "Last symbol" if len(contexts[0]) == 1 else f"Last {len(contexts[0])} symbols, in order"
    ax.set(xlabel=context_words, ylabel="Next symbol")

    is_strong = 1.001 / len(symbols) < next_symbols(reference, contexts).T
    outlines = [Rectangle((column - 0.45, row - 0.45), 0.9, 0.9) for row, column in np.argwhere(is_strong)]
    ax.add_collection(PatchCollection(outlines, facecolor="none", edgecolor=VERMILLION, linewidth=0.9))
    if len(contexts) <= MOST_WITH_NUMBERS:
        for row, column in np.argwhere(is_strong & ~np.isnan(expected) | (expected >= LEAST_WRITTEN)):
            probability = expected[row, column]
            colour = "white" if probability > 0.55 else INK
            ax.text(column, row, short_probability(probability), color=colour, size=5.5, ha="center", va="center")


def draw_steps(ax: Axes, steps: np.ndarray, names: Sequence[str], noun: str) -> None:
    """Draw the probability of a step from each node or state to each other one."""
    _matrix(ax, steps, names, names, vmax=None, aspect="equal")
    ax.tick_params("x", rotation=90)
    ax.set(xlabel=f"To {noun}", ylabel=f"From {noun}")


def short_probability(probability: float) -> str:
    return f"{probability:.2f}".replace("1.00", "1").removeprefix("0")


def _matrix(
    ax: Axes,
    values: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    vmax: float | None,
    aspect: Literal["equal", "auto"],
) -> None:
    image = ax.imshow(values, cmap="Blues", vmin=0, vmax=vmax, aspect=aspect, interpolation="none")
    ax.figure.colorbar(image, cax=ax.inset_axes((1.015, 0.1, 0.02, 0.8)), label="Probability")
    most_ticks = MOST_TICKS if aspect == "auto" else MOST_TICKS // 2  # a square is half as wide as a strip
    for axis, names in ((ax.xaxis, columns), (ax.yaxis, rows)):
        ticks = range(0, len(names), math.ceil(len(names) / most_ticks))
        axis.set_ticks(ticks, [figure_text(names[tick]) for tick in ticks])
        axis.set_tick_params(length=0, labelsize=5.5 if len(ticks) > most_ticks / 2 else 7)
    ax.spines[:].set_visible(True)
