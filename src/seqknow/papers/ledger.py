"""The ledger: every published result, beside what the replications, or the paper's raw data, make of it."""

from collections.abc import Mapping
from dataclasses import replace
from inspect import getdoc, signature
from math import nan
from typing import Any

import pandas as pd

from seqknow.errors import InputError
from seqknow.papers.claims import Claim, claims_in
from seqknow.papers.ledger_notes import (
    UNTESTED,
    Notes,
    matches,
    notes_on,
    read_entries,
    reason,
    remarks,
    size_and_count,
)
from seqknow.papers.verdicts import ABOUT_PEOPLE, AGREES, DIFFERS, Verdict, judge, same_outcome
from seqknow.tables import Tables

ABOUT_THE_PAPER = ["id", "paper", "result", "kind", "basis", "published"]
COLUMNS = [*ABOUT_THE_PAPER, "rebuilt", "low", "high", "share", "verdict", "rivals", "consistent", "note"]


def build_ledger(
    published: pd.DataFrame,
    audit: pd.DataFrame,
    findings: pd.DataFrame,
    variant_verdicts: pd.DataFrame,
    notes: list[str],
    modules: list[str],
    criteria: dict[str, dict[str, Any]],
    variant_titles: dict[str, dict[str, str]],
    with_data: list[str],
    **replicated: pd.DataFrame,
) -> Tables:
    """`ledger` has the public columns, `claims` what the pages need besides, and `claim_sources` each row's function.

    Args:
        published, audit: The printed results, and their checks against each other.
        findings: Those of each paper's single run.
        variant_verdicts: From `rivals.judge_rivals`.
        notes: The papers' `ledger.yaml` and `reasons.yaml`.
        modules: The modules that hold their claims.
        criteria: Each paper's thresholds, which a note quotes as `{name}`.
        variant_titles: For each paper, a phrase for each rival and each intervention.
        with_data: The papers that were given raw data.
        replicated: The findings of the replications.
    """
    entries = read_entries(notes)
    claims = claims_in(modules)
    simulated = dict(iter(pd.concat(replicated.values()).groupby("id")))
    single_run = dict(iter(findings.groupby("id")))
    rows = []
    sources = []
    for row in published.to_dict("records"):
        name = row["id"]
        said = notes_on(row, entries)
        evidence = simulated.get(name)
        if row["paper"] in with_data and row["basis"] in ABOUT_PEOPLE and not said.always_simulated:
            evidence = single_run.get(name)
            row["basis"] = "data"
            said = Notes(said.where, second_measure=said.second_measure, cause="The raw data give another result.")

        verdict = Verdict()
        if row["kind"] != "figure" and row["basis"] not in UNTESTED:
            if evidence is None:
                raise InputError(
                    f"The published result {name} is to be tested, but no analysis gives a finding for it."
                )
            verdict = judge(row, evidence, said.approximate)
            claim = next((claim for claim in claims if matches(name, claim.ids)), None)
            if claim:
                sources.append(_source(name, claim))
                if row["kind"] == "claim":
                    said = replace(said, measure=said.measure or _measure(claim))

        variants = variant_verdicts[(variant_verdicts["id"] == name) & (variant_verdicts["basis"] == row["basis"])]
        thresholds = criteria[row["paper"]]
        remark = _joined(remarks(row, verdict, said)).format_map(thresholds)
        why = ""
        if verdict.outcome == DIFFERS:
            why = reason(said, variants, variant_titles[row["paper"]]).format_map(thresholds)
        slips = _slips(audit[audit["id"] == name])
        note = _joined([remark, *size_and_count(row, verdict), why, slips])
        rows.append(
            _printed_and_rebuilt(row, verdict, said)
            | _under_rivals(variants)
            | _single_run(row, verdict, single_run.get(name))
            | {"remark": remark, "reason": why, "slips": slips, "note": note}
        )

    table = pd.DataFrame(rows).astype({"single_is_usual": "boolean", "replications": "Int64"})
    table["consistent"] = table["id"].map(audit.groupby("id")["consistent"].all()).astype("boolean")
    return {
        "ledger": table[COLUMNS],
        "claims": table,
        "claim_sources": pd.DataFrame(sources, columns=["id", "function", "parameters"]),
    }


def _source(name: str, claim: Claim) -> tuple[str, str, str]:
    function = claim.function
    return name, f"{function.__module__}.{function.__name__}", " ".join(signature(function).parameters)


def _measure(claim: Claim) -> str:
    first_paragraph = (getdoc(claim.function) or "").partition("\n\n")[0]
    return " ".join(first_paragraph.split())


def _joined(sentences: list[str]) -> str:
    return " ".join(sentence.strip() for sentence in sentences if sentence)


def _slips(checks: pd.DataFrame) -> str:
    failed = checks[~checks["consistent"]].itertuples()
    return _joined(
        [f"{check.check}: printed {check.printed}, computed {check.computed}. {check.note}" for check in failed]
    )


def _printed_and_rebuilt(row: Mapping[str, str], verdict: Verdict, said: Notes) -> dict[str, Any]:
    return {
        **{key: row[key] for key in ("id", "paper", "kind", "basis", "df1", "df2", "p")},
        "result": row["quantity"],
        "published": row["value"],
        "rebuilt": verdict.value.median,
        "low": verdict.value.low,
        "high": verdict.value.high,
        "upper": verdict.upper.median,
        "upper_low": verdict.upper.low,
        "upper_high": verdict.upper.high,
        "share": verdict.share,
        "second_share": verdict.second_share,
        "replications": verdict.replications,
        "verdict": verdict.outcome,
        "size": verdict.size,
        "where": said.where,
        "other_paper": said.other_paper,
        "follows_calibration": said.follows_calibration,
    }


def _under_rivals(variants: pd.DataFrame) -> dict[str, Any]:
    """The rivals that earn `agrees` on a predicted row, and whether one who learns nothing fails it."""
    agreeing = variants[variants["is_rival"] & (variants["basis"] == "predicted") & (variants["verdict"] == AGREES)]
    return {"rivals": ";".join(agreeing["variant"]), "telling": bool(variants["telling"].any())}


def _single_run(row: Mapping[str, str], verdict: Verdict, found: pd.DataFrame | None) -> dict[str, Any]:
    """The run on a paper's page is usual if a value lies in the replications' range, or an outcome is that of most."""
    if found is None or not verdict.replications:
        return {"single": nan, "single_is_usual": None}
    value = found["value"].item()
    if row["kind"] == "value":
        is_usual = verdict.value.low <= value <= verdict.value.high
    else:
        is_usual = same_outcome(row, found).item() == (verdict.share >= 0.5)
    return {"single": value, "single_is_usual": is_usual}
