"""The ledger's rows and counts, as its page shows them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from seqknow.papers.verdicts import ABOUT_PEOPLE, AGREES, DIFFERS, NOT_TESTED, UNDECIDED
from seqknow.report import apa
from seqknow.report.markup import text
from seqknow.report.origins import Origin, origins_html


def tested(claims: pd.DataFrame, basis: str) -> pd.DataFrame:
    return claims[(claims["basis"] == basis) & (claims["verdict"] != NOT_TESTED)]


def tally(verdicts: pd.Series) -> str:
    """How many of the verdicts agree, as in "12 of 15" or "12 of 15 (and 2 undecided)"."""
    return out_of((verdicts == AGREES).sum(), len(verdicts), (verdicts == UNDECIDED).sum())


def out_of(agree: int, rows: int, undecided: int) -> str:
    if not undecided:
        return f"{agree} of {rows}"
    return f"{agree} of {rows} (and {undecided} undecided)"


def standing(claims: pd.DataFrame, *ids: str) -> str:
    """What became of the claim that these rows measure, as the bold opening of a sentence."""
    rows = claims[claims["id"].isin(ids)]
    if rows["basis"].isin(ABOUT_PEOPLE).any():
        return "**Cannot be judged without the raw data:**"
    where = "on the raw data" if (rows["basis"] == "data").all() else "at our settings"
    if (rows["verdict"] == AGREES).all():
        return f"**Held {where}:**"
    if (rows["verdict"] == DIFFERS).any():
        return f"**Failed {where}:**"
    return f"**Undecided {where}:**"


def listed(rows: pd.DataFrame, remarks: Iterable[str]) -> str:
    """A list of the rows, each with a link to its place in the ledger and with its remark."""
    pairs = zip(rows.itertuples(), remarks, strict=True)
    return "\n".join(f"- [{text(row.result)}](ledger.html#{row.id}). {text(remark)}" for row, remark in pairs)


def ledger_number(value: float) -> str:
    """A value of the ledger. A count, or anything in the thousands, has no decimals."""
    if not np.isfinite(value) or value == round(value) or abs(value) >= 1000:
        return apa.number(value, 0)
    return apa.three_digits(value, fewest_decimals=1, most_decimals=4)


def with_range(median: float, low: float, high: float) -> str:
    if not low < high:
        return ledger_number(median)
    return f"{ledger_number(median)} [{ledger_number(low)},\N{NO-BREAK SPACE}{ledger_number(high)}]"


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


def display_table(
    claims: pd.DataFrame, links: Mapping[str, str], titles: Mapping[str, str], rivals: Mapping[str, Mapping[str, str]]
) -> pd.DataFrame:
    """The ledger's rows as the page shows them, with their `links`. `result`, `published` and `ours` are Markdown.

    `titles` has each paper's title, and `rivals` what each of its rivals does.
    """
    rows = []
    for row in claims.itertuples():
        note = " ".join(filter(None, [row.remark, row.reason, row.slips, _rivals(row, rivals[row.paper])]))
        result = f"[{text(row.result)}]({row.where})<br><small>{text(note)} `{row.id}`</small>"
        rows.append(
            {
                "id": row.id,
                "paper": titles[row.paper],
                "origin": "another paper" if row.other_paper or row.basis == "cited" else "the paper itself",
                "result": result + links.get(row.id, ""),
                "basis": row.basis,
                "published": _printed(row),
                "ours": _ours(row),
                "verdict": row.verdict,
                "size": row.size if row.kind == "test" and row.verdict != NOT_TESTED else "",
                "consistent": "" if pd.isna(row.consistent) else {True: "yes", False: "no"}[row.consistent],
            }
        )
    return pd.DataFrame(rows)


def _rivals(row: Any, titles: Mapping[str, str]) -> str:
    if row.basis != "predicted" or row.verdict == NOT_TESTED:
        return ""
    if not row.rivals:
        return "No rival reproduces it."
    who = apa.listing(f"one who {titles[name]}" for name in row.rivals.split(";"))
    return f"Of the rival participants, it is reproduced by {who}."


def _printed(row: Any) -> str:
    if row.kind in ("figure", "claim"):
        return ""
    value = text(row.published.replace("-", "−"))
    if row.kind != "test":
        return value
    if row.p == "ns":
        return f"{value}<br>*ns*"
    relation = row.p[0] if row.p[0] in "<>" else "="
    return f"{value}<br>*p*&nbsp;{text(relation)}&nbsp;{row.p.lstrip('<>0')}"


def _ours(row: Any) -> str:
    ends = [(row.rebuilt, row.low, row.high), (row.upper, row.upper_low, row.upper_high)]
    lines = [" to ".join(with_range(*end) for end in ends if not np.isnan(end[0]))]
    if not pd.isna(row.replications):
        if np.isnan(row.share):
            lines.append(f"in {row.replications} runs")
        else:
            lines.append(f"holds in {round(row.share * row.replications)} of {row.replications}")
    return "<br>".join(line for line in lines if line)
