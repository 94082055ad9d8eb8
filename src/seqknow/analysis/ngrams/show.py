"""The report's sentence and figure on RT and generation, n-gram by n-gram."""

import pandas as pd
from matplotlib.figure import Figure

from seqknow.analysis.ngrams.settings import SAME_PREDICTOR
from seqknow.report import apa, style
from seqknow.report.markup import figure_text
from seqknow.report.panels import MOST_IN_LEGEND, MOST_VECTOR_MARKS
from seqknow.report.phrases import plural
from seqknow.settings import ALPHA

PREDICTORS = {"trans": "HMM transition probability", "gen": "Generated probability"}


def controls_in_words(table: pd.DataFrame) -> str:
    if "controls" not in table:
        return (
            "The correlations control for nothing. People are slow on reversals (A-B-A) and avoid them when they "
            "generate, which can give a strong correlation without any learning."
        )
    return (
        "People are slow on reversals (A-B-A) and avoid them when they generate, and they treat repeats and some keys "
        "differently too, without having learned anything. So the correlations are partial: they control for the last "
        "symbol, and for repeats and reversals. Other habits, such as a liking for neighbouring keys, are not allowed "
        "for."
    )


def correlations_in_words(table: pd.DataFrame) -> str:
    """Which correlations are as shared knowledge would have them, how they compare, and why some do not."""
    tested = table[table["p_two_sided"].notna()]
    identical = (table["r_between"] > SAME_PREDICTOR).sum()
    too_few = len(table) - len(tested) - identical
    sentences = [_directions_in_words(table)]
    if len(tested):
        sentences.append(_differences_in_words(tested))
    if identical:
        sentences.append(
            f"In {plural(identical, 'row')} of the table the two probabilities are as good as identical, so there is "
            "no difference to test."
        )
    if too_few:
        sentences.append(
            f"In {plural(too_few, 'row')} of the table the two correlations could not be compared: that takes four "
            "n-grams more than there are controls, with values that vary."
        )
    return " ".join(sentences)


def _directions_in_words(table: pd.DataFrame) -> str:
    if table[["p_trans", "p_gen"]].isna().all(axis=None):
        return "No correlation could be computed."
    found = []
    for predictor, name in {"trans": "the HMM's probability", "gen": "the generated share"}.items():
        falls = (table[f"p_{predictor}"] < ALPHA) & (table[f"r_{predictor}"] < 0)
        if falls.any():
            found.append(f"{name} in {falls.sum()}")
    if not found:
        return "RT did not fall significantly with either probability, so there is no sign here of shared knowledge."
    return f"Of the table's {plural(len(table), 'row')}, RT fell significantly with {' and with '.join(found)}."


def _differences_in_words(tested: pd.DataFrame) -> str:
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
    """A column for each length, and a row for each of the two probabilities, adjusted if the correlations are."""
    if "rt_adjusted" in table:
        table = table.assign(rt=table["rt_adjusted"], trans=table["trans_adjusted"], gen=table["gen_adjusted"])
    lengths = sorted(table["length"].unique())
    sets = list(table["name"].unique())
    width = style.TWO_COLUMNS if len(lengths) > 1 else style.ONE_AND_A_HALF
    figure, axes = style.subplots(2, len(lengths), width=width, height=4.4, sharey=True, squeeze=False)
    dots = {"linestyle": "none", "markersize": 3, "alpha": 0.7, "rasterized": len(table) > MOST_VECTOR_MARKS}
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
