"""The stage that checks a study's config against its trials, before any analysis runs."""

import pandas as pd

from seqknow.analysis.left_out import Outcome, has, need
from seqknow.calls import function_named, typed_settings
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, faults_of, listing
from seqknow.material import Material
from seqknow.study.runner import Pipeline, Stage
from seqknow.symbols import label
from seqknow.tables import Tables

OUTCOMES = ("rt", "correct", "response")
NOTHING_MAPPED = (
    "there is nothing to analyse. Map `rt`, `correct` or `response`, such as the numbers that were generated."
)


def check_study(
    flagged: pd.DataFrame, material: Material | None, pipeline: Pipeline, switched_off: list[tuple[Stage, str]]
) -> Tables:
    """Raise one InputError with a line for each setting that names what the trials lack, or is past a limit.

    `check_left_out` lists the analyses that are plainly ruled out: by what the data lack, or else by the config.
    """
    faults = []
    has_own_measures = pipeline.sections.get("curves") or pipeline.sections.get("anovas")
    if flagged.columns.intersection(OUTCOMES).empty and not has_own_measures:
        faults.append(f"data.columns: {NOTHING_MAPPED}")
    if material:
        faults += faults_of("material", _check_symbols, flagged, material)
    for stage in pipeline.stages:
        if stage.checked_by:
            check = function_named(f"{stage.module}.{stage.checked_by}")
            faults += check(flagged, **typed_settings(check, pipeline.sections))
    if faults:
        raise InputError("\n".join(dict.fromkeys(faults)))

    outcome = Outcome("check")
    lacking = {stage.function: key for stage, key in switched_off}
    for stage in [*pipeline.stages, *(stage for stage, _ in switched_off)]:
        with outcome.attempt(stage.requires.title):
            need(flagged, *stage.requires.data)
            if stage.function in lacking:
                raise InputError(f"The config has no `{lacking[stage.function]}`.")
    return outcome.finished()


def _check_symbols(flagged: pd.DataFrame, material: Material) -> None:
    column = "stimulus" if has(flagged, "stimulus") else "response"
    found = list(flagged[column].dropna().unique()) if column in flagged else []
    symbols = list(map(label, grammar_of(material).symbols))
    if found and set(found).isdisjoint(symbols):
        raise InputError(
            f"its symbols are {listing(symbols)}, but the column {column} holds {listing(sorted(found))}. Write the "
            "material in the files' symbols, or name each person's `assignment`."
        )
