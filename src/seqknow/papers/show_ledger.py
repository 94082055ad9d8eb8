"""The ledger in words and pictures, with its three groups kept apart."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from seqknow.report import apa, style
from seqknow.report.markup import text

AGREES: dict[str, Any] = {"marker": "o", "color": style.BLUE, "markersize": 6.5, "linestyle": ""}
DIFFERS: dict[str, Any] = {"marker": "X", "color": style.VERMILLION, "markersize": 7, "linestyle": ""}
PER_LINE = 29


def tally(claims: pd.DataFrame, basis: str) -> str:
    """'12 of 15': the tested rows with this basis that agree."""
    verdicts = claims.loc[(claims["basis"] == basis) & (claims["verdict"] != "not tested"), "verdict"]
    return f"{(verdicts == 'agrees').sum()} of {len(verdicts)}"


def summary_figure(claims: pd.DataFrame) -> Figure:
    """A mark for each tested result, by group."""
    tested = claims[claims["verdict"] != "not tested"]
    agrees = {basis: (rows["verdict"] == "agrees").to_numpy() for basis, rows in tested.groupby("basis")}
    groups = {
        "Printed numbers": {
            "follow from the design": agrees["exact"],
            "fit the other printed numbers": claims["consistent"].dropna().to_numpy(bool),
        },
        "Model replications": {"recur in our simulations": agrees["model"]},
        "Simulator checks (no evidence about people)": {
            "tuned to, and met": agrees["calibrated"],
            "not tuned to, and reproduced": agrees["predicted"],
        },
    }
    figure, ax = style.subplots(height=2.7)
    y = 0.0
    for heading, lines in groups.items():
        ax.text(-16.5, y, heading, fontweight="bold", va="center")
        for words, marks in lines.items():
            y += 1.1
            ax.text(-12.4, y, f"{marks.sum()} of {len(marks)}", ha="right", va="center")
            ax.text(-12.1, y, words, va="center")
            line, place = np.divmod(np.arange(len(marks)), PER_LINE)
            ax.plot(place[: marks.sum()], y + 0.85 * line[: marks.sum()], **AGREES)
            ax.plot(place[marks.sum() :], y + 0.85 * line[marks.sum() :], **DIFFERS)
            y += 0.85 * line.max(initial=0)
        y += 1.5
    ax.set(xlim=(-16.5, PER_LINE), ylim=(y - 1, -0.6))
    ax.set_axis_off()
    keys = [Line2D([], [], **AGREES, label="agrees"), Line2D([], [], **DIFFERS, label="differs")]
    ax.legend(handles=keys, loc="upper right", ncols=2, borderpad=0, borderaxespad=0)
    return figure


def figure_of(value: float) -> str:
    """Three digits or more, without an exponent."""
    if not np.isfinite(value) or value == round(value):
        return apa.number(value, 0)
    return apa.number(value, 0 if abs(value) >= 1000 else min(max(2 - int(np.floor(np.log10(abs(value)))), 1), 4))


def with_range(median: float, low: float, high: float) -> str:
    return figure_of(median) + (f" [{figure_of(low)},\N{NO-BREAK SPACE}{figure_of(high)}]" if low < high else "")


def display_table(claims: pd.DataFrame) -> pd.DataFrame:
    """The ledger's rows as the page shows them. `result`, `published` and `ours` are Markdown."""
    return pd.DataFrame(
        {
            "id": row.id,
            "result": f"[{text(row.quantity)}]({row.where})<br><small>{text(row.note)} `{row.id}`</small>",
            "basis": row.basis,
            "published": _printed(row),
            "ours": _ours(row),
            "verdict": row.verdict,
            "consistent": "" if pd.isna(row.consistent) else "yes" if row.consistent else "no",
        }
        for row in claims.itertuples()
    )


def _printed(row: Any) -> str:
    value = "" if row.kind == "figure" else text(row.published.replace("-", "−"))
    if row.kind != "test":
        return value
    relation = row.p[0] if row.p[0] in "<>" else "="
    return f"{value}<br>" + ("*ns*" if row.p == "ns" else f"*p*&nbsp;{text(relation)}&nbsp;{row.p.lstrip('<>0')}")


def _ours(row: Any) -> str:
    ends = [(row.rebuilt, row.low, row.high), (row.upper, row.upper_low, row.upper_high)]
    value = "" if row.kind == "claim" else " to ".join(with_range(*end) for end in ends if not np.isnan(end[0]))
    return "<br>".join(filter(None, [value, "" if np.isnan(row.share) else f"holds in {row.share:.0%}"]))


def calibration_table(claims: pd.DataFrame) -> pd.DataFrame:
    """Each target's error beside the width of its range, both in percent of the target."""
    rows = claims[claims["basis"] == "calibrated"]
    target = rows["published"].astype(float)
    return rows.assign(
        ours=[with_range(row.rebuilt, row.low, row.high) for row in rows.itertuples()],
        error=100 * (rows["rebuilt"] - target) / target,
        width=100 * (rows["high"] - rows["low"]) / target,
        inside=np.where(rows["verdict"] == "agrees", "yes", "no"),
    )
