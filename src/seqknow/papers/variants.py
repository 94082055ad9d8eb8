"""The stage that replicates a paper's study with something changed: under a rival, or with an intervention."""

import pandas as pd

from seqknow.study.replicate import replicate
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables, stacked


def replicate_variant(
    pipeline: Pipeline, variant: str, kept: dict[str, str], seeds: dict[int, int], **from_stimuli: pd.DataFrame
) -> Tables:
    """The tables of `replicate`, with the name of the `variant` in a first column.

    A variant has the same seeds as our own replications, so it meets the same stimuli and the same luck. The tables
    `from_stimuli` are those of our replications that do not depend on the participants, and are not made again.
    """
    tables = replicate(pipeline, kept, seeds, **from_stimuli)
    return {name: stacked({variant: table}, "variant") for name, table in tables.items()}
