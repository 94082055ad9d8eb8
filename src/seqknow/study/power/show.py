"""The figures, tables and sentences of a power analysis."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from seqknow.report import apa, style

NAMES = {
    "learning": "RT learning effect",
    "group": "Group difference",
    "distance": "Fall in distance",
    "correlation": "RT–transition correlation",
}
FACTORS = {
    "sequence": "RT in random blocks minus RT in grammatical ones",
    "tail": "RT to unlikely tails minus RT to likely ones",
    "triplet": "RT to low-frequency triplets minus RT to high-frequency ones",
    "regularity": "RT to irregular stimuli minus RT to regular ones",
}
NULLS: dict[bool, dict[str, Any]] = {
    False: {"label": "No learning, no practice", "color": style.GREY, "marker": "o", "linestyle": ":"},
    True: {"label": "No learning, with practice", "color": style.INK, "marker": "s", "linestyle": ":"},
}


def share(value: float) -> str:
    return apa.percent(value, 0)


def estimate(test: str, value: float) -> str:
    """A test's effect in its own unit."""
    if test == "correlation":
        return f"*r* = {apa.number(value, zero=False)}"
    if test == "distance":
        return f"{apa.number(value)} nats"
    return f"{apa.number(value, 0 if abs(value) >= 10 else 1)} ms"


def rt_effects(power: pd.DataFrame, test: str = "learning") -> pd.Series:
    """The mean effect in the largest samples, by multiple of the rate and training length. 0 is practice alone."""
    rows = power[(power["test"] == test) & power["practice"] & (power["size"] == power["size"].max())]
    return rows.set_index(["effect", "blocks"])["estimate"]


def curves(power: pd.DataFrame, test: str, alpha: float, target: float) -> Figure:
    """A panel for each training length, with a curve for each effect size and for each kind of non-learner."""
    cells = power[power["test"] == test]
    ms = rt_effects(power, "group" if test == "group" else "learning")
    lengths = sorted(set(cells["blocks"]))
    sizes = sorted(set(cells["size"]))
    effects = sorted(set(cells["effect"]))

    columns = min(len(lengths), 3)
    rows = math.ceil(len(lengths) / columns)
    width = style.ONE_COLUMN if columns == 1 else style.TWO_COLUMNS
    height = rows * (2.5 + 0.16 * len(effects))
    figure, axes = style.subplots(rows, columns, width=width, height=height, sharey=True, squeeze=False)
    for spare in axes.flat[len(lengths) :]:
        spare.remove()

    for ax, blocks in zip(axes.flat, lengths, strict=False):
        lines = cells[(cells["blocks"] == blocks) & cells["power"].notna()].groupby(["effect", "practice"])
        for place, ((effect, practice), line) in enumerate(lines):
            if effect:
                label = f"Rate × {effect:g}: {estimate('learning', ms[effect, blocks])}"
                look = style.series(effects.index(effect) - 1) | {"label": label}
            else:
                look = NULLS[practice] | {"markerfacecolor": "white", "markersize": 3}
            aside = 0.012 * (np.ptp(sizes) or 1) * (place - (len(lines) - 1) / 2)  # so that intervals do not overlap
            errors = np.abs(line[["low", "high"]].to_numpy().T - line["power"].to_numpy())
            ax.errorbar(line["size"] + aside, line["power"], errors, elinewidth=0.6, **look)
        for level in alpha, target:
            ax.axhline(level, **style.BASELINE)
        margin = 0.1 * np.ptp(sizes) or 0.5
        ax.set(title=f"{blocks} blocks", xlabel="People in a group", xticks=sizes, ylim=(-0.04, 1.04))
        ax.set_xlim(sizes[0] - margin, sizes[-1] + margin)
        if len(lines):
            ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.26), reverse=True)
    for ax in axes[:, 0]:
        ax.set_ylabel("Share significant")
    return figure


def design_table(designs: pd.DataFrame, power: pd.DataFrame) -> pd.DataFrame:
    """`power_designs` for display. Every cell is Markdown."""
    rows = [
        {
            "Test": NAMES[row.test],
            "Rate": f"× {row.effect:g}",
            "Smallest design": _design(row) if row.reached else "None",
            "Learning effect": _learning_effect(power, row),
            "Tested effect": estimate(row.test, row.estimate),
            "Power [95% CI]": _rate(row),
            "False positives": share(row.false_positives) + (" (inflated)" if row.inflated else ""),
        }
        for row in designs.dropna(subset="power").itertuples()
    ]
    return pd.DataFrame(rows)


def false_positive_table(power: pd.DataFrame) -> pd.DataFrame:
    """The rates without learning in the largest samples, for display."""
    null = power[(power["effect"] == 0) & (power["size"] == power["size"].max())]
    rows = []
    for (test, blocks), pair in null.groupby(["test", "blocks"], sort=False):
        off, on = pair.sort_values("practice").itertuples()
        rates = {"Practice off": _rate(off), "Practice on": _rate(on)}
        rows.append(
            {"Test": NAMES[test], "Blocks": blocks, **rates, "Effect, practice on": estimate(test, on.estimate)}
        )
    return pd.DataFrame(rows)


def answer(designs: pd.DataFrame, power: pd.DataFrame, test: str, target: float) -> str:
    """A list with a line for each effect size: the smallest design that reaches the target, or that none does."""
    lines = []
    for row in designs[designs["test"] == test].itertuples():
        lead = f"- With the learning rate × {row.effect:g},"
        if pd.isna(row.power):
            lines.append(f"{lead} the test could not be made: the grid has too few trials or replications.")
            continue
        effect = f"a learning effect of {_learning_effect(power, row)}"
        if test != "learning":
            effect = f"{estimate(test, row.estimate)}, with {effect}"
        if row.reached:
            line = f"{lead} **{_design(row)}** reach {share(row.power)} ({effect})."
            if row.low < target:
                line += f" The interval goes down to {share(row.low)}, so they may fall short."
        else:
            line = f"{lead} **no design in the grid** reaches {share(target)}."
            line += f" The best is {share(row.power)}, from {_design(row)} ({effect})."
        if row.inflated:
            line += f" Without any learning that design is significant {share(row.false_positives)} of the time."
        lines.append(line)
    return "\n".join(lines)


def inflation(power: pd.DataFrame, alpha: float) -> str:
    """Which tests reject too often without learning."""
    sentences = []
    for practice, words in (False, "With practice off"), (True, "With practice on"):
        rows = power[power["inflated"] & (power["practice"] == practice)]
        worst = rows.sort_values("power", ascending=False).drop_duplicates("test").sort_index()
        cases = [
            f"the {_lower(row.test)} (up to {share(row.power)}, with {_design(row)})" for row in worst.itertuples()
        ]
        sentences.append(
            f"{words}, **the design inflates false positives** for {apa.listing(cases)}."
            if cases
            else f"{words}, no rate lies above {100 * alpha:g}% by more than Monte Carlo error."
        )
    return " ".join(sentences)


def random_blocks_come_last(design: Mapping[str, Any]) -> bool:
    """Whether every random block ends a session, so that no grammatical block follows it there."""
    random = design["random_blocks"]
    return bool(random) and all(block % design["blocks_per_session"] == 0 or block + 1 in random for block in random)


def _learning_effect(power: pd.DataFrame, row: Any) -> str:
    effects = power[power["test"] == "learning"].set_index(["effect", "blocks", "size"])["estimate"].sort_index()
    return estimate("learning", effects[[(row.effect, row.blocks, row.size)]].item())


def _lower(test: str) -> str:
    return NAMES[test] if NAMES[test].startswith("RT") else NAMES[test].lower()


def _design(row: Any) -> str:
    people = "people a group" if row.test == "group" else "people"
    return f"{row.size} {people} × {row.blocks} blocks"


def _rate(row: Any) -> str:
    return "—" if pd.isna(row.power) else f"{share(row.power)} {apa.interval(100 * row.low, 100 * row.high, 0)}"
