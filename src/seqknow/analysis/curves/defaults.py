"""The analyses that a trial table supports without being told anything."""

import pandas as pd

from seqknow.analysis.left_out import has
from seqknow.analysis.practice import numbers_of, restarts
from seqknow.analysis.selection import measured_with_notes, without_rare_levels
from seqknow.analysis.settings import Selection
from seqknow.errors import InputError
from seqknow.trials.schema import is_generation, run_starts

COMPLETE = 0.9  # the share of people whom a further factor must leave in the analysis


def starter_factors(trials: pd.DataFrame) -> dict[str, list[str]]:
    """`within` is practice, and then the kind of trial if people met each kind throughout. It may be empty."""
    kept = ~is_generation(trials)
    if "excluded" in trials:
        kept &= trials["excluded"].isna().to_numpy()

    def varying(*names: str) -> list[str]:
        return [name for name in names if name in trials and trials[name][kept].nunique() > 1]

    within = varying("epoch", "block", "session")[:1]
    if within in (["epoch"], ["block"]):
        unit = within[0]
        if numbers_of(trials, unit) is None and restarts(trials, run_starts(trials), unit):
            # Names cannot be counted through the sessions, and alone they would pool different days.
            within = [unit, "session"] if _can_add(trials, [unit], "session") else ["session"]
    for kind in varying("triplet", "regularity"):
        if _can_add(trials, within, kind):
            within.append(kind)
            break
    return {"within": within, "between": varying("group")}


def starter_measures(trials: pd.DataFrame) -> dict[str, str]:
    """Each analysis' name and its measure."""
    measures = {}
    if has(trials, "rt"):
        measures["RT"] = "mean_rt"
    if has(trials, "correct"):
        measures["Errors"] = "error_rate"
    return measures


def _can_add(trials: pd.DataFrame, factors: list[str], another: str) -> bool:
    """Whether an analysis by `factors` keeps nearly all its people if it takes `another` too."""
    kept = _complete_people(trials, [*factors, another])
    return kept > 0 and kept >= COMPLETE * _complete_people(trials, factors)


def _complete_people(trials: pd.DataFrame, factors: list[str]) -> int:
    """How many people have every cell of these factors, among the trials that their analysis would use."""
    selection = Selection(measure="mean_rt" if has(trials, "rt") else "error_rate", within=factors)
    try:
        used, _ = without_rare_levels(measured_with_notes(trials, selection), selection)
    except InputError:  # there is no such trial
        return 0
    cells = used[["subject", *factors]].dropna().drop_duplicates()
    levels = cells[factors].nunique()
    if factors and levels.iloc[-1] < 2:
        return 0
    return int((cells["subject"].value_counts() == levels.prod()).sum())
