"""The stages that run a study again under other seeds, and join the batches."""

import pandas as pd

from seqknow.study.runner import Pipeline
from seqknow.tables import Tables, stacked_tables


def replicate(pipeline: Pipeline, kept: dict[str, str], seeds: dict[int, int]) -> Tables:
    """The `kept` tables of each replication, with its number in a first column `replication`.

    `kept` has the rows to keep of each table, as a pandas query that is empty for all of them. `seeds` has the seed
    of each replication, by its number.
    """
    replications = {}
    for number, seed in seeds.items():
        replications[number] = kept_rows(pipeline.run(kept, seed=seed), kept)
    return stacked_tables(replications, "replication")


def kept_rows(tables: Tables, kept: dict[str, str]) -> Tables:
    return {name: tables[name].query(rows) if rows else tables[name] for name, rows in kept.items()}


def gather(prefix: str = "replicated_", **tables: pd.DataFrame) -> Tables:
    """The tables under new names. The job has joined the files that share a name, such as the batches of a table."""
    return {prefix + name: table for name, table in tables.items()}
