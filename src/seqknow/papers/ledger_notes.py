"""What the papers' `ledger.yaml` and `reasons.yaml` say about a row, and the note that is written from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from seqknow.papers.verdicts import AGREES, DIFFERS, NOT_TESTED, UNDECIDED, Verdict, printed_significant

UNTESTED = {
    "assumed": "This is an input to our simulation, or is built into it.",
    "cited": "The paper quotes this from other work.",
    "unrecoverable": "This needs data that were never published.",
}
SHOWN = "A reason that we tested: "
VERBS = {AGREES: "agrees", DIFFERS: "differs", UNDECIDED: "is undecided"}


@dataclass(frozen=True)
class Notes:
    where: str  # the passage that works the row out
    measure: str = ""  # how it is measured; for a claim, the docstring of its function
    second_measure: str = ""  # a phrase for the measure behind a finding's `second_holds`
    always_simulated: bool = False  # raw data do not reach the row
    other_paper: bool = False  # the paper quotes the result from another
    approximate: bool = False  # the printed value's last zeros are a rounding
    follows_calibration: bool = False  # the row is a test on values that were calibrated
    # Why the row may differ: a cause that is certain, or a conjecture and any rival or intervention that tests it.
    cause: str = ""
    conjecture: str = ""
    tested_by: str = ""


def read_entries(files: Sequence[str]) -> list[dict[str, Any]]:
    return [entry for name in files for entry in yaml.safe_load((Path(__file__).parent / name).read_bytes())]


def matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def notes_on(row: Mapping[str, str], entries: list[dict[str, Any]]) -> Notes:
    """For each key, the first entry that matches the row and has the key counts. A reason is one entry's alone."""
    said: dict[str, Any] = {"where": f"{row['paper']}.html"}
    for entry in reversed(entries):
        if matches(row["id"], entry["ids"]):
            if "cause" in entry or "conjecture" in entry:
                said |= {"cause": "", "conjecture": "", "tested_by": ""}
            said |= {key: value for key, value in entry.items() if key != "ids"}
    return Notes(**said)


def remarks(row: Mapping[str, str], verdict: Verdict, notes: Notes) -> list[str]:
    """How the row was measured and judged, in sentences. Some may be empty."""
    if verdict.outcome == NOT_TESTED:
        return [notes.measure or UNTESTED.get(row["basis"], "We redrew this from the caption and the text.")]
    sentences = [notes.measure]
    if notes.follows_calibration:
        sentences.append(
            "Our participants were tuned to values behind this result, so it is no independent prediction."
        )
    if notes.second_measure:
        sentences.append(f"By {notes.second_measure}, it {_holds(verdict.second_share, verdict.replications)}.")
    if row["kind"] == "test":
        outcome = "significant in the paper's direction" if printed_significant(row["p"]) else "not significant"
        sentences.append(f"It holds where our test is {outcome}.")
    if " to " in row["value"]:
        median, low, high = verdict.upper
        spread = f" ({low:.4g} to {high:.4g})" if verdict.replications else ""
        sentences.append(f"Our value is the lower end of the range. Its upper end is {median:.4g}{spread}.")
    if pd.isna(verdict.value.median) and row["kind"] != "claim":
        sentences.append("No replication could compute it." if verdict.replications else "The data do not give it.")
    if verdict.outcome == UNDECIDED:
        sentences.append("It lies so near the line that other seeds could turn the verdict.")
    return sentences


def reason(notes: Notes, variants: pd.DataFrame, titles: Mapping[str, str]) -> str:
    """Why a row differs. A conjecture stays one, unless the row agrees under the variant that tests it."""
    if notes.cause:
        return notes.cause
    if not notes.conjecture:
        return "We could not reproduce it, and we do not know why."
    tests = variants[variants["variant"] == notes.tested_by]
    if tests.empty:
        return f"Our conjecture, which we have not tested: {notes.conjecture}"
    test = tests.iloc[0]
    result = f"With {titles[notes.tested_by]}, the row {VERBS[test['verdict']]}"
    if not pd.isna(test["share"]):
        result += f": it {_holds(test['share'], test['replications'])}"
    if test["verdict"] == AGREES:
        return f"{SHOWN}{notes.conjecture} {result}."
    if test["verdict"] == UNDECIDED:
        return f"Our conjecture, which a test left open: {notes.conjecture} {result}."
    return f"Our conjecture, which a test did not bear out: {notes.conjecture} {result}."


def size_and_count(row: Mapping[str, str], verdict: Verdict) -> list[str]:
    """What the page shows in columns of their own, as sentences for the file."""
    sentences = []
    if row["kind"] == "test" and verdict.size:
        sentences.append(f"The size of the statistic {VERBS[verdict.size]}.")
    if verdict.replications:
        sentences.append(f"The number of replications is {verdict.replications}.")
    return sentences


def _holds(share: float, replications: int | None) -> str:
    if not replications:
        return "holds" if share else "does not hold"
    return f"holds in {round(share * replications)} of {replications} replications"
