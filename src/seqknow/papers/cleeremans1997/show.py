"""Figures and words for the pages on Cleeremans & Destrebecqz (1997), which compare likely and unlikely tails."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from seqknow.grammar import Grammar
from seqknow.papers.cleeremans1997.settings import FLAT, GROUPS, INCREMENTAL, PEOPLE
from seqknow.report import apa, diagrams, style

NAMES = {"srn": "SRN", "aarn": "AARN", "jordan": "Jordan", "buffer": "Buffer", PEOPLE: "Participants"}
COLOURS = {FLAT: style.BLUE, INCREMENTAL: style.VERMILLION}
MARKERS = {FLAT: "o", INCREMENTAL: "s"}
PROBE = "Frozen probe (points)"
LENGTH = "Embedding length"


def cells(scores: pd.DataFrame, *by: str, measure: str = "probe", length: int = 1) -> pd.DataFrame:
    """One measure at one length, indexed by the other factors. The default is the one that decides what "learns"."""
    chosen = scores[(scores["measure"] == measure) & (scores["embedding_length"] == length)]
    return chosen.set_index(list(by)).sort_index()


def estimate(row: Any, digits: int = 2) -> str:
    """An advantage with the half-width of its 95% interval."""
    return f"{apa.number(row['advantage'], digits)} ± {apa.number(row['half_width'], digits)}"


def learned(advantages: pd.Series, criterion: float) -> str:
    """In which conditions an architecture learned, as words to follow its name. `advantages` is by condition."""
    flat, incremental = (bool(advantages[group] > criterion) for group in GROUPS)
    if flat == incremental:
        return "learned in both conditions" if flat else "learned in neither condition"
    return f"learned in the {FLAT if flat else INCREMENTAL} condition only"


def error_bars(ax: Axes, x: Any, rows: pd.DataFrame, **look: Any) -> None:
    ax.errorbar(x, rows["advantage"], rows["half_width"], elinewidth=0.8, **look)


def condition_look(group: str) -> dict[str, Any]:
    return {"color": COLOURS[group], "marker": MARKERS[group], "label": group}


def criterion_lines(ax: Axes, criterion: float, vertical: bool = False) -> None:
    line = ax.axvline if vertical else ax.axhline
    line(0, color=style.GREY, linewidth=0.5, zorder=1)
    line(criterion, label="Criterion", **style.BASELINE)


def legend_above(figure: Figure, ax: Axes) -> None:
    handles, labels = ax.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=len(labels))


def network_figure(architecture: str) -> Figure:
    figure, ax = style.subplots(width=style.ONE_COLUMN if architecture == "srn" else 4.2, height=2.7)
    diagrams.draw_network(ax, architecture)
    return figure


def grammar_figure(parts: Mapping[str, Any]) -> Figure:
    """The grammar as a ring, with E for any token. Each head has a node before its embedding and one within it."""
    outer, likely = parts["outer"], parts["likely"]
    arcs, places = [], {}
    for place, head in enumerate(outer):
        inside = f"{head} E"
        tails = outer[place + 1 :] + outer[:place]
        arcs += [(head, "E", inside, 1.0), (inside, "E (ℓ)", inside, 0.5)]
        for tail, share in zip(tails, [likely, *[(1 - likely) / (len(tails) - 1)] * (len(tails) - 1)], strict=True):
            arcs.append((inside, f"{tail} ({apa.number(share, zero=False)})", tail, share / 2))
        for node, turn in ((head, place - 1 / 6), (inside, place + 1 / 6)):
            angle = 2 * np.pi * turn / len(outer)
            places[node] = 0.75 * len(outer) * np.sin(angle), 0.75 * len(outer) * np.cos(angle)
    figure, ax = style.subplots(width=4.4, height=3.9)
    diagrams.draw_grammar(ax, Grammar.from_arcs(arcs), places)
    return figure


def lengths_figure(lengths: pd.DataFrame) -> Figure:
    figure, axes = style.subplots(1, 2, height=2.5)
    for place, group in enumerate(GROUPS):
        own = lengths[lengths["group"] == group]
        first, schedule = own[own["session"] == 1], own[own["embedding_length"] == 1]
        look = {"color": COLOURS[group], "hatch": "////" * place, "edgecolor": "white", "label": group}
        bars = axes[0].bar(first["embedding_length"] + 0.38 * (place - 0.5), first["count"], 0.38, **look)
        axes[0].bar_label(bars, fmt="{:,.0f}", padding=1.5, fontsize=7)
        axes[1].plot(schedule["session"], schedule["loop"], markersize=6 - 2.5 * place, **condition_look(group))
    axes[0].set(xlabel=LENGTH, ylabel="Embeddings in the first session", xticks=first["embedding_length"])
    axes[1].set(xlabel="Session", ylabel="Loop probability ℓ", xticks=schedule["session"], ylim=(0, 1))
    for ax in axes:
        ax.legend()
    style.letter_panels(axes)
    return figure


def curves_figure(advantages: pd.DataFrame, published_percent: float, simulated: bool) -> Figure:
    """`published_percent` is the SRN's final advantage in the Incremental condition, relative to unlikely tails."""
    figure, axes = style.subplots(2, 3, height=4.5, sharex=True, sharey="col")
    titles = NAMES | ({PEOPLE: "Simulated people"} if simulated else {})
    curves = advantages.sort_values("session").groupby(["group", "source"])
    for row, group in zip(axes, GROUPS, strict=True):
        for ax, source in zip(row, ["srn", PEOPLE, "aarn"], strict=True):
            own = curves.get_group((group, source))
            ax.axhline(own["z_none"].iloc[0], **style.BASELINE)
            for place, (length, line) in enumerate(own.groupby("embedding_length")):
                look = style.series(place) | {"marker": "so^v"[place % 4]}
                reach = line["half_width"] / line["z_unit"]
                ax.fill_between(line["session"], line["z"] - reach, line["z"] + reach, fc=look["color"], alpha=0.15)
                ax.plot(line["session"], line["z"], markersize=3.5, label=f"Length {length}", **look)
            ax.set(title=f"{titles[source]}, {group}", xticks=own["session"].unique())
        row[0].set_ylabel("Advantage of likely tails ($z$)")
    end = curves.get_group((INCREMENTAL, "srn")).query("embedding_length == 1").iloc[-1]
    height = end["z_none"] + published_percent / 100 * end["unlikely"] / end["z_unit"]
    axes[1, 0].plot(end["session"], height, markersize=6, label="Published (length 1)", **style.PUBLISHED)
    for ax in axes[1]:
        ax.set_xlabel("Session")
    legend_above(figure, axes[1, 0])
    return figure


def final_figure(final: pd.DataFrame, people: pd.DataFrame, published: Mapping[int, float]) -> Figure:
    figure, ax = style.subplots(width=style.ONE_AND_A_HALF, height=3)
    ax.axhline(0, color=style.GREY, linewidth=0.5)
    for group, shift in zip(GROUPS, (-0.2, 0.2), strict=True):
        means, each = final[final["group"] == group], people[people["group"] == group]
        dots = {"color": COLOURS[group], "alpha": 0.45, "markersize": 2.8, "markeredgewidth": 0}
        ax.plot(each["embedding_length"] + 1.45 * shift, each["advantage"], "o", **dots)
        error_bars(ax, means["embedding_length"] + shift, means, linestyle="none", ms=5, **condition_look(group))
    both = final.groupby("embedding_length")["advantage"].mean()
    ax.plot(both, color=style.INK, marker="D", markersize=3, linewidth=0.8, label="Both conditions")
    ax.plot(list(published), list(published.values()), markersize=7, label="Published, both", **style.PUBLISHED)
    ax.set(xlabel=LENGTH, ylabel="Advantage of likely tails (ms)", xticks=both.index)
    ax.legend()
    return figure


def measures_figure(scores: pd.DataFrame, criterion: float) -> Figure:
    titles = {"averaged": "The paper’s measure", "plain": "Without the running average", "probe": "Frozen probe"}
    figure, axes = style.subplots(2, 3, height=4, sharex=True, sharey="row")
    for row, architecture in zip(axes, ["srn", "aarn"], strict=True):
        for ax, (measure, title) in zip(row, titles.items(), strict=True):
            ax.axhline(0, color=style.GREY, linewidth=0.5)
            own = scores[(scores["architecture"] == architecture) & (scores["measure"] == measure)]
            for group, line in own.groupby("group"):
                error_bars(ax, line["embedding_length"], line, **condition_look(str(group)))
            ax.set(title=title if architecture == "srn" else "", xticks=own["embedding_length"].unique())
        row[2].axhline(criterion, label="Criterion", **style.BASELINE)
        row[0].set_ylabel(f"{NAMES[architecture]} advantage (points)")
    for ax in axes[1]:
        ax.set_xlabel(LENGTH)
    legend_above(figure, axes[0, 2])
    return figure
