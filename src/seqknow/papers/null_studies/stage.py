"""The stage that runs a paper's study on participants who learn nothing."""

import pandas as pd

from seqknow.calls import asked_for, function_named
from seqknow.papers.null_studies.tests import LearningTest
from seqknow.participants.settings import Participants
from seqknow.study.non_learners import without_learning
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables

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
