"""The report's sentences, tables and figures on the contest of learners."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from seqknow.analysis.show import in_order, set_names
from seqknow.report import apa, style
from seqknow.report.labels import Labels, capitalised, in_words
from seqknow.report.markup import figure_text, text
from seqknow.report.panels import MOST_VECTOR_MARKS, panel_grid, panel_title, spread
from seqknow.report.phrases import names
from seqknow.settings import ALPHA

# Each learner's name within a sentence, and what it does.
LEARNERS = {
    "ngram": (
        "n-gram learner",
        "counts what has followed the last few stimuli, and its counts fade. It is a plain relative of the model of "
        "{cite:t}`elteto2022`",
    ),
    "lag_buffer": (
        "lag buffer",
        "adds up a learned weight from each of the last few stimuli, much as the model of {cite:t}`gureckis2010` does",
    ),
    "srn": ("SRN", "is the simple recurrent network of {cite:t}`elman1990`"),
    "aarn": ("AARN", "is a recurrent network that also reproduces its input and context {cite:p}`maskara1992`"),
    "jordan": ("Jordan network", "has its own fading predictions as its context {cite:p}`jordan1986`"),
    "buffer": ("buffer network", "has the last few stimuli in view"),
    "frequency": ("frequency counter", "knows only how often each stimulus has occurred"),
    "transition_frequency": ("transition counter", "knows how often each stimulus has followed the last one"),
    "ideal_observer": ("ideal observer", "knows the material's true probabilities from the start"),
}
MOST_GROUPS = 12  # that get a sentence and a panel. The tables have them all


def learner_name(learner: str, labels: Labels | None = None) -> str:
    """As plain text, within a sentence. Any other contestant is a column, or a learner of the user's own."""
    return LEARNERS[learner][0] if learner in LEARNERS else (labels or Labels()).column(learner)


def learner_heading(learner: str, labels: Labels | None = None) -> str:
    return capitalised(learner_name(learner, labels))


def with_names(table: pd.DataFrame, by: list[str], labels: Labels) -> pd.DataFrame:
    """A table of the contest in the order of its groups, with `group_name`, and a `name` for any `learner`."""
    table = in_order(table, by, labels)
    table = table.assign(group_name=set_names(table, by, labels))
    if "learner" in table:
        table["name"] = [learner_heading(learner, labels) for learner in table["learner"]]
    return table


def factors_of(settings: Mapping[str, Any], gains: pd.DataFrame) -> list[str]:
    """The factors by which the contest was summarised."""
    return settings["by"] or list(gains.columns.intersection(["group"]))


def contestants_in_words(learners: list[str], labels: Labels) -> str:
    sentences = []
    for learner in learners:
        if learner in LEARNERS:
            name, does = LEARNERS[learner]
            sentences.append(f"The {name} {does}.")
        else:
            sentences.append(f"The model “{text(labels.column(learner))}” is this study's own.")
    return " ".join(sentences)


def choices_in_words(settings: Mapping[str, Any], labels: Labels) -> str:
    """What the config adds to the usual contest."""
    sentences = []
    if settings["key_order"]:
        sentences.append(f"From left to right, the keys were {names(settings['key_order'])}.")
    else:
        sentences.append("The keys were taken to lie in a row, in the order of their names.")
    if settings["baseline"]:
        terms = apa.listing(text(labels.value(term)) for term in settings["baseline"])
        sentences.append(f"The baseline also had {terms}.")
    if settings["where"]:
        sentences.append(f"Only the trials where {text(labels.condition(settings['where']))} were scored.")
    return " ".join(sentences)


def outcome_in_words(gains: pd.DataFrame, pairs: pd.DataFrame, labels: Labels) -> str:
    """A paragraph for each group. Both tables come from `with_names`."""
    groups = gains.groupby("group_name", sort=False)
    if groups.ngroups > MOST_GROUPS:
        return ""
    paragraphs = []
    for group, of_group in groups:
        opening = f"**{text(str(group))}.** " if groups.ngroups > 1 else ""
        paragraphs.append(opening + _outcome(of_group, pairs[pairs["group_name"] == group], labels))
    return "\n\n".join(paragraphs)


def _outcome(gains: pd.DataFrame, pairs: pd.DataFrame, labels: Labels) -> str:
    def listed(learners: Any) -> str:
        return apa.listing(f"the {text(learner_name(learner, labels))}" for learner in learners)

    helpful = gains[gains["low"] > 0]
    if gains["low"].isna().all():
        return "There were too few participants for an interval."
    if helpful.empty:
        return "No contestant added reliably to the baseline."
    best = helpful.loc[helpful["gain"].idxmax()]
    said = (
        f"The interval lay above zero for {listed(helpful['learner'])}. Of these, {listed([best['learner']])} gained "
        f"most: {apa.number(best['gain'])} points, 95% CI {apa.interval(best['low'], best['high'])}."
    )
    if len(helpful) == 1:
        said = (
            f"The interval lay above zero only for {listed([best['learner']])}, which gained "
            f"{apa.number(best['gain'])} points, 95% CI {apa.interval(best['low'], best['high'])}."
        )
    decided = pairs[pairs["p_holm"] < ALPHA]
    beaten = [
        *decided["second"][(decided["first"] == best["learner"]) & (decided["difference"] > 0)],
        *decided["first"][(decided["second"] == best["learner"]) & (decided["difference"] < 0)],
    ]
    if beaten:
        return f"{said} It gained significantly more than {listed(beaten)}."
    return f"{said} It did not gain significantly more than any other." if len(pairs) else said


def with_intervals(table: pd.DataFrame) -> pd.DataFrame:
    """The table with its `interval`, as text."""
    intervals = [apa.interval(row.low, row.high) if pd.notna(row.low) else None for row in table.itertuples()]
    return table.assign(interval=intervals)


def pairs_table(pairs: pd.DataFrame, labels: Labels) -> pd.DataFrame:
    compared = zip(pairs["first"], pairs["second"], strict=True)
    return with_intervals(pairs).assign(
        pair=[f"{learner_heading(first, labels)} − {learner_name(second, labels)}" for first, second in compared],
        holm=[apa.p_value(p) if pd.notna(p) else None for p in pairs["p_holm"]],
    )


def settings_table(shares: pd.DataFrame) -> pd.DataFrame:
    """A row for each setting, with each value that was tried and the share of the fits that chose it."""
    rows = []
    for (group, name, setting), values in shares.groupby(["group_name", "name", "setting"], sort=False):
        if values["share"].notna().all():
            chosen = [f"{in_words(row.value)} ({apa.percent(row.share, 0)})" for row in values.itertuples()]
            rows.append((group, name, capitalised(in_words(setting)), ", ".join(chosen)))
    return pd.DataFrame(rows, columns=["group_name", "name", "setting", "chosen"])


def gains_figure(by_person: pd.DataFrame, gains: pd.DataFrame) -> Figure:
    """A panel for each group, and in it a row for each contestant. Both tables come from `with_names`."""
    groups = spread(gains["group_name"].unique().tolist(), MOST_GROUPS)
    learners = gains["name"].unique().tolist()
    figure, axes = panel_grid(len(groups), 3, 0.8 + 0.3 * len(learners), sharex=True, sharey=True)
    is_crowded = len(by_person) > MOST_VECTOR_MARKS
    for ax, group in zip(axes, groups, strict=True):
        for row in gains[gains["group_name"] == group].itertuples():
            place = learners.index(row.name)
            people = by_person["gain"][(by_person["group_name"] == group) & (by_person["name"] == row.name)]
            heights = place + np.linspace(-0.25, 0.25, len(people))
            ax.plot(people, heights, ".", color=style.GREY, markersize=2.5, alpha=0.6, rasterized=is_crowded)
            ax.hlines(place, row.low, row.high, color=style.series(place)["color"])
            ax.plot(row.gain, place, **style.series(place))
        ax.axvline(0, **style.BASELINE)
        ax.set_xlabel("Gain (points of $R^2$)")
        if len(groups) > 1:
            ax.set_title(panel_title(group))
    axes[0].set_yticks(range(len(learners)), [figure_text(name) for name in learners])
    axes[0].set_ylim(len(learners) - 0.5, -0.5)
    return figure


def blocks_figure(by_block: pd.DataFrame, labels: Labels) -> Figure:
    """A panel for each group, with a line and a band for each contestant."""
    groups = spread(by_block["group_name"].unique().tolist(), MOST_GROUPS)
    learners = by_block["name"].unique().tolist()
    figure, axes = panel_grid(len(groups), 3, 2.6, sharex=True, sharey=True)
    lines = {}
    for ax, group in zip(axes, groups, strict=True):
        for name, curve in by_block[by_block["group_name"] == group].groupby("name", sort=False):
            look = style.series(learners.index(name))
            marked = max(1, len(curve) // 12)
            [lines[name]] = ax.plot(curve["block"], curve["gain"], markevery=marked, **look)
            ax.fill_between(curve["block"], curve["low"], curve["high"], color=look["color"], alpha=0.1, linewidth=0)
        ax.axhline(0, **style.BASELINE)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
        ax.set_xlabel(figure_text(labels.heading("block")))
        if ax.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            ax.set_ylabel("Gain (points of $R^2$)")
        if len(groups) > 1:
            ax.set_title(panel_title(group))
    figure.legend(lines.values(), [figure_text(str(name)) for name in lines], loc="outside upper center", ncols=3)
    return figure
