"""The stage that checks a study's config against its trials, before any analysis runs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pandas as pd
from pydantic_core import to_jsonable_python

from seqknow.analysis.exclusion_rules import Rule
from seqknow.analysis.left_out import Outcome, has, need
from seqknow.analysis.settings import Selection
from seqknow.calls import function_named, typed_settings
from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, faults_of, listing, suggestion
from seqknow.material import Material
from seqknow.study.cross_examination.evidence import Evidence
from seqknow.study.cross_examination.examine import cross_examine, how_to_accept
from seqknow.study.cross_examination.sequences import is_undecided
from seqknow.study.cross_examination.settings import FINDINGS, AsIntended
from seqknow.study.label_settings import ColumnLabels
from seqknow.study.runner import Pipeline, Stage
from seqknow.symbols import label
from seqknow.tables import Tables
from seqknow.trials.expressions import select
from seqknow.trials.schema import changes, is_generation, no_such_column
from seqknow.trials.settings import DataSettings

OUTCOMES = ("rt", "correct", "response")
NOTHING_MAPPED = (
    "there is nothing to analyse. Map `rt`, `correct` or `response`, such as the numbers that were generated."
)
TOO_SHORT_TO_INFER = (
    "the design has too few stimuli to infer everyone's sequence. Simulated participants all have the written one, so "
    "leave this setting out until there are data."
)


def check_study(
    flagged: pd.DataFrame,
    material: Material | None,
    design: Design | None,
    data: DataSettings | None,
    exclude: list[Rule],
    as_intended: AsIntended,
    labels: dict[str, ColumnLabels],
    pipeline: Pipeline,
    switched_off: list[tuple[Stage, str]],
    subject_files: pd.DataFrame | None = None,
) -> Tables:
    """Raise one InputError with every mistake in the config, and everything in the data that contradicts it.

    `check_left_out` lists the analyses that are plainly ruled out: by what the data lack, or else by the config.
    `remarks` has sentences for the report: what is unusual but no fault, and what the config accepts as intended.
    """
    analyses = dict(_analyses(pipeline))
    foreign_symbols = faults_of("material", _check_symbols, flagged, material) if material else []
    faults = [*foreign_symbols, *_mistakes(flagged, pipeline), *_nothing_left(flagged)]
    faults += _stray_labels(flagged, labels)
    remarks = []
    if as_intended.empty:
        remarks.append(f"We accepted as intended: {FINDINGS['empty']}.")
    else:
        exceptions = enumerate(material.exceptions if material else [])
        selections = {f"material.exceptions.{number}": {"where": entry.where} for number, entry in exceptions}
        faults += _empty_selections(flagged, selections | analyses)
    if data:  # simulated trials come from the config, and cannot contradict it
        between = _groupings(flagged, analyses)
        known_material = None if foreign_symbols else material
        evidence = Evidence(flagged, known_material, design, bool(data.keys), between, _with_own_rules(analyses))
        stops, ordinary = cross_examine(evidence, exclude, as_intended, subject_files)
        faults += stops
        remarks += ordinary
    elif material and material.has_inferred and is_undecided(flagged, material).any():
        faults.append(f"material.assignment: {TOO_SHORT_TO_INFER}")
    if faults:
        raise InputError("\n\n".join(dict.fromkeys(faults)))

    outcome = Outcome("check")
    outcome.tables["remarks"] = pd.DataFrame({"remark": remarks}, dtype=str)
    lacking = {stage.function: key for stage, key in switched_off}
    for stage in [*pipeline.stages, *(stage for stage, _ in switched_off)]:
        with outcome.attempt(stage.requires.title):
            need(flagged, *stage.requires.data)
            if stage.function in lacking:
                raise InputError(f"The config has no `{lacking[stage.function]}`.")
    return outcome.finished()


def _mistakes(flagged: pd.DataFrame, pipeline: Pipeline) -> list[str]:
    """Each setting that names what the trials lack, or is past a limit."""
    faults = []
    has_own_measures = any(pipeline.sections.get(name) for name in ("curves", "anovas", "mixed_models", "scores"))
    if flagged.columns.intersection(OUTCOMES).empty and not has_own_measures:
        faults.append(f"data.columns: {NOTHING_MAPPED}")
    for stage in pipeline.stages:
        if stage.checked_by:
            check = function_named(f"{stage.module}.{stage.checked_by}")
            faults += check(flagged, **typed_settings(check, pipeline.sections))
    return faults


def _check_symbols(flagged: pd.DataFrame, material: Material) -> None:
    column = "stimulus" if has(flagged, "stimulus") else "response"
    found = list(flagged[column].dropna().unique()) if column in flagged else []
    symbols = list(map(label, grammar_of(material).symbols))
    if found and set(found).isdisjoint(symbols):
        raise InputError(
            f"its symbols are {listing(symbols)}, but the column {column} holds {listing(sorted(found))}. Write the "
            "material in the files' symbols, or name each person's `assignment`."
        )


def _stray_labels(flagged: pd.DataFrame, labels: dict[str, ColumnLabels]) -> list[str]:
    """Each label for a column or a level that the trials lack, or that another level already has as its name."""
    faults = []
    for column, given in labels.items():
        if column not in flagged:
            faults.append(f"labels: {no_such_column(column, flagged.columns)}")
            continue
        found = [label(level) for level in flagged[column].dropna().unique()] if given.levels else []
        for level, words in given.levels.items():
            if level not in found:
                faults.append(f"labels.{column}.levels: no trial has the level {level!r}. {suggestion(level, found)}")
            elif words in found and words not in given.levels:
                faults.append(f"labels.{column}.levels: the label {words!r} is the name of another level.")
    return faults


def _nothing_left(flagged: pd.DataFrame) -> list[str]:
    """The exclusions may set one task aside, but not both, and not every RT of trials that they mean to keep."""
    is_kept = flagged["excluded"].isna().to_numpy()
    meant = flagged["eligible"].to_numpy(bool) & ~is_generation(flagged)
    if not is_kept.any():
        lost, what = flagged["excluded"], "trial"
    elif meant.any() and not is_kept[meant].any() and has(flagged, "rt"):
        lost, what = flagged["excluded"][meant], "RT trial"
    else:
        return []
    counts = [f"`{rule}` removes {count:,}" for rule, count in lost.value_counts().items() if count]
    return [f"exclude: no {what} is left to analyse. Of {len(lost):,}, {listing(counts)}. Mend or remove that rule."]


def _analyses(pipeline: Pipeline) -> Iterator[tuple[str, dict[str, Any]]]:
    """The settings of each analysis that selects trials, under its key in the config."""
    for name, section in to_jsonable_python(pipeline.sections).items():
        if name == "data" or not isinstance(section, dict):
            continue
        entries = {name: section} | {f"{name}.{key}": entry for key, entry in section.items()}
        for key, entry in entries.items():
            if isinstance(entry, dict) and isinstance(entry.get("where", False), str | None):
                yield key, entry


def _empty_selections(flagged: pd.DataFrame, analyses: dict[str, dict[str, Any]]) -> list[str]:
    faults = []
    for key, settings in analyses.items():
        with suppress(InputError):  # the analysis's own check reports an expression that cannot be evaluated
            if settings["where"] and not select(settings["where"], flagged).any():
                finding = f"{key}.where: `{settings['where']}` holds on no trial, so nothing is left to analyse."
                cause = "  Likely cause: A level is mistyped, or `data.where` has left these rows out."
                faults.append("\n".join([finding, cause, how_to_accept("empty", "true")]))
    return faults


def _with_own_rules(analyses: dict[str, dict[str, Any]]) -> list[Selection]:
    """Each different task and list of rules, among the analyses that list their own."""
    selections = []
    for settings in analyses.values():
        if settings.get("exclude") is not None:
            selection = Selection(task=settings.get("task", "rt"), exclude=settings["exclude"])
            if selection not in selections:
                selections.append(selection)
    return selections


def _groupings(flagged: pd.DataFrame, analyses: dict[str, dict[str, Any]]) -> list[str]:
    """The columns by which the config tells groups of people apart. Each has one value for a person's RT trials."""
    names = ["group", "sequence"]
    for settings in analyses.values():
        names += settings.get("between", [])
    names = [name for name in dict.fromkeys(names) if name in flagged and name != "subject"]
    trials = flagged.loc[~is_generation(flagged), ["subject", *names]]
    same_person = ~changes(trials, ["subject"])
    return [name for name in names if not changes(trials, [name])[same_person].any()]
