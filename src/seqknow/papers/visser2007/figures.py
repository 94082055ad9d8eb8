"""The figures of Visser, Raijmakers & Molenaar (2007), redrawn from their captions."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from seqknow.design.settings import Design, GenerationRuns
from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM, from_grammar, grammar_states
from seqknow.papers.visser2007.blocks import mean_rt
from seqknow.papers.visser2007.reported_tests import NGRAMS
from seqknow.papers.visser2007.settings import EXPERIMENTS
from seqknow.report import style
from seqknow.report.diagrams import FILL, WARM_FILL, draw_grammar, draw_hmm
from seqknow.report.markup import figure_text
from seqknow.report.style import BLUE, GREY, INK, PALE, VERMILLION

Printed = Callable[[str], float]  # a published value by its key
NODES = {"1": (0, 0), "2": (1, -1.3), "3": (1, 1.3), "4": (2.5, 1.3), "5": (3.25, -1.3), "6": (4, 1.3), "7": (5, 0)}
# The HMM's states, as (symbol, node), in their order round a ring.
RING: list[tuple] = [("D", "1"), ("A", "3"), ("D", "4"), ("B", "6"), ("A", "4"), ("C", "5"), ("B", "2")]
CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline"}


def grammar_figure(grammar: Grammar) -> Figure:
    figure, axes = style.subplots(1, 2, height=2.7, width_ratios=[1.3, 1])
    if ring := _ring(grammar, 1.7):
        draw_grammar(axes[0], grammar, NODES, end="7")
    else:
        draw_grammar(axes[0], grammar)
    draw_hmm(axes[1], from_grammar(grammar), positions=ring, least=0)
    _letters(figure, 0, 0.56)
    return figure


def design_figure(design: Design) -> Figure:
    figure, ax = style.subplots(height=3.5)
    ax.set(xlim=(0, 24.6), ylim=(0, 12), aspect="equal")
    ax.set_axis_off()
    _sessions(ax, design, y=10.1)
    runs = next((group.generation for group in design.groups.values() if group.generation), None)
    if runs:
        _runs(ax, runs, design.trials, y=6.6)
    displays = {
        "RT trial": ["", "×", "", ""],
        "Generation trial": ["?", "×", "?", "?"],
        "Response keys": [figure_text(key) for key in np.roll(design.keys or [], 2)],  # a keypad counts upwards
    }
    for place, (title, marks) in enumerate(displays.items()):
        left = 4.1 + 6.9 * place
        for quadrant, mark in enumerate(marks[:4]):
            _box(ax, left + 1.6 * (quadrant % 2), 2.3 - 1.4 * (quadrant // 2), 1.6, 1.4, mark, "white", INK, size=11)
        ax.text(left + 1.6, 0.35, title, **CENTRED)
    for letter, y in zip("ABC", (11.6, 8.1, 3.6), strict=True):
        ax.text(0, y, letter, fontweight="bold", fontsize=10, va="center_baseline")
    return figure


def rt_figure(curves: pd.DataFrame, design: Design, printed: Printed) -> Figure:
    figure, ax = style.subplots(height=3.1)
    handles = []
    for index, group in enumerate(EXPERIMENTS.values()):
        curve = mean_rt(curves, group)
        x = curve.index.to_numpy() + 0.24 * (index - 0.5)
        ax.errorbar(x, curve["mean"], curve["half_width"], ls="none", color=style.COLOURS[index], elinewidth=0.8)
        handles.append(_by_block(ax, x, curve["mean"].to_numpy(), design, index, group))
    blocks = np.array([13, 23])
    points = [printed(f"rt.exp2.block{block}") for block in blocks]
    handles += ax.plot(blocks + 0.12, points, label="Published, Experiment 2", **style.PUBLISHED)
    _block_axis(ax, design)
    ax.set_ylabel("Mean reaction time (ms)")
    figure.legend(handles=[*handles, _random_key()], loc="outside lower center", ncols=4)
    return figure


def prediction_figure(curves: pd.DataFrame, chance: float, printed: Printed) -> Figure:
    figure, ax = style.subplots(width=style.ONE_AND_A_HALF, height=2.4)
    curve = curves[curves["curve"] == "prediction"]
    ax.errorbar(curve["pair"], curve["mean"], curve["half_width"], elinewidth=0.8, **style.series(1))
    points = [printed(f"gen.{pair}_pair.mean") for pair in ("first", "last")]
    ax.plot([curve["pair"].min(), curve["pair"].max()], points, label="Published", **style.PUBLISHED)
    ax.axhline(chance, label="Chance", **style.BASELINE)
    ax.set(xlabel="Pair of grammatical blocks", ylabel="Correct predictions (%)", xticks=curve["pair"])
    figure.legend(loc="outside right center")
    return figure


def models_figure(grammar: Grammar, models: dict[str, HMM], least_drawn: float) -> Figure:
    """`models` by their panels' titles."""
    figure, axes = style.subplots(1, len(models), height=3.6, squeeze=False)
    for ax, (title, model) in zip(axes[0], models.items(), strict=True):
        draw_hmm(ax, model, from_grammar(grammar), _ring(grammar, 2.4), least_drawn)
        ax.set_title(title)
    style.letter_panels(axes)
    return figure


def distance_figure(blocks: pd.DataFrame, baseline: pd.DataFrame, design: Design, printed: Printed) -> Figure:
    figure, (ax, scatter) = style.subplots(1, 2, height=3, width_ratios=[2.5, 1], sharey=True)
    handles = [_by_block(ax, blocks["block"].to_numpy(), blocks["distance"].to_numpy(), design, 1, "Grammatical block")]
    handles.append(_random_key(VERMILLION, "s"))
    numbers = [1, 11, 13, 23]
    handles += ax.plot(numbers, [printed(f"distance.block{n}") for n in numbers], label="Published", **style.PUBLISHED)
    if len(baseline):
        low, middle, high = baseline["distance"].quantile([0.25, 0.5, 0.75])
        ax.axhspan(low, high, color=PALE, lw=0, zorder=0)
        handles.append(ax.axhline(middle, label="Guessing", **style.BASELINE))
    handles.append(ax.axhline(printed("distance.baseline"), color=INK, lw=0.8, ls=":", label="Guessing, published"))
    _block_axis(ax, design, step=2)
    ax.set_ylabel("Distance from the grammar (nats)")
    for grammatical, own in blocks.groupby("grammatical"):
        fill = "white" if grammatical else VERMILLION
        scatter.plot(own["rt"], own["distance"], ls="none", mfc=fill, **style.series(1))
    scatter.set_xlabel("Mean reaction time (ms)")
    style.letter_panels([ax, scatter])
    figure.legend(handles=handles, loc="outside lower center", ncols=5, columnspacing=1.4)
    return figure


def correlation_figure(correlations: pd.DataFrame, printed: Printed) -> Figure:
    figure, axes = style.subplots(1, 3, height=2.7, sharey=True)
    tests = correlations[correlations["denominator"] == "continued"]
    sources = {"trans": ("HMM transition probability", "solid"), "gen": ("Generated probability", (0, (4, 2)))}
    for ax, (length, name), title in zip(axes, NGRAMS.items(), ("Bigrams", "Trigrams", "Quadruples"), strict=True):
        own = tests[tests["length"] == length]
        for index, (source, (label, dashes)) in enumerate(sources.items()):
            ax.plot(own["session"], own[f"r_{source}"], linestyle=dashes, label=label, **style.series(index))
            sessions = np.array([1, 4] if (name, source) == ("trigram", "trans") else [4])
            points = [printed(f"ngram.{name}.s{session}.{source}") for session in sessions]
            look = {"color": style.COLOURS[index], "markerfacecolor": style.COLOURS[index] if index else "none"}
            ax.plot(sessions + 0.16 + 0.16 * index, points, label="Published", **style.PUBLISHED | look)
        ax.axhline(0, **style.BASELINE)
        ax.set(title=title, xlabel="Session", xticks=sorted(set(tests["session"])))
    axes[0].set_ylabel("Correlation with reaction time")
    axes[0].set_ylim(bottom=-1.04)
    style.letter_panels(axes)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, handlelength=2.6)
    return figure


def _ring(grammar: Grammar, radius: float) -> dict[int, tuple[float, float]] | None:
    """The states' positions, or None if the config has another grammar than the paper's."""
    states = grammar_states(grammar)
    if set(states) != set(RING):
        return None
    angles = [np.pi * (1 - 2 * RING.index(state) / len(RING)) for state in states]
    return {place: (radius * np.cos(angle), radius * np.sin(angle)) for place, angle in enumerate(angles)}


def _letters(figure: Figure, *lefts: float) -> None:
    """Panel letters on one line, for diagrams of unequal height."""
    for letter, left in zip("AB", lefts, strict=True):
        figure.text(left + 0.01, 0.98, letter, fontweight="bold", fontsize=10, va="top")


def _by_block(ax: Axes, x: np.ndarray, y: np.ndarray, design: Design, index: int, label: str) -> Line2D:
    """A line through all blocks, with open markers for the grammatical ones and filled markers for the random."""
    random = np.isin(np.round(x), design.random_blocks)
    (line,) = ax.plot(x, y, markerfacecolor="white", linewidth=0.9, label=label, zorder=3, **style.series(index))
    ax.plot(x[random], y[random], linestyle="none", zorder=4, **style.series(index))
    return line


def _random_key(colour: str = GREY, marker: str = "o") -> Line2D:
    return Line2D([], [], linestyle="none", marker=marker, color=colour, label="Random block")


def _block_axis(ax: Axes, design: Design, step: int = 1) -> None:
    size = design.blocks_per_session
    for session in range(design.sessions):
        middle = session * size + (size + 1) / 2
        ax.text(middle, 1.01, f"Session {session + 1}", ha="center", va="bottom", transform=ax.get_xaxis_transform())
        if session:
            ax.axvline(session * size + 0.5, color=PALE, linewidth=0.8, zorder=0)
    ax.set(xlabel="Block", xticks=range(step, design.blocks + 1, step), xlim=(0.3, design.blocks + 0.7))


def _box(
    ax: Axes, x: float, y: float, width: float, height: float, words: str, fill: str, edge: str, **font: Any
) -> None:
    ax.add_patch(Rectangle((x, y), width, height, fc=fill, ec=edge))
    ax.text(x + width / 2, y + height / 2, words, **CENTRED, **{"size": 7, **font})


def _sessions(ax: Axes, design: Design, y: float) -> None:
    size, gap = design.blocks_per_session, 0.4
    width = (23.5 - gap * (design.sessions - 1)) / design.blocks
    for block in range(design.blocks):
        x = 1 + block * width + gap * (block // size)
        fill, colour = (INK, "white") if block + 1 in design.random_blocks else (FILL, INK)
        _box(ax, x, y, width, 1, str(block + 1), fill, BLUE if fill == FILL else INK, color=colour)
        if not block % size:
            ax.text(x + size * width / 2, y + 1.5, f"Session {block // size + 1}", **CENTRED)
    ax.text(12.75, y - 0.6, f"Each block has {design.trials} RT trials. Dark blocks are in random order.", **CENTRED)


def _runs(ax: Axes, runs: GenerationRuns, trials: int, y: float) -> None:
    rt = ("RT, {}–{} trials".format(*runs.rt_length), 4.4, FILL, BLUE)
    made = ("{}–{}".format(*runs.length), 1.5, WARM_FILL, VERMILLION)
    x = 1.0
    for words, width, fill, edge in (rt, made, rt, made, ("…", 1.4, "none", "none"), rt, made, rt):
        _box(ax, x, y, width, 1, words, fill, edge)
        if fill == WARM_FILL:
            ax.text(x + width / 2, y - 0.5, "Generation", size=7, **CENTRED)
        x += width
    totals = f"{runs.runs + 1} runs of RT trials ({trials} in all) and {runs.runs} of generation ({runs.trials})"
    ax.text(12.75, y + 1.5, f"A block of Experiment 2: {totals}", **CENTRED)
