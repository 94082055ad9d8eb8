"""The ledger: every published result, beside what the replications make of it."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from seqknow.errors import InputError
from seqknow.papers.published import numbers
from seqknow.papers.verdicts import Spread, Verdict, judge, printed_significant
from seqknow.tables import Tables

COLUMNS = ["id", "kind", "basis", "published", "rebuilt", "low", "high", "share", "verdict", "consistent", "note"]
UNTESTED = {
    "assumed": "An input to our simulation, or built into it.",
    "cited": "Quoted from other work.",
    "unrecoverable": "Needs data that were never published.",
}


def build_ledger(published: pd.DataFrame, audit: pd.DataFrame, notes: list[str], **findings: pd.DataFrame) -> Tables:
    """`ledger` has the public columns. `claims` has what the pages need besides.

    `notes` are files with entries of `ids` (patterns) and any of: `where` a result is worked out, the `measure` that
    decides a claim, and the `reason` to give if it differs. For each of these, the first entry that matches counts.
    """
    entries = [entry for name in notes for entry in yaml.safe_load((Path(__file__).parent / name).read_bytes())]
    by_id = dict(iter(pd.concat(findings.values()).groupby("id")))
    rows = []
    for row in published.to_dict("records"):
        said = _said(row["id"], entries)
        checks = audit[audit["id"] == row["id"]]
        tested = row["kind"] != "figure" and row["basis"] not in UNTESTED
        if tested and row["id"] not in by_id:
            raise InputError(
                f"The published result {row['id']} is to be tested, but no analysis gives a finding for it."
            )
        verdict = judge(row, by_id[row["id"]]) if tested else None
        value, upper = (verdict.value, verdict.upper) if verdict else (Spread(), Spread())
        failed = checks[~checks["consistent"]].itertuples()
        slips = [f"{check.check}: printed {check.printed}, computed {check.computed}. {check.note}" for check in failed]
        rows.append(
            {
                **{key: row[key] for key in ("id", "kind", "basis", "paper", "quantity", "df1", "df2", "p")},
                "published": row["value"],
                **dict(zip(("rebuilt", "low", "high"), value, strict=True)),
                **dict(zip(("upper", "upper_low", "upper_high"), upper, strict=True)),
                "share": verdict.share if verdict else None,
                "verdict": "not tested" if not verdict else "agrees" if verdict.agrees else "differs",
                "consistent": not slips if len(checks) else None,
                "note": " ".join(filter(None, [*_remarks(row, verdict, said), *slips])).strip(),
                "slips": " ".join(slips),
                "where": said["where"],
            }
        )
    claims = pd.DataFrame(rows).astype({"share": float, "consistent": "boolean"})
    return {"ledger": claims[COLUMNS], "claims": claims}


def _said(name: str, entries: list[dict[str, Any]]) -> dict[str, Any]:
    matching = [entry for entry in entries if any(fnmatchcase(name, pattern) for pattern in entry["ids"])]
    return {key: value for entry in reversed(matching) for key, value in entry.items()}


def _remarks(row: Mapping[str, str], verdict: Verdict | None, said: Mapping[str, str]) -> list[str | None]:
    if verdict is None:
        return [said.get("measure") or UNTESTED.get(row["basis"], "Redrawn from the caption and the text.")]
    remarks = [said.get("measure")]
    if row["kind"] == "test":
        outcome = "significant, in the paper's direction" if printed_significant(row["p"]) else "not significant"
        remarks.append(f"Counted where it is {outcome}.")
        if not verdict.value.low <= numbers(row["value"])[0] <= verdict.value.high:
            remarks.append("The printed statistic lies outside our 95% range.")
    if " to " in row["value"]:
        median, low, high = verdict.upper
        remarks.append(f"The value is the lower end; the upper end is {median:.4g} ({low:.4g} to {high:.4g}).")
    if pd.isna(verdict.value.median) and row["kind"] != "claim":
        remarks.append("No replication could compute it.")
    return remarks if verdict.agrees else [*remarks, said["reason"]]
