"""The stages that run a study again under other seeds, and join the batches."""

import pandas as pd

from seqknow.progress import counted
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables, stacked_tables, unstacked_tables


def replicate(pipeline: Pipeline, kept: dict[str, str], seeds: dict[int, int], **given: pd.DataFrame) -> Tables:
    """The `kept` tables of each replication, with its number in a first column `replication`.

    `kept` has the rows to keep of each table, as a pandas query that is empty for all of them. `seeds` has the seed
    of each replication, by its number. The `given` tables have that column too, and are not made again.
    """
    made_before = unstacked_tables(given, "replication")
    replications = {}
    for number, seed in counted(seeds.items()):
        tables = pipeline.run(kept, made_before.get(number), seed=seed)
        replications[number] = {name: tables[name] for name in kept}
    joined = stacked_tables(replications, "replication")
    for name, rows in kept.items():
        if rows:
            joined[name] = joined[name].query(rows).reset_index(drop=True)
    return joined


def gather(prefix: str = "replicated_", **tables: pd.DataFrame) -> Tables:
    """The tables under new names. The job has joined the files that share a name, such as the batches of a table."""
    return {prefix + name: table for name, table in tables.items()}
