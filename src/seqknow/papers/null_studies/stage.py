"""The stage that runs a paper's study on participants who learn nothing."""

import pandas as pd

from seqknow.calls import asked_for, function_named
from seqknow.papers.null_studies.settings import FITTED
from seqknow.papers.null_studies.tests import LearningTest
from seqknow.participants.settings import Participants, without_learning
from seqknow.progress import counted
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables, unstacked_tables


def replicate_null(
    paper: str,
    pipeline: Pipeline,
    participants: Participants,
    wanted: list[str],
    seeds: dict[int, int],
    practices: tuple[bool, ...] = (False, True),
    **of_rival: pd.DataFrame,
) -> Tables:
    """`null_tests`: every test in each replication, on the same people without and with general practice.

    The paper's `null_tests.py` has a function `learning_tests`, which reads the `wanted` tables. The first studies
    without practice are those of the ledger's rival who learns nothing: `of_rival` has their tables.
    """
    learning_tests = function_named(f"papers.{paper}.null_tests.learning_tests")
    already_run = unstacked_tables(of_rival, "replication")
    rows = []
    for number, seed in counted(seeds.items()):
        tables = already_run.get(number, {})
        for practice in practices:
            if practice:
                tables = {name: tables[name] for name in FITTED if name in tables}
            tables = pipeline.run(wanted, tables, participants=without_learning(participants, practice), seed=seed)
            rows += [(number, practice, *test) for test in learning_tests(**asked_for(learning_tests, tables))]
    return {"null_tests": pd.DataFrame(rows, columns=["replication", "practice", *LearningTest._fields])}
