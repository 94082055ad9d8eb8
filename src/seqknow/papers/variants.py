"""The stage that replicates a paper's study with something changed: under a rival, or with an intervention."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from seqknow.study.replicate import kept_rows
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables, stacked


@dataclass(frozen=True)
class Variant:
    sections: dict[str, Any]  # those of the config that differ from the paper's
    kept: dict[str, str]  # the tables to keep, as for `replicate`


def replicate_variants(
    pipeline: Pipeline, variants: dict[str, Variant], seeds: dict[int, int], from_stimuli: list[str]
) -> Tables:
    """Each variant's kept tables, with first columns `replication` and `variant`.

    All variants have the same seeds as our own replications, so they meet the same stimuli and the same luck. The
    tables `from_stimuli` do not depend on the participants, and are made once for those that differ in nothing else.
    """
    pipelines = {name: Pipeline(pipeline.stages, pipeline.sections | one.sections) for name, one in variants.items()}
    parts = defaultdict(list)
    for number, seed in seeds.items():
        shared: Tables = {}
        for name, variant in variants.items():
            if set(variant.sections) == {"participants"}:
                tables = pipelines[name].run(variant.kept, shared, seed=seed)
                shared |= {table: tables[table] for table in from_stimuli if table in tables}
            else:
                tables = pipelines[name].run(variant.kept, seed=seed)
            for table, rows in kept_rows(tables, variant.kept).items():
                parts[table].append(stacked({number: stacked({name: rows}, "variant")}, "replication"))
    return {table: pd.concat(frames, ignore_index=True) for table, frames in parts.items()}
