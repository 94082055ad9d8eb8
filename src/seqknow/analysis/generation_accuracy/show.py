"""The report's sentences and table on generation accuracy."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from seqknow.report import apa
from seqknow.report.labels import Labels
from seqknow.report.markup import text
from seqknow.report.phrases import plural
from seqknow.settings import ALPHA


def scores_in_words(accuracy: pd.DataFrame, settings: Mapping[str, Any], labels: Labels) -> str:
    """What each score in the table means, and what its chance is."""
    chance_from = dict(zip(accuracy["score"], accuracy["chance_from"], strict=True))
    sentences = []
    if "correct" in chance_from:
        sentences.append("A response is *correct* if the data say so, or if it is the stimulus that was scheduled.")
        if chance_from["correct"] != "config":
            sentences.append("Chance is the probability of guessing that stimulus.")
        elif settings["chance"]:
            sentences.append("Chance is a stated level, and allows for no habit.")
    if "regular" in chance_from:
        sentences.append(
            "A response is *regular* if it is one that the last symbols call for, and is not scored where they are too "
            "few or call for none. Chance is the probability of guessing a regular one after the same symbols."
        )
    if settings["where"]:
        sentences.append(f"Only trials where {text(labels.condition(settings['where']))} are scored.")
    return " ".join(sentences)


def accuracy_in_words(accuracy: pd.DataFrame) -> str:
    """A sentence for each score, on the data sets in which it differed from chance."""
    by_score = accuracy.groupby("score", sort=False)
    return " ".join(f"The share of {score} responses {_outcome(rows)}." for score, rows in by_score)


def _outcome(rows: pd.DataFrame) -> str:
    if rows["chance"].isna().all():
        return "could not be tested against chance, whose level was not stated"
    tested = rows[rows["p"].notna()]
    if tested.empty and np.allclose(rows["mean"], rows["chance"], atol=0.05):
        return "could not be tested against chance: guessing scores just the same, whatever was learned"
    if tested.empty:
        return "could not be tested against chance: it needs people who differ"
    sets = f"the {plural(len(tested), 'data set')} tested"
    significant = tested[tested["p"] < ALPHA]
    if significant.empty:
        return f"did not differ significantly from chance in {sets}"
    counts = {"above": (significant["t"] > 0).sum(), "below": (significant["t"] < 0).sum()}
    found = [f"significantly {side} chance in {count}" for side, count in counts.items() if count]
    return f"was {apa.listing(found)} of {sets}"


def with_tests(accuracy: pd.DataFrame) -> pd.DataFrame:
    """The table with each `interval` and `test` as text, where there is one."""
    rows = list(accuracy.itertuples())
    return accuracy.assign(
        interval=[apa.interval(row.low, row.high, 1) if row.df else None for row in rows],
        test=[apa.t_test(row) if pd.notna(row.t) else None for row in rows],
    )
