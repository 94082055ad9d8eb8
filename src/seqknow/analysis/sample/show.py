"""The report's sentences on the sample."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from seqknow.analysis.show import TRIALS
from seqknow.report import apa
from seqknow.report.phrases import code, names, percent, plural


def sample_in_words(everyone: pd.Series, symbols: pd.DataFrame) -> str:
    trials = [plural(n, TRIALS[task][:-1]) for task in ("rt", "generation") if (n := everyone[f"{task}_trials"])]
    sessions = f" over {everyone['sessions']} sessions" if everyone["sessions"] > 1 else ""
    kinds = {"shown": "The stimuli were", "answered": "The responses were", "generated": "The generated symbols were"}
    found = {kind: list(own["symbol"]) for kind, own in symbols.groupby("kind", sort=False)}
    listed = [
        f"{kinds[kind]} {names(own)}." for kind, own in found.items() if kind == "shown" or own != found.get("shown")
    ]
    people, blocks = plural(everyone["people"], "participant"), plural(everyone["blocks"], "block")
    return " ".join([f"The data hold {apa.listing(trials)} from {people}, in {blocks}{sessions}.", *listed])


def rows_read(data: Mapping[str, Any] | None) -> str:
    """Rows that were never read are in no count of exclusions, so the reader is told."""
    tables = {"rows": data, "generation rows": data and data["generation"]}
    filters = [f"the {rows} where {code(table['where'])}" for rows, table in tables.items() if table and table["where"]]
    return f"Only {' and '.join(filters)} were read." if filters else ""


def obedience(stimuli: pd.DataFrame) -> str:
    total, unknown, impossible = stimuli[["trials", "unknown", "impossible"]].sum()
    if not unknown + impossible:
        return f"All {apa.count(total)} stimuli obey the grammar."
    faults = {"are none of its symbols": unknown, "cannot follow the stimuli before them": impossible}
    counts = [f"{apa.count(n)} ({percent(n, total)}) {fault}" for fault, n in faults.items() if n]
    places = stimuli["place"][stimuli["unknown"] + stimuli["impossible"] > 0]
    latest = stimuli["latest_impossible"].max()
    if not unknown and latest <= stimuli["longest_run"].max() / 3:
        where = f"They are all among the first {latest} trials of a run, as they would be if runs open in random order."
    elif len(places) < len(stimuli):
        where = f"They are all in {names(places)}, as they would be if the order there was random."
    else:
        where = "They occur in every block: check the material, and the order of the trials."
    return f"Not all stimuli obey the grammar: of {apa.count(total)}, {apa.listing(counts)}. {where}"
