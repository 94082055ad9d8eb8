"""The ledger: every published result, beside what the replications, or the paper's raw data, make of it."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from inspect import getdoc, signature
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from seqknow.errors import InputError
from seqknow.papers.claims import Claim, claims_in
from seqknow.papers.published import numbers
from seqknow.papers.verdicts import Verdict, judge, printed_significant
from seqknow.stats.intervals import Spread
from seqknow.tables import Tables

COLUMNS = ["id", "kind", "basis", "published", "rebuilt", "low", "high", "share", "verdict", "consistent", "note"]
UNTESTED = {
    "assumed": "An input to our simulation, or built into it.",
    "cited": "Quoted from other work.",
    "unrecoverable": "Needs data that were never published.",
}
ABOUT_PEOPLE = ("calibrated", "predicted")  # the bases of the rows that raw data can judge


def build_ledger(
    published: pd.DataFrame,
    audit: pd.DataFrame,
    notes: list[str],
    modules: Sequence[str] = (),
    criteria: dict[str, dict[str, Any]] | None = None,
    findings: pd.DataFrame | None = None,
    **replicated: pd.DataFrame,
) -> Tables:
    """`ledger` has the public columns, `claims` what the pages need besides, and `claim_sources` each row's function.

    `notes` are the papers' `ledger.yaml`. `modules` hold their claims, and `criteria` each paper's thresholds,
    which a note quotes as `{name}`.
    `replicated` are the findings of the replications, and `findings` those of the papers that were given raw data.
    """
    entries = [entry for name in notes for entry in yaml.safe_load((Path(__file__).parent / name).read_bytes())]
    claims = claims_in(list(modules))
    simulated = dict(iter(pd.concat(replicated.values()).groupby("id")))
    observed = {} if findings is None else dict(iter(findings.groupby("id")))
    rows = []
    sources = []
    for row in published.to_dict("records"):
        said = _notes_on(row, entries)
        evidence = simulated.get(row["id"])
        if row["id"] in observed and row["basis"] in ABOUT_PEOPLE and not said.get("always_simulated"):
            evidence = observed[row["id"]]
            row["basis"] = "data"
            said = {"where": said["where"], "reason": "The raw data give another result."}

        verdict = None
        if row["kind"] != "figure" and row["basis"] not in UNTESTED:
            if evidence is None:
                raise InputError(
                    f"The published result {row['id']} is to be tested, but no analysis gives a finding for it."
                )
            verdict = judge(row, evidence)
            claim = next((claim for claim in claims if _matches(row["id"], claim.ids)), None)
            if claim:
                sources.append(_source(row["id"], claim))
                if row["kind"] == "claim":
                    said.setdefault("measure", _measure(claim))
        thresholds = (criteria or {}).get(row["paper"], {})
        said |= {key: said[key].format_map(thresholds) for key in ("measure", "reason") if key in said}
        rows.append(_ledger_row(row, verdict, said, audit[audit["id"] == row["id"]]))

    table = pd.DataFrame(rows).astype({"share": float, "consistent": "boolean"})
    return {
        "ledger": table[COLUMNS],
        "claims": table,
        "claim_sources": pd.DataFrame(sources, columns=["id", "function", "parameters"]),
    }


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _notes_on(row: Mapping[str, str], entries: list[dict[str, Any]]) -> dict[str, Any]:
    """What the entries whose `ids` match say about a row. For each key, the first entry that has it counts.

    The keys are `where` a result is worked out, a remark on its `measure`, a further remark that holds only
    `if_simulated`, the `reason` to give if it differs, and `always_simulated` for one that raw data do not reach.
    """
    said = {"where": f"{row['paper']}.html", "reason": "We could not reproduce it."}
    for entry in reversed(entries):
        if _matches(row["id"], entry["ids"]):
            said |= entry
    return said


def _source(name: str, claim: Claim) -> tuple[str, str, str]:
    function = claim.function
    return name, f"{function.__module__}.{function.__name__}", " ".join(signature(function).parameters)


def _measure(claim: Claim) -> str:
    first_paragraph = (getdoc(claim.function) or "").partition("\n\n")[0]
    return " ".join(first_paragraph.split())


def _ledger_row(
    row: Mapping[str, str], verdict: Verdict | None, said: Mapping[str, str], checks: pd.DataFrame
) -> dict[str, Any]:
    failed = checks[~checks["consistent"]].itertuples()
    slips = [f"{check.check}: printed {check.printed}, computed {check.computed}. {check.note}" for check in failed]
    if verdict is None:
        value = Spread()
        upper = Spread()
        share = None
        outcome = "not tested"
    else:
        value = verdict.value
        upper = verdict.upper
        share = verdict.share
        outcome = "agrees" if verdict.agrees else "differs"
    return {
        **{key: row[key] for key in ("id", "kind", "basis", "paper", "quantity", "df1", "df2", "p")},
        "published": row["value"],
        "rebuilt": value.median,
        "low": value.low,
        "high": value.high,
        "upper": upper.median,
        "upper_low": upper.low,
        "upper_high": upper.high,
        "share": share,
        "verdict": outcome,
        "consistent": not slips if len(checks) else None,
        "note": " ".join(filter(None, [*_remarks(row, verdict, said), *slips])).strip(),
        "slips": " ".join(slips),
        "where": said["where"],
    }


def _remarks(row: Mapping[str, str], verdict: Verdict | None, said: Mapping[str, str]) -> list[str | None]:
    if verdict is None:
        return [said.get("measure") or UNTESTED.get(row["basis"], "Redrawn from the caption and the text.")]
    is_simulated = row["basis"] != "data"
    remarks = [said.get("measure"), said.get("if_simulated")]
    if row["kind"] == "test":
        outcome = "significant, in the paper's direction" if printed_significant(row["p"]) else "not significant"
        remarks.append(f"Counted where it is {outcome}.")
        if is_simulated and not verdict.value.low <= numbers(row["value"])[0] <= verdict.value.high:
            remarks.append("The printed statistic lies outside our 95% range.")
    if " to " in row["value"]:
        median, low, high = verdict.upper
        spread = f" ({low:.4g} to {high:.4g})" if is_simulated else ""
        remarks.append(f"The value is the lower end; the upper end is {median:.4g}{spread}.")
    if pd.isna(verdict.value.median) and row["kind"] != "claim":
        remarks.append("No replication could compute it." if is_simulated else "The raw data do not give it.")
    if not verdict.agrees:
        remarks.append(said["reason"])
    return remarks
