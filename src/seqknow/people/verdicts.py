"""A verdict for each test and sample, from its interval and the criteria of the config."""

from pathlib import Path
from typing import Any

import pandas as pd

from seqknow.files import writing
from seqknow.people.settings import RECORDED, Analysis, Least, Sample
from seqknow.tables import Tables

CANNOT = "cannot be asked"
WORST_FIRST = ["no", "undecided", "barely", "yes"]
# Each test, with the analysis on which it rests.
TESTS: dict[str, Analysis] = {
    "over_frequencies": "prediction",
    "over_ngrams": "prediction",
    "over_chain": "chains",
    "over_longer_chain": "chains",
    "nearness": "distance",
    "regular": "regular",
    "best_learner": "learners",
    "aarn_over_srn": "learners",
    "reversal_odds": "habits",
    "fresh_odds": "habits",
}
COLUMNS = [
    *("test", "sample", "title", "training", "people", "measure", "against"),
    *("estimate", "low", "high", "criterion", "verdict", "reason"),
]

Row = dict[str, Any]


def judge(
    estimates: pd.DataFrame,
    samples: dict[str, Sample],
    least: Least,
    ranked: list[str],
    reversal_odds: float,
    fresh_odds: float,
) -> Tables:
    """`verdicts` has a row for each test and sample, and `estimates` is as it came.

    A row's `criterion` is the least effect that matters or, for a habit, the odds of our simulated participants.
    """
    rules = {
        "over_frequencies": lambda found: _exceeds(found, "hmm", ["frequencies"], least.correlation_gain),
        "over_ngrams": lambda found: _exceeds(found, "hmm", ["smoothed", "triples", "pairs"], least.correlation_gain),
        "over_chain": lambda found: _exceeds(found, "hmm", ["first_order"], least.nats),
        "over_longer_chain": lambda found: _exceeds(found, "hmm", ["third_order"], least.nats),
        "nearness": lambda found: _exceeds(found, "nearness", [""], least.correlation),
        "regular": lambda found: _exceeds(found, "regular", [""], least.correlation),
        "best_learner": lambda found: _best(found, ranked),
        "aarn_over_srn": lambda found: _exceeds(found, "aarn", ["srn"], least.points),
        "reversal_odds": lambda found: _beside_ours(found, "reversal_odds", reversal_odds),
        "fresh_odds": lambda found: _beside_ours(found, "fresh_odds", fresh_odds),
    }
    rows = []
    for test, analysis in TESTS.items():
        for name, sample in samples.items():
            place = {"test": test, "sample": name, "title": sample.title, "training": sample.training}
            if analysis in sample.cannot:
                rows.append(place | {"verdict": CANNOT, "reason": sample.cannot[analysis]})
            else:
                rows.append(place | rules[test](estimates[estimates["sample"] == name]))
    verdicts = pd.DataFrame(rows, columns=COLUMNS).astype({"people": "Int64"})
    return {"verdicts": verdicts, "estimates": estimates}


def verdict_of(low: float, high: float, least: float) -> str:
    """Whether an effect is above 0, given its interval and the `least` that matters."""
    if low > 0:
        return "barely" if high < least else "yes"
    return "no" if high < least else "undecided"


def _row(found: pd.DataFrame, measure: str, against: str = "") -> Row:
    (row,) = found[(found["measure"] == measure) & (found["against"] == against)].to_dict("records")
    return row


def _exceeds(found: pd.DataFrame, measure: str, rivals: list[str], least: float) -> Row:
    """The measure must beat every rival, so its worst comparison gives the verdict."""
    rows = [_row(found, measure, rival) for rival in rivals]
    rows = [row | {"criterion": least, "verdict": verdict_of(row["low"], row["high"], least)} for row in rows]
    return min(rows, key=lambda row: (WORST_FIRST.index(row["verdict"]), row["estimate"]))


def _best(found: pd.DataFrame, ranked: list[str]) -> Row:
    """The leader against its closest rival. It `wins` if it is above the baseline and above each other learner."""
    leader = max((_row(found, learner) for learner in ranked), key=lambda row: row["estimate"])
    leads = [_row(found, leader["measure"], rival) for rival in ranked if rival != leader["measure"]]
    closest = min(leads, key=lambda row: row["low"])
    if not leader["low"] > 0:
        return leader | {"verdict": "no gain"}
    return closest | {"verdict": "wins" if closest["low"] > 0 else "tie"}


def _beside_ours(found: pd.DataFrame, habit: str, ours: float) -> Row:
    """Odds below 1 are the stronger habit the lower they are, and odds above 1 the higher."""
    row = _row(found, habit)
    if row["low"] <= ours <= row["high"]:
        verdict = "like ours"
    elif ours < 1:
        verdict = "stronger" if row["high"] < ours else "weaker"
    else:
        verdict = "stronger" if row["low"] > ours else "weaker"
    return row | {"criterion": ours, "verdict": verdict}


def write_record(verdicts: pd.DataFrame, outputs: list[Path]) -> None:
    """The verdicts as the repository keeps them. They hold nothing but statistics of whole samples."""
    with writing(outputs[0]) as partial:
        verdicts.to_csv(partial, index=False, float_format="%.4g", lineterminator="\n")


def read_record() -> Tables:
    return {"recorded": pd.read_csv(RECORDED, dtype={"people": "Int64"})}
