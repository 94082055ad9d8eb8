"""The report's sentence and figure on RT and generation, n-gram by n-gram."""

import pandas as pd
from matplotlib.figure import Figure

from seqknow.report import style
from seqknow.report.markup import figure_text
from seqknow.report.panels import MOST_IN_LEGEND
from seqknow.report.phrases import plural


def correlations_in_words(table: pd.DataFrame) -> str:
    tested = table[table["p_two_sided"].notna()]
    if tested.empty:
        return "The two correlations could not be compared: that takes four n-grams or more, with values that vary."
    signs = tested["t"][tested["p_two_sided"] < 0.05]
    sides = {"HMM's": (signs < 0).sum(), "generated share's": (signs > 0).sum()}
    found = [
        f"the {side} correlation was significantly more negative in {count}" for side, count in sides.items() if count
    ]
    return f"Of {plural(len(tested), 'comparison')}, {' and '.join(found) or 'none showed a significant difference'}."


def ngram_figure(table: pd.DataFrame) -> Figure:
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
