"""What the sections of the report share: their tables, and the trials that they used."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from seqknow.analysis.factors import column_of
from seqknow.report.markup import text
from seqknow.report.page import Page
from seqknow.report.phrases import code
from seqknow.symbols import label

MEASURES = {"mean_rt": "mean RT", "median_rt": "median RT", "error_rate": "error rate", "accuracy": "accuracy"}
TRIALS = {"rt": "RT trials", "generation": "generation trials", "all": "trials"}


def made(page: Page, name: str) -> pd.DataFrame:
    """A table, which is empty if the config does not ask for it or the data do not allow it."""
    return page.load(name) if page.has(name) else pd.DataFrame()


def set_names(table: pd.DataFrame, by: Sequence[str]) -> list[str]:
    """Each row's levels, as plain text. A number needs its factor's name."""

    def name(factor: str, level: object) -> str:
        is_number = label(level).replace(".", "").isdigit()
        return f"{factor} {label(level)}" if is_number else label(level)

    rows = table[[column_of(factor) for factor in by]].to_numpy(object)
    return [", ".join(map(name, by, levels)) or "All" for levels in rows]


def named(table: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    return table.assign(name=set_names(table, by)) if len(table) else table


def measure(selection: Mapping[str, Any]) -> str:
    return MEASURES.get(selection["measure"]) or f"mean {text(selection['measure'])}"


def subset(selection: Mapping[str, Any]) -> str:
    """The trials that an analysis used."""
    kept = "the exclusions kept"
    if selection["before"]:
        kept = f"were left before the exclusion rule {code(selection['before'])}"
    elif selection["task"] == "rt" and selection["measure"] in ("error_rate", "accuracy", "correct"):
        kept += ", with errors and RT outliers put back"
    where = f", where {code(selection['where'])}" if selection["where"] else ""
    return f"the {TRIALS[selection['task']]} that {kept}{where}"


def dropped(ids: str) -> str:
    if not ids:
        return ""
    noun = "participants" if ", " in ids else "participant"
    return f"Left out for an empty cell: {noun} {text(ids)}."
