"""Figures and wording for the pages on the distance, on transitions and on false positives."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from seqknow.report import apa, style

CUES = {False: "Without the cue", True: "With the cue"}
UNITS = {2: "Bigrams", 3: "Trigrams", 4: "Quadruples"}
PREDICTORS = {"trans": "HMM transitions", "gen": "Generated, continued", "gen_all_prefixes": "Generated, all"}


def share(value: float) -> str:
    return apa.percent(value, 0)


def r(value: float) -> str:
    return apa.number(value, zero=False)


def with_range(row: Any, digits: int = 2, zero: bool = False) -> str:
    """A row's median and its 95% range."""
    return f"{apa.number(row['median'], digits, zero)} {apa.interval(row['low'], row['high'], digits, zero)}"


def pooled_error(cells: pd.DataFrame) -> pd.DataFrame:
    """The bias with its standard error, and the SD, over all sources, by cue and size."""
    groups = cells.assign(variance=cells["sd"] ** 2, squared_se=cells["bias_se"] ** 2).groupby(["cue", "symbols"])
    se = np.sqrt(groups["squared_se"].sum()) / groups.size()
    return pd.DataFrame({"bias": groups["bias"].mean(), "se": se, "sd": np.sqrt(groups["variance"].mean())})


def error_figure(cells: pd.DataFrame) -> Figure:
    figure, (truth, bias, spread) = style.subplots(1, 3, height=2.5)
    pooled = pooled_error(cells)
    for index, (cue, name) in enumerate(CUES.items()):
        own = cells[(cells["cue"] == cue) & (cells["size"] == 1)]
        _ranges(truth, own["true"] + 0.02 * (index - 0.5), own, **style.series(index), linestyle="none")
        means = pooled.xs(cue)
        bias.errorbar(means.index, means["bias"], 1.96 * means["se"], elinewidth=0.8, **style.series(index))
        spread.plot(means["sd"], label=name, **style.series(index))
    truth.axline((0, 0), slope=1, **style.BASELINE)
    truth.set(xlabel="True distance", ylabel="Fitted distance")
    bias.axhline(0, **style.BASELINE)
    for ax, name in ((bias, "Bias"), (spread, "Standard deviation")):
        sizes = sorted(cells["symbols"].unique())
        ax.set(xscale="log", xlabel="Symbols", ylabel=name)
        ax.set_xticks(sizes, map(apa.count, sizes))
        ax.xaxis.set_minor_locator(NullLocator())
    spread.set_ylim(0)
    spread.legend(loc="upper right", borderaxespad=0)
    style.letter_panels([truth, bias, spread])
    return figure


def guessing_figure(distances: pd.Series, true: float, printed: dict[str, float]) -> Figure:
    figure, ax = style.subplots(width=style.ONE_AND_A_HALF, height=2.5)
    top = ax.hist(distances[np.isfinite(distances)], 40, color=style.SKY, edgecolor="white")[0].max()
    ax.axvline(true, **style.BASELINE | {"zorder": 3}, label="True distance of guessing")
    ax.plot(list(printed.values()), [1.08 * top] * len(printed), label="Printed", **style.PUBLISHED)
    for name, value in printed.items():
        side = -1 if value < true else 1
        align = "right" if side < 0 else "left"
        ax.annotate(name, (value, 1.08 * top), (3 * side, 5), textcoords="offset points", ha=align, fontsize=7.5)
    ax.set(xlabel="Fitted distance (nats per symbol)", ylabel="Data sets", ylim=(0, 1.25 * top))
    ax.set_xlim(min(printed.values()) - 0.15)
    ax.legend(loc="center right")
    return figure


def bic_figure(fits: pd.DataFrame, cells: pd.DataFrame, printed: list[float]) -> Figure:
    figure, (margin, wins) = style.subplots(1, 2, height=2.6, sharex=True)
    own = fits[fits["size"] == 1]
    jitter = 0.03 * (own["draw"] * 0.618 % 1 - 0.5)
    margin.plot(own["true"] + jitter, own["markov_bic"] - own["bic"], ".", color=style.series(1)["color"], ms=2.5)
    margin.axhline(0, **style.BASELINE)
    margin.set_ylabel("Chain's BIC − HMM's BIC")
    for index, (symbols, cell) in enumerate(cells.groupby("symbols")):
        wins.plot(cell["true"], cell["hmm_wins"], label=apa.count(symbols), **style.series(index))
    wins.set(ylabel="The HMM has the lower BIC", ylim=(-0.04, 1.04))
    wins.yaxis.set_major_formatter(PercentFormatter(1))
    wins.legend(title="Symbols", loc="upper left", bbox_to_anchor=(1, 1))
    for ax in (margin, wins):
        ax.axvspan(min(printed), max(printed), color=style.PALE, zorder=0)
        ax.set_xlabel("True distance")
    style.letter_panels([margin, wins])
    return figure


def table1_figure(table1: pd.DataFrame) -> Figure:
    figure, axes = style.subplots(1, 2, height=2.5, sharex=True, sharey=True)
    for ax, (column, name) in zip(axes, {"trans": "HMM transition", "gen": "Generated"}.items(), strict=True):
        ax.plot(table1[column], table1["rt"], **style.PUBLISHED)
        ends = np.array([table1[column].min(), table1[column].max()])
        ax.plot(ends, np.polyval(np.polyfit(table1[column], table1["rt"], 1), ends), color=style.GREY)
        ax.set_xlabel(f"{name} probability")
    axes[0].set_ylabel("Reaction time (ms)")
    style.letter_panels(axes)
    return figure


def predictor_figure(predictors: pd.DataFrame, printed: dict[tuple[int, int, str], float]) -> Figure:
    """`printed` has the paper's correlations by length, session and predictor."""
    lengths = predictors["length"].unique()
    figure, axes = style.subplots(1, len(lengths), height=2.9, sharey=True, squeeze=False)
    for ax, length in zip(axes[0], lengths, strict=True):
        for index, (predictor, name) in enumerate(PREDICTORS.items()):
            own = predictors[(predictors["length"] == length) & (predictors["predictor"] == predictor)]
            _ranges(ax, own["session"] + 0.2 * (index - 1), own, label=name, linestyle="none", **style.series(index))
        places = {
            session + 0.2 * (list(PREDICTORS).index(predictor) - 1): value
            for (own_length, session, predictor), value in printed.items()
            if own_length == length
        }
        ax.plot(list(places), list(places.values()), label="Printed", **style.PUBLISHED)
        ax.axhline(0, **style.BASELINE)
        ax.set(title=UNITS.get(length, f"{length}-grams"), xlabel="Session", xticks=predictors["session"].unique())
    axes[0, 0].set_ylabel("Correlation with RT")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    style.letter_panels(axes)
    return figure


def _ranges(ax: Axes, x: pd.Series, rows: pd.DataFrame, **look: Any) -> None:
    ax.vlines(x, rows["low"], rows["high"], color=look["color"], linewidth=0.8)
    ax.plot(x, rows["median"], **look)
