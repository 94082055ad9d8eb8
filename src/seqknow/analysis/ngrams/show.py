"""The report's sentence and figure on RT and generation, n-gram by n-gram."""

import pandas as pd
from matplotlib.figure import Figure

from seqknow.report import apa, style
from seqknow.report.markup import figure_text
from seqknow.report.panels import MOST_IN_LEGEND
from seqknow.report.phrases import plural
from seqknow.settings import ALPHA

PREDICTORS = {"trans": "HMM transition probability", "gen": "Generated probability"}


def correlations_in_words(table: pd.DataFrame) -> str:
    tested = table[table["p_two_sided"].notna()]
    if tested.empty:
        return "The two correlations could not be compared: that takes four n-grams or more, with values that vary."
    significant = tested[tested["p_two_sided"] < ALPHA]
    counts = {"HMM's": (significant["t"] < 0).sum(), "generated share's": (significant["t"] > 0).sum()}
    found = []
    for side, count in counts.items():
        if count:
            found.append(f"the {side} correlation was significantly more negative in {count}")
    outcome = " and ".join(found) if found else "none showed a significant difference"
    return f"Of {plural(len(tested), 'comparison')}, {outcome}."


def r_as_text(r: float) -> str:
    return apa.number(r, zero=False)


def p_as_text(p: float) -> str:
    """For a column that is headed *p*."""
    return apa.p_value(p).removeprefix("*p* ").removeprefix("= ")


def ngram_figure(table: pd.DataFrame) -> Figure:
    """A column for each length, and a row for each of the two probabilities."""
    lengths = list(table["length"].unique())
    sets = list(table["name"].unique())
    width = style.TWO_COLUMNS if len(lengths) > 1 else style.ONE_AND_A_HALF
    figure, axes = style.subplots(2, len(lengths), width=width, height=4.4, sharey=True, squeeze=False)
    dots = {"linestyle": "none", "markersize": 3, "alpha": 0.7, "rasterized": len(table) > 5000}
    for column, length in enumerate(lengths):
        axes[0, column].set_title(f"Length {length}")
        for ax, (predictor, axis_label) in zip(axes[:, column], PREDICTORS.items(), strict=True):
            for index, name in enumerate(sets):
                points = table[(table["length"] == length) & (table["name"] == name)]
                ax.plot(points[predictor], points["rt"], label=figure_text(name), **dots, **style.series(index))
            ax.set_xlabel(axis_label)
    for ax in axes[:, 0]:
        ax.set_ylabel("Mean RT (ms)")
    if 1 < len(sets) <= MOST_IN_LEGEND:
        figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=min(len(sets), 4))
    return figure
