"""Puts the trials through every check, and words what they find."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np
import pandas as pd

from seqknow.analysis.exclusion_rules import AfterError, Rule
from seqknow.analysis.exclusions import exclude
from seqknow.analysis.sample.blocks import Blocks
from seqknow.errors import InputError, listing
from seqknow.study.cross_examination.copies import examine_copies
from seqknow.study.cross_examination.evidence import Doubt, Evidence, Remark
from seqknow.study.cross_examination.responses import examine_errors, examine_missing, examine_scoring
from seqknow.study.cross_examination.rts import examine_rt_pattern, examine_rt_size
from seqknow.study.cross_examination.sequences import examine_sequences
from seqknow.study.cross_examination.settings import FINDINGS, AsIntended
from seqknow.study.cross_examination.stimuli import examine_stimuli
from seqknow.symbols import label
from seqknow.trials.expressions import select
from seqknow.trials.schema import is_generation

# Each is given the trials that it is to examine, and has its key in `as_intended`.
CHECKS: dict[str, Callable[[Evidence, np.ndarray], Iterable[Doubt | Remark]]] = {
    "sequences": examine_sequences,
    "stimuli": examine_stimuli,
    "scoring": examine_scoring,
    "errors": examine_errors,
    "missing": examine_missing,
    "rt_size": examine_rt_size,
    "rt_pattern": examine_rt_pattern,
    "copies": examine_copies,
}


def cross_examine(
    evidence: Evidence, rules: list[Rule], as_intended: AsIntended, subject_files: pd.DataFrame | None
) -> tuple[list[str], list[str]]:
    """The reasons to stop, and the remarks for the report."""
    in_use = _in_use(evidence.trials, rules)
    for selection in evidence.own_rules:  # such an analysis may use trials that the study's rules set aside
        own_rules = [rule for rule in selection.exclude or [] if not isinstance(rule, str | AfterError)]
        with suppress(InputError):  # the analysis's own check reports a rule that cannot be applied
            eligible = exclude(evidence.trials, own_rules, by=[]).trials["eligible"].to_numpy(bool)
            in_use = in_use | (eligible & (evidence.generation == (selection.task == "generation")))
    stops = []
    remarks = []
    for name, check in CHECKS.items():
        setting = getattr(as_intended, name)
        try:
            accepted = select(setting, evidence.trials) if isinstance(setting, str) else np.full(len(in_use), setting)
        except InputError as error:
            stops.append(f"as_intended.{name}: {error}")
            continue
        if setting:
            remarks.append(_acceptance(name, setting, evidence.trials["subject"][accepted]))
        examined = in_use & ~accepted
        findings = list(check(evidence, examined))
        remarks += [finding.text for finding in findings if isinstance(finding, Remark)]
        doubts = [finding for finding in findings if isinstance(finding, Doubt)]
        if doubts:
            has_trials = evidence.blocks.total(examined) > 0
            lines = [line for doubt in doubts for line in _lines(doubt, evidence.blocks, has_trials, subject_files)]
            doubtful = np.any([doubt.blocks for doubt in doubts], axis=0)
            lines.append(how_to_accept(name, _as_setting(evidence.blocks, doubtful, has_trials, setting)))
            stops.append("\n".join(lines))
    return stops, remarks


def how_to_accept(check: str, setting: str) -> str:
    return f"  If this is as intended, add this under `study`: as_intended: {{{check}: {setting}}}"


def _in_use(flagged: pd.DataFrame, rules: list[Rule]) -> np.ndarray:
    """The trials that the config does not set aside. A rule that goes by speed or accuracy must hide no fault."""
    if any(isinstance(rule, AfterError) for rule in rules):
        flagged = exclude(flagged, [rule for rule in rules if not isinstance(rule, AfterError)]).trials
    return flagged["eligible"].to_numpy(bool)


def _acceptance(check: str, setting: str | bool, subjects: pd.Series) -> str:
    opening = f"We accepted as intended: {FINDINGS[check]}"
    if setting is True:
        return f"{opening}, on all trials."
    people = subjects.nunique()
    whose = "1 participant" if people == 1 else f"{people:,} participants"
    return f"{opening}, on {len(subjects):,} trials of {whose}. They are those where `{setting}`."


def _lines(doubt: Doubt, blocks: Blocks, has_trials: np.ndarray, subject_files: pd.DataFrame | None) -> list[str]:
    levels = _levels_in_doubt(blocks, doubt.blocks, has_trials)
    subjects = blocks.first_trials["subject"][doubt.blocks].unique()
    is_everyone = "subject" not in levels and len(subjects) > 1
    who = [f"all {len(subjects):,} subjects" if is_everyone else f"subject {listing(map(label, subjects), 30)}"]
    who += [f"{column} {listing(map(label, values))}" for column, values in levels.items() if column != "subject"]
    lines = [doubt.finding, f"  Who: {'; '.join(who)}."]
    if subject_files is not None:
        tables = ["trials", "generation"] if is_generation(blocks.first_trials)[doubt.blocks].any() else ["trials"]
        has_their_trials = subject_files["subject"].isin(subjects) & subject_files["table"].isin(tables)
        lines.append(f"  Files: {listing(subject_files['file'][has_their_trials].unique())}.")
    return [*lines, f"  Likely cause: {doubt.cause}"]


def _levels_in_doubt(blocks: Blocks, doubtful: np.ndarray, has_trials: np.ndarray) -> dict[str, list[object]]:
    """The subjects, sessions and blocks that take in all the `doubtful` ones, less any column that narrows nothing."""
    levels = {}
    remaining = has_trials
    for column in "subject", "session", "block":
        if column in blocks.first_trials:
            values = blocks.first_trials[column]
            inside = values.isin(values[doubtful]).to_numpy()
            if (remaining & ~inside).any() and values[doubtful].notna().all():
                levels[column] = list(values[inside].drop_duplicates())
                remaining = remaining & inside
    return levels


def _as_setting(blocks: Blocks, doubtful: np.ndarray, has_trials: np.ndarray, earlier: str | bool) -> str:
    """The value, in YAML, that accepts the `doubtful` blocks besides whatever was accepted `earlier`."""
    levels = _levels_in_doubt(blocks, doubtful, has_trials)
    if not levels:
        return "true"
    expression = " and ".join(f"{column} in [{', '.join(map(_constant, values))}]" for column, values in levels.items())
    return json.dumps(f"({earlier}) or {expression}" if earlier else expression, ensure_ascii=False)


def _constant(level: object) -> str:
    text = label(level)
    return text if re.fullmatch("0|[1-9][0-9]{0,14}", text) else repr(text)
