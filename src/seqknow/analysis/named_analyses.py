"""Running each analysis that a section of the config lists by name, as `curves`, `anovas` and `mixed_models` do."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

import pandas as pd

from seqknow.analysis.left_out import Outcome, need_measure
from seqknow.analysis.settings import Selection
from seqknow.progress import counted

Settings = TypeVar("Settings", bound=Selection)
Result = TypeVar("Result")


class Kind(NamedTuple):
    title: str  # it comes before an analysis' name in a message
    key: str  # the column that names the analysis in a table
    notes: str  # the name of the table of notes


def run_each(
    analyse: Callable[[pd.DataFrame, Settings], tuple[Result, list[str]]],
    flagged: pd.DataFrame,
    analyses: Mapping[str, Settings],
    kind: Kind,
    outcome: Outcome,
) -> dict[str, Result]:
    """What `analyse` gives for each of the `analyses` that the data allow.

    Their notes, and the reasons for leaving out the others, go to the `outcome`, which is named like their section.
    """
    results = {}
    all_notes = []
    for name, settings in counted(analyses.items()):
        with outcome.attempt(f"{kind.title} {name}", f"{outcome.name}.{name}"):
            need_measure(flagged, settings)
            results[name], notes = analyse(flagged, settings)
            all_notes += [(name, note) for note in notes]
    outcome.tables[kind.notes] = pd.DataFrame(all_notes, columns=[kind.key, "note"])
    return results
