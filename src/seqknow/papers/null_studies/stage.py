"""The stages that run a paper's study on participants who learn nothing, and count the significant tests."""

import pandas as pd

from seqknow.calls import asked_for, function_named
from seqknow.papers.null_studies.tests import LearningTest
from seqknow.participants.settings import Participants
from seqknow.settings import ALPHA
from seqknow.stats.intervals import binomial_interval
from seqknow.study.non_learners import without_learning
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables

CORRELATIONS = ("distance", "ngrams")  # the analyses that are not ANOVAs
# Practice changes RTs alone, so people generate the same sequences with it and without.
FITTED = ("fits", "models", "distances")


def replicate_null(
    paper: str,
    pipeline: Pipeline,
    participants: Participants,
    wanted: list[str],
    seeds: dict[int, int],
    practices: tuple[bool, ...] = (False, True),
) -> Tables:
    """`null_tests`: every test in each replication, on the same people without and with general practice.

    The paper's `null_tests.py` has a function `learning_tests`, which reads the `wanted` tables.
    """
    learning_tests = function_named(f"papers.{paper}.null_tests.learning_tests")
    rows = []
    for number, seed in seeds.items():
        fitted: Tables = {}
        for practice in practices:
            tables = pipeline.run(wanted, fitted, participants=without_learning(participants, practice), seed=seed)
            fitted = {name: tables[name] for name in FITTED if name in tables}
            rows += [(number, practice, *test) for test in learning_tests(**asked_for(learning_tests, tables))]
    return {"null_tests": pd.DataFrame(rows, columns=["replication", "practice", *LearningTest._fields])}


def count_rejections(null_tests: pd.DataFrame) -> Tables:
    """`null_rates`: how often each test is significant, and how often in the direction of learning too.

    A replication in which a test could not be made is not counted for it.
    """
    significant = null_tests["p"] < ALPHA
    rates = (
        null_tests.assign(significant=significant, as_learning=significant & null_tests["as_learning"])
        .groupby(["analysis", "term", "practice"], sort=False, as_index=False)
        .agg(n=("p", "count"), significant=("significant", "sum"), as_learning=("as_learning", "sum"))
    )
    low, high = binomial_interval(rates["significant"], rates["n"])
    kind = rates["analysis"].isin(CORRELATIONS).map({False: "anova", True: "correlation"})
    return {"null_rates": rates.assign(kind=kind, rate=rates["significant"] / rates["n"], low=low, high=high)}
