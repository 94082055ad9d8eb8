"""The ledger in words and pictures, with its three groups kept apart."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from seqknow.report import apa, style
from seqknow.report.markup import text
from seqknow.report.origins import Origin, origins_html

AGREES: dict[str, Any] = {"marker": "o", "color": style.BLUE, "markersize": 6.5, "linestyle": ""}
DIFFERS: dict[str, Any] = {"marker": "X", "color": style.VERMILLION, "markersize": 7, "linestyle": ""}
PER_LINE = 29


def tested(claims: pd.DataFrame, basis: str) -> pd.DataFrame:
    return claims[(claims["basis"] == basis) & (claims["verdict"] != "not tested")]


def tally(claims: pd.DataFrame, basis: str) -> str:
    """'12 of 15': the tested rows with this basis that agree."""
    verdicts = tested(claims, basis)["verdict"]
    return f"{(verdicts == 'agrees').sum()} of {len(verdicts)}"


def summary_figure(claims: pd.DataFrame) -> Figure:
    """A mark for each tested result, by group."""

    def agreeing(basis: str) -> pd.Series:
        return tested(claims, basis)["verdict"] == "agrees"

    groups = {
        "Printed numbers": {
            "follow from the design": agreeing("exact"),
            "fit the other printed numbers": claims["consistent"].dropna(),
        },
        "Raw data": {"recur in our analysis of them": agreeing("data")},
        "Model replications": {"recur in our simulations": agreeing("model")},
        "Simulator checks (no evidence about people)": {
            "tuned to, and met": agreeing("calibrated"),
            "not tuned to, and reproduced": agreeing("predicted"),
        },
    }
    figure, ax = style.subplots(height=2.7)
    y = 0.0
    for heading, lines in groups.items():
        lines = {words: marks for words, marks in lines.items() if len(marks)}
        if not lines:
            continue
        ax.text(-16.5, y, heading, fontweight="bold", va="center")
        for words, marks in lines.items():
            y += 1.1
            count = marks.sum()
            ax.text(-12.4, y, f"{count} of {len(marks)}", ha="right", va="center")
            ax.text(-12.1, y, words, va="center")
            line, place = np.divmod(np.arange(len(marks)), PER_LINE)
            ax.plot(place[:count], y + 0.85 * line[:count], **AGREES)
            ax.plot(place[count:], y + 0.85 * line[count:], **DIFFERS)
            y += 0.85 * line.max()
        y += 1.5
    ax.set(xlim=(-16.5, PER_LINE), ylim=(y - 1, -0.6))
    ax.set_axis_off()
    keys = [Line2D([], [], **AGREES, label="agrees"), Line2D([], [], **DIFFERS, label="differs")]
    ax.legend(handles=keys, loc="upper right", ncols=2, borderpad=0, borderaxespad=0)
    return figure


def three_digits(value: float) -> str:
    """Three digits or more, without an exponent."""
    if not np.isfinite(value) or value == round(value) or abs(value) >= 1000:
        return apa.number(value, 0)
    decimals = 2 - int(np.floor(np.log10(abs(value))))
    return apa.number(value, min(max(decimals, 1), 4))


def with_range(median: float, low: float, high: float) -> str:
    if not low < high:
        return three_digits(median)
    return f"{three_digits(median)} [{three_digits(low)},\N{NO-BREAK SPACE}{three_digits(high)}]"


def working(
    claims: pd.DataFrame, claim_sources: pd.DataFrame, origins: Mapping[str, list[Origin]], papers: Mapping[str, Any]
) -> dict[str, str]:
    """For each tested row, links to its claim's function, to the stages whose tables that reads, and to their settings.

    `origins` has the stages behind each table, by the table's full name, and `papers` each paper's settings.
    """
    paper_of = claims.set_index("id")["paper"]
    links = {}
    for source in claim_sources.itertuples():
        paper = paper_of[source.id]
        claim: dict[str, Any] = {"function": source.function, "config": []}
        stages: list[Origin] = []
        for name in source.parameters.split():
            behind = origins.get(f"{paper}_replicated_{name}") or origins.get(f"robustness_{name}")
            if behind:
                stages += _as_far_as_settings(behind)
            elif name in papers[paper]:
                claim["config"].append(f"{paper}.{name}")
        links[source.id] = origins_html([[claim, *stages]])
    return links


def _as_far_as_settings(stages: list[Origin]) -> Iterator[Origin]:
    """The nearest stages, up to the first that takes any settings. All of them would swamp a row."""
    for stage in stages:
        yield stage
        if stage["config"]:
            return


def display_table(claims: pd.DataFrame, links: Mapping[str, str]) -> pd.DataFrame:
    """The ledger's rows as the page shows them, with their `links`. `result`, `published` and `ours` are Markdown."""
    rows = []
    for row in claims.itertuples():
        result = f"[{text(row.quantity)}]({row.where})<br><small>{text(row.note)} `{row.id}`</small>"
        rows.append(
            {
                "id": row.id,
                "result": result + links.get(row.id, ""),
                "basis": row.basis,
                "published": _printed(row),
                "ours": _ours(row),
                "verdict": row.verdict,
                "consistent": "" if pd.isna(row.consistent) else {True: "yes", False: "no"}[row.consistent],
            }
        )
    return pd.DataFrame(rows)


def _printed(row: Any) -> str:
    if row.kind == "figure":
        return ""
    value = text(row.published.replace("-", "−"))
    if row.kind != "test":
        return value
    if row.p == "ns":
        return f"{value}<br>*ns*"
    relation = row.p[0] if row.p[0] in "<>" else "="
    return f"{value}<br>*p*&nbsp;{text(relation)}&nbsp;{row.p.lstrip('<>0')}"


def _ours(row: Any) -> str:
    lines = []
    if row.kind != "claim":
        ends = [(row.rebuilt, row.low, row.high), (row.upper, row.upper_low, row.upper_high)]
        lines.append(" to ".join(with_range(*end) for end in ends if not np.isnan(end[0])))
    if not np.isnan(row.share) and row.basis != "data":
        lines.append(f"holds in {row.share:.0%}")
    return "<br>".join(line for line in lines if line)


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
