"""Figures and counts for the two pages that test the networks of Cleeremans & Destrebecqz (1997)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from seqknow.papers.cleeremans1997.settings import FLAT, GROUPS, INCREMENTAL, PAIR
from seqknow.papers.cleeremans1997.show import (
    LENGTH,
    NAMES,
    PROBE,
    condition_look,
    criterion_lines,
    error_bars,
    legend_above,
)
from seqknow.report import apa, style

PATTERN, NEITHER, BOTH, OTHER = "The paper’s pattern", "SRN learns neither", "SRN learns both", "Other"
OUTCOMES: dict[str, dict[str, Any]] = {
    PATTERN: {"color": style.GREEN, "marker": "o"},
    NEITHER: {"color": style.GREY, "marker": "x"},
    BOTH: {"color": style.ORANGE, "marker": "s"},
    OTHER: {"color": style.PURPLE, "marker": "^"},
}
LOSSES = {"squared": "Squared error", "cross_entropy": "Cross-entropy"}
MODELS = {"srn": "SRN", "srn_momentum": "SRN with momentum", "aarn": "AARN", "memoryless": "No memory"}
BIASES = {"symmetrical": "Symmetrical", "branches": "Biased at three nodes", "all": "Biased at all five"}


def outcomes(advantages: pd.DataFrame, criterion: float) -> pd.Series:
    """Each setting's outcome. `advantages` has a row a setting, and a column for each architecture and condition."""
    learns = advantages > criterion
    srn, aarn = learns["srn"], learns["aarn"].all(axis=1)
    cases = [srn[INCREMENTAL] & ~srn[FLAT] & aarn, ~srn.any(axis=1), srn.all(axis=1)]
    return pd.Series(np.select(cases, [PATTERN, NEITHER, BOTH], OTHER), advantages.index)


def tally(outcome: pd.Series) -> dict[str, int]:
    return {name: int((outcome == name).sum()) for name in OUTCOMES}


def scatter_figure(advantages: pd.DataFrame, default: pd.Series, criterion: float) -> Figure:
    figure, axes = style.subplots(1, 2, height=3.4)
    outcome = outcomes(advantages, criterion)
    for ax, architecture in zip(axes, PAIR, strict=True):
        own = advantages[architecture]
        ax.axline((0, 0), slope=1, color=style.GREY, linewidth=0.5, zorder=1)
        ax.axvline(criterion, **style.BASELINE)
        ax.axhline(criterion, **style.BASELINE)
        for name, look in OUTCOMES.items():
            chosen = own[outcome == name]
            ax.plot(chosen[FLAT], chosen[INCREMENTAL], linestyle="none", ms=3.2, alpha=0.75, label=name, **look)
        point = [default[architecture, group] for group in GROUPS]
        ax.plot(*point, "*", ms=10, mfc="white", color=style.INK, label="Our defaults")
        low, high = min(ax.get_xlim()[0], ax.get_ylim()[0]), max(ax.get_xlim()[1], ax.get_ylim()[1])
        ax.set(xlim=(low, high), ylim=(low, high), title=NAMES[architecture])
        ax.set(xlabel=f"After {FLAT} training (points)", ylabel=f"After {INCREMENTAL} training (points)")
    style.letter_panels(axes)
    legend_above(figure, axes[0])
    return figure


def map_figure(outcome: pd.Series) -> Figure:
    """A panel for each loss and fast rate. In it, initial weights go up, and momentum and then rate go across."""
    table = outcome.rename("outcome").reset_index()
    shape = table["loss"].nunique(), table["fast_rate"].nunique()
    figure, axes = style.subplots(*shape, height=0.9 + 1.45 * shape[0], sharex=True, sharey=True, squeeze=False)
    panels = table.sort_values("loss", ascending=False, kind="stable").groupby(["loss", "fast_rate"], sort=False)
    for ax, ((loss, fast_rate), own) in zip(axes.flat, panels, strict=True):
        y, weights = pd.factorize(own["initial_weights"], sort=True)
        step, rates = pd.factorize(own["rate"], sort=True)
        cluster, momenta = pd.factorize(own["momentum"], sort=True)
        pitch = len(rates) + 0.6
        x = step + pitch * cluster
        for name, look in OUTCOMES.items():
            chosen = (own["outcome"] == name).to_numpy()
            ax.plot(x[chosen], y[chosen], linestyle="none", markersize=4.5 if name == NEITHER else 7, **look)
        ax.set_xticks(np.unique(x), [f"{rate:g}".removeprefix("0") or "0" for rate in rates] * len(momenta))
        ax.set_yticks(range(len(weights)), [f"±{weight:g}" for weight in weights])
        fast = f"fast rate {fast_rate:g}" if fast_rate else "no fast weights"
        ax.set(title=f"{LOSSES[loss]}, {fast}", ylim=(-0.6, len(weights) - 0.4))
    for ax in axes[-1]:
        below = ax.secondary_xaxis(-0.17)
        below.set_xticks(pitch * np.arange(len(momenta)) + (len(rates) - 1) / 2, [f"momentum {m:g}" for m in momenta])
        below.tick_params(length=0)
        below.spines["bottom"].set_visible(False)
        below.set_xlabel("Learning rate")
    for ax in axes[:, 0]:
        ax.set_ylabel("Initial weights")
    keys = [Line2D([], [], linestyle="none", markersize=5, label=name, **look) for name, look in OUTCOMES.items()]
    figure.legend(handles=keys, loc="outside upper center", ncols=len(keys))
    return figure


def hidden_figure(cells: pd.DataFrame, criterion: float) -> Figure:
    figure, axes = style.subplots(1, 2, height=2.6, sharey=True)
    for ax, architecture in zip(axes, PAIR, strict=True):
        for group in GROUPS:
            own = cells.loc[architecture, group]
            error_bars(ax, own.index, own, **condition_look(group))
        criterion_lines(ax, criterion)
        _logarithmic(ax, own.index, "{:g}")
        ax.set(xlabel="Hidden units", title=NAMES[architecture])
    axes[0].set_ylabel(PROBE)
    axes[0].legend()
    style.letter_panels(axes)
    return figure


def variants_figure(cells: pd.DataFrame, labels: Mapping[tuple[str, str], str], criterion: float) -> Figure:
    """A row for each variant and architecture in `labels`."""
    figure, ax = style.subplots(height=0.85 + 0.25 * len(labels))
    rows = cells.reset_index("group").loc[list(labels)]
    for group in GROUPS:
        own = rows[rows["group"] == group]
        places = np.array([list(labels).index(key) for key in own.index]) + (-0.13 if group == FLAT else 0.13)
        ax.errorbar(own["advantage"], places, xerr=own["half_width"], ls="none", lw=0.8, **condition_look(group))
    criterion_lines(ax, criterion, vertical=True)
    ax.set_yticks(range(len(labels)), list(labels.values()))
    ax.set(xlabel=PROBE, ylim=(len(labels) - 0.5, -0.5))
    ax.grid(axis="y")
    legend_above(figure, ax)
    return figure


def variants_table(cells: pd.DataFrame, own: pd.DataFrame, labels: Mapping[tuple[str, str], str]) -> pd.DataFrame:
    """The frozen probe (`cells`) and the paper's measure (`own`), with a column for each in each condition."""
    both = pd.concat({"probe": cells["advantage"], "own": own["advantage"]}, axis=1).unstack("group").loc[list(labels)]
    return both.set_axis([" ".join(column) for column in both.columns], axis=1).assign(label=list(labels.values()))


def lengths_figure(scores: pd.DataFrame, criterion: float) -> Figure:
    figure, axes = style.subplots(1, 2, height=2.6)
    for ax, architecture in zip(axes, PAIR, strict=True):
        by_embedding(ax, scores[(scores["architecture"] == architecture) & (scores["measure"] == "probe")])
        ax.axhline(criterion, label="Criterion", **style.BASELINE)
        ax.set(ylabel=PROBE, title=NAMES[architecture])
    style.letter_panels(axes)
    legend_above(figure, axes[0])
    return figure


def by_embedding(ax: Axes, scores: pd.DataFrame) -> None:
    ax.axhline(0, color=style.GREY, linewidth=0.5)
    for place, (name, own) in enumerate(scores.groupby("embedding", sort=False)):
        shifted = own["embedding_length"] + 0.06 * (place - 0.5)
        error_bars(ax, shifted, own, label=str(name).capitalize(), **style.series(place))
    ax.set(xlabel=LENGTH, xticks=scores["embedding_length"].unique())


def degrees_figure(probe: pd.DataFrame, trained: pd.DataFrame, criterion: float) -> Figure:
    figure, axes = style.subplots(1, 2, height=2.9, sharey=True)
    for ax, cells, title in zip(axes, (probe, trained), ("Neutral embeddings", "The training material"), strict=True):
        for place, (model, name) in enumerate(MODELS.items()):
            error_bars(ax, cells.loc[model].index, cells.loc[model], label=name, **style.series(place))
        _logarithmic(ax, cells.loc["srn"].index, "{:g}:1")
        ax.set(xlabel="Odds of a head’s own token in training", title=title)
    criterion_lines(axes[0], criterion)
    axes[1].axhline(0, color=style.GREY, linewidth=0.5)
    axes[0].set_ylabel("Advantage at length 1 (points)")
    style.letter_panels(axes)
    legend_above(figure, axes[0])
    return figure


def reber_figure(networks: pd.DataFrame, mastery: float) -> Figure:
    figure, ax = style.subplots(width=style.ONE_AND_A_HALF, height=3)
    for place, (embedding, name) in enumerate(BIASES.items()):
        own, shift, look = networks[networks["embedding"] == embedding], 1.05 ** (place - 1), style.series(place)
        ax.plot(own["strings"] * shift, own["percent"], "o", color=look["color"], ms=2.5, mew=0, alpha=0.4)
        means = own.groupby("strings")["percent"].mean()
        ax.plot(means.index * shift, means, label=name, **look)
    ax.axhline(50, color=style.GREY, linewidth=0.5)
    ax.axhline(mastery, label="Mastery", **style.BASELINE)
    _logarithmic(ax, means.index, "{:,}")
    ax.set(xlabel="Training strings", ylabel="Right tail preferred (%)")
    ax.legend()
    return figure


def out_of(passed: pd.Series) -> str:
    return f"{apa.count(passed.sum())} of {apa.count(len(passed))}"


def _logarithmic(ax: Axes, ticks: pd.Index, form: str) -> None:
    ax.set_xscale("log")
    ax.set_xticks(list(ticks), [form.format(tick) for tick in ticks])
    ax.minorticks_off()
