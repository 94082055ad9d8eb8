"""Our participants beside their rivals: the scores, and the results that tell them apart."""

from collections.abc import Mapping
from textwrap import wrap
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from seqknow.papers.rival_names import NON_LEARNER, OURS
from seqknow.papers.verdicts import AGREES, DIFFERS, UNDECIDED
from seqknow.report import apa, style
from seqknow.report.markup import figure_text, text

WORDS = {AGREES: "reproduced", UNDECIDED: "undecided", DIFFERS: "not reproduced"}
BARS = {AGREES: style.BLUE, UNDECIDED: style.SKY, DIFFERS: style.PALE}
MARKS: dict[str, dict[str, Any]] = {
    AGREES: {"marker": "o", "color": style.BLUE, "markersize": 6},
    UNDECIDED: {"marker": "o", "color": style.GREY, "markerfacecolor": "none", "markersize": 5},
    DIFFERS: {"marker": "x", "color": style.VERMILLION, "markersize": 4.5},
}

Titles = Mapping[str, str]  # what each rival of one paper does


def name_of(variant: str, titles: Titles) -> str:
    if variant == OURS:
        return "Our participant"
    return f"One who {titles[variant]}"


def rivals_in_words(scores: pd.DataFrame, titles: Titles) -> str:
    """What one paper's rivals that learn score, as in "one who is an SRN reproduces 7"."""
    learners = scores[~scores["variant"].isin([OURS, NON_LEARNER])]
    return apa.listing(f"one who {text(titles[row.variant])} reproduces {row.agrees}" for row in learners.itertuples())


def ours_stand_out(scores: pd.DataFrame) -> bool:
    """Whether ours reproduce more of one paper's telling rows than any rival could, were its undecided rows its own."""
    is_ours = scores["variant"] == OURS
    at_best = scores["agrees"] + scores["undecided"]
    return bool(scores["agrees"][is_ours].item() > at_best[~is_ours].max())


def scores_figure(scores: pd.DataFrame, papers: Mapping[str, str], rivals: Mapping[str, Titles]) -> Figure:
    """A panel for each paper, with a bar for each participant. `papers` has their titles."""
    bars = scores.groupby("paper").size()[list(papers)]
    height = 0.55 + 0.5 * len(papers) + 0.2 * bars.sum()
    figure, axes = style.subplots(
        len(papers), width=style.ONE_AND_A_HALF, height=height, squeeze=False, sharex=True, height_ratios=bars
    )
    for ax, (paper, title) in zip(axes.flat, papers.items(), strict=True):
        _draw_scores(ax, scores[scores["paper"] == paper], rivals[paper])
        ax.set_title(figure_text(title), loc="left")
    axes[-1, 0].set_xlabel("Published results that a non-learner fails to reproduce")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _draw_scores(ax: Axes, scores: pd.DataFrame, titles: Titles) -> None:
    names = [figure_text(name_of(variant, titles)) for variant in scores["variant"]]
    counts = {AGREES: scores["agrees"], UNDECIDED: scores["undecided"]}
    counts[DIFFERS] = scores["telling"] - scores["agrees"] - scores["undecided"]
    left = 0
    for verdict, count in counts.items():
        bars = ax.barh(names, count, left=left, color=BARS[verdict], label=WORDS[verdict])
        left += count
    ax.bar_label(bars, [f"{row.agrees} of {row.telling}" for row in scores.itertuples()], padding=3)
    ax.set_xlim(0, max(ax.get_xlim()[1], 1.15 * scores["telling"].max(), 1))
    ax.invert_yaxis()
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.tick_params(axis="y", length=0)


def verdict_grid(variant_verdicts: pd.DataFrame, paper: str) -> pd.DataFrame:
    """One paper's predicted rows by its participants. Those that most of them reproduce come first."""
    is_participant = variant_verdicts["is_rival"] | (variant_verdicts["variant"] == OURS)
    rows = variant_verdicts[is_participant].query("paper == @paper and basis == 'predicted'")
    grid = rows.pivot(index="id", columns="variant", values="verdict")[rows["variant"].unique()]
    agrees = grid == AGREES
    order = agrees.assign(count=agrees.sum(axis=1)).sort_values(["count", *grid.columns], ascending=False)
    return grid.loc[order.index]


def tells_apart(grid: pd.DataFrame) -> pd.Series:
    """Whether one participant reproduces a row and another fails it."""
    return (grid == AGREES).any(axis=1) & (grid == DIFFERS).any(axis=1)


def grid_figure(grid: pd.DataFrame, results: pd.Series, titles: Titles) -> Figure:
    """A mark for each verdict of the grid. `results` has the words for each row, by its id."""
    figure, ax = style.subplots(height=1.1 + 0.25 * len(grid))
    for verdict, mark in MARKS.items():
        rows, columns = (grid == verdict).to_numpy().nonzero()
        ax.plot(columns, rows, linestyle="", **mark)
    ax.set_yticks(range(len(grid)), [_wrapped(results[name], 62) for name in grid.index], fontsize=7)
    ax.set_xticks(range(grid.shape[1]), [_wrapped(name_of(name, titles), 11) for name in grid.columns])
    ax.set(xlim=(-0.5, grid.shape[1] - 0.5), ylim=(len(grid) - 0.5, -0.5))
    ax.xaxis.tick_top()
    ax.tick_params(length=0)
    ax.grid(axis="y")
    ax.spines[:].set_visible(False)
    keys = [Line2D([], [], linestyle="", label=WORDS[verdict], **mark) for verdict, mark in MARKS.items()]
    figure.legend(handles=keys, loc="outside lower right", ncols=3)
    return figure


def _wrapped(words: str, width: int) -> str:
    return "\n".join(figure_text(line) for line in wrap(words, width))
