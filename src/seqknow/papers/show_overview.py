"""The ledger at a glance: three questions, which are never added up, with a bar for each paper."""

from collections.abc import Mapping
from textwrap import fill

import pandas as pd
from matplotlib.figure import Figure

from seqknow.papers.show_ledger import tested
from seqknow.papers.show_rivals import BARS
from seqknow.papers.verdicts import AGREES, DIFFERS, UNDECIDED
from seqknow.report import style
from seqknow.report.markup import figure_text

ANSWERS = {AGREES: "yes", UNDECIDED: "undecided", DIFFERS: "no"}


def answers_by_question(claims: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """For each question, the number of results with each verdict: papers by verdicts."""
    checked = claims.dropna(subset="consistent")
    models = tested(claims, "model")
    rows = {
        "Do the printed numbers fit each other?": checked.assign(
            verdict=checked["consistent"].map({True: AGREES, False: DIFFERS})
        ),
        "Do the papers' own simulations come out again, at our settings?": models[~models["other_paper"]],
        "Do our simulated people show the papers' signs of learning?": claims[claims["telling"]],
    }
    return {
        question: pd.crosstab(asked["paper"], asked["verdict"]).reindex(columns=list(ANSWERS), fill_value=0)
        for question, asked in rows.items()
        if len(asked)
    }


def overview_figure(claims: pd.DataFrame, papers: Mapping[str, str]) -> Figure:
    """A panel for each question. `papers` has their titles.

    It is narrow enough for a phone, where bars that were cut off would look full.
    """
    answers = answers_by_question(claims)
    bars = [len(counts) for counts in answers.values()]
    height = 0.3 + 0.35 * len(bars) + 0.32 * sum(bars)
    figure, axes = style.subplots(len(bars), width=style.ONE_COLUMN, height=height, squeeze=False, height_ratios=bars)
    for ax, (question, counts) in zip(axes.flat, answers.items(), strict=True):
        counts = counts.loc[[paper for paper in papers if paper in counts.index]]
        totals = counts.sum(axis=1)
        names = [fill(figure_text(papers[paper]), 20) for paper in counts.index]
        left = 0
        for verdict, answer in ANSWERS.items():
            shares = counts[verdict] / totals
            drawn = ax.barh(names, shares, left=left, color=BARS[verdict], label=answer)
            left += shares
        ax.bar_label(drawn, [f"{yes} of {total}" for yes, total in zip(counts[AGREES], totals, strict=True)], padding=3)
        heading = fill(question, 45)
        ax.annotate(heading, (0.01, 1.05), xycoords=("figure fraction", "axes fraction"), va="bottom", weight="bold")
        ax.set(xlim=(0, 1.4), xticks=[])
        ax.invert_yaxis()
        ax.tick_params(axis="y", length=0)
        ax.spines[:].set_visible(False)
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure
