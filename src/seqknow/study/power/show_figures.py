"""The figures of a power analysis."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from seqknow.report import style
from seqknow.study.power.show import NAMES, Answer


def power_curves(answer: Answer, curves: pd.DataFrame) -> Figure:
    """A panel for each test at the leading length, with a curve for each effect."""
    power = answer.power[(answer.power["blocks"] == answer.blocks) & answer.power["practice"]].dropna(subset="power")
    curves = curves[curves["blocks"] == answer.blocks]
    tests = [test for test in answer.tests if test in set(power["test"])]
    columns = 2 if len(tests) == 4 else min(len(tests), 3)
    rows = math.ceil(len(tests) / columns)
    width = [style.ONE_COLUMN, style.ONE_AND_A_HALF, style.TWO_COLUMNS][columns - 1]
    figure, axes = style.subplots(rows, columns, width=width, height=2.1 * rows + 0.5, sharey=True, squeeze=False)
    for spare in axes.flat[len(tests) :]:
        spare.remove()

    effects = sorted(set(power["effect"]) - {0})
    legend = {}
    for ax, test in zip(axes.flat, tests, strict=False):
        for (effect, low_end), points in power[power["test"] == test].groupby(["effect", "low_end"]):
            if effect == 0:
                [legend["No effect"]] = ax.plot(points["size"], points["power"], ":", color=style.GREY, marker="")
                continue
            look = style.series(effects.index(effect))
            curve = curves[(curves["test"] == test) & (curves["effect"] == effect) & (curves["low_end"] == low_end)]
            ax.fill_between(curve["size"], curve["low"], curve["high"], color=look["color"], alpha=0.15, linewidth=0)
            [line] = ax.plot(curve["size"], curve["power"], "--" if low_end else "-", color=look["color"], marker="")
            fill = "white" if low_end else look["color"]
            [dots] = ax.plot(points["size"], points["power"], linestyle="", markersize=3, markerfacecolor=fill, **look)
            legend[answer.case_name(effect, low_end)] = (line, dots)
        ax.axhline(answer.settings["target"], color=style.GREY, linewidth=0.5, zorder=0)
        _label(ax, test, sorted(set(power["size"])))
        if test == "instruction" and answer.settings["plan"]["points"]:
            ax.text(0.03, 0.97, "Effect assumed,\nnot the pilot’s", transform=ax.transAxes, va="top", size="small")
    for ax in axes[:, 0]:
        ax.set_ylabel("Power")
    figure.legend(legend.values(), legend.keys(), loc="outside upper center", ncols=min(len(legend), 2 * columns - 1))
    return figure


def _label(ax: Axes, test: str, sizes: list[int]) -> None:
    people = "People in each group" if test == "group" else "People"
    ax.set(title=NAMES[test], xlabel=people, xscale="log", ylim=(-0.04, 1.04))
    ticks = sizes[:: math.ceil(len(sizes) / 7)]
    ax.set_xticks(ticks, map(str, ticks))
    ax.minorticks_off()


def score_histograms(scores: pd.DataFrame) -> Figure:
    """The learning scores of the pilot's people, and over them the outline of the simulated people's."""
    pilot = scores["score"][scores["source"] == "pilot"]
    simulated = scores["score"][scores["source"] == "simulation"]
    span = (min(pilot.min(), simulated.quantile(0.001)), max(pilot.max(), simulated.quantile(0.999)))
    bins = np.linspace(*span, 8 + round(math.sqrt(len(pilot))))
    figure, ax = style.subplots(width=style.ONE_COLUMN, height=2.2)
    ax.hist(pilot, bins, color=style.PALE, edgecolor="white", label="Pilot")
    weights = np.full(len(simulated), len(pilot) / len(simulated))
    ax.hist(simulated, bins, weights=weights, histtype="step", color=style.BLUE, linewidth=1.2, label="Simulation")
    ax.set(xlabel="A person’s learning effect (ms)", ylabel="People")
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    figure.legend(loc="outside upper center", ncols=2)
    return figure
