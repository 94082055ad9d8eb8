"""A first `data:` section for a folder of files, for its owner to check."""

import os
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from glob import escape
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from seqknow.errors import InputError, listing
from seqknow.settings import validated
from seqknow.trials import cells, guesses
from seqknow.trials.conventions import interpreted
from seqknow.trials.formats.read_file import read_file
from seqknow.trials.read import read_data
from seqknow.trials.responses import MEDIAN_RT, likely_keys
from seqknow.trials.settings import OUR_NAMES, SOURCES_OF_CORRECT, DataSettings, TableSettings, table_paths
from seqknow.trials.source_table import DataWarning, Table, read_table

# Names by which a header is told from the titles above it.
_HEADER_WORDS = (*OUR_NAMES, "participant", "id", "trial_index", "reaction time", "response_time", "subject_nr")


@dataclass(frozen=True)
class Proposal:
    settings: dict[str, Any]  # the `data:` section
    reasons: dict[str, str]  # by dotted key, such as generation.columns.response
    unmapped: tuple[str, ...]  # of the main table
    problem: str | None  # why the files cannot yet be read with these settings


def propose(paths: Iterable[str | os.PathLike[str]], **given: Any) -> Proposal:
    """Settings for the files at `paths`, tried out on them. Pass those that decide their format, like `encoding`."""
    form = validated(TableSettings, {"files": [os.fspath(path) for path in paths]} | given)
    settings: dict[str, Any] = {}
    reasons: dict[str, str] = {}
    unmapped: tuple[str, ...] = ()
    for kind, (files, why) in _sorted_files(form).items():
        table = interpreted(read_table(files, form, _HEADER_WORDS), form)
        draft = _Draft(table)
        draft.set("files", _patterns(files), why)
        draft.settings |= given
        if kind == "participants":
            draft.describe_people()
        else:
            draft.describe_trials(kind == "main")
        if kind == "main":
            settings, reasons = draft.settings, draft.reasons
            unmapped = tuple(name for name in table.columns if name not in settings["columns"].values())
        else:
            settings[kind] = draft.settings
            reasons |= {f"{kind}.{key}": reason for key, reason in draft.reasons.items()}
    try:
        with warnings.catch_warnings(action="ignore", category=DataWarning):
            read_data(validated(DataSettings, settings))
    except InputError as error:
        return Proposal(settings, reasons, unmapped, str(error))
    return Proposal(settings, reasons, unmapped, None)


def _sorted_files(form: TableSettings) -> dict[str, tuple[list[Path], str]]:
    """The files of the main table, and of the generation and participant tables if there are any."""
    files = table_paths(form)
    kinds = {}
    for path in files if len(files) > 1 else ():
        sheet = read_file(path, form, _HEADER_WORDS)
        has = {role for role in ("rt", "response", "trial") if guesses.named(role, sheet.cells.column_names)}
        if not len(sheet.rows):
            continue
        if not has:
            listed = re.search("participants|subjects|demogr|people", path.name.lower()) or len(sheet.rows) > 2
            kinds[path] = "participants" if listed else "main"
        else:
            untimed = "response" in has and "rt" not in has
            kinds[path] = "generation" if untimed or guesses.is_generation_name(path.name) else "main"
    if "main" not in kinds.values():
        kinds = {
            path: kind for path, kind in kinds.items() if kind == "participants" and "generation" in kinds.values()
        }
    reasons = {"main": "", "generation": "by their names, or for having no RTs", "participants": "they hold no trials"}
    tables = {kind: [path for path in files if kinds.get(path, "main") == kind] for kind in reasons}
    return {kind: (paths, reasons[kind]) for kind, paths in tables.items() if paths}


def _patterns(files: Sequence[Path]) -> str | list[str]:
    """One pattern if it matches just these files, so that later ones are read too; or else their names."""
    names = [path.as_posix() for path in files]
    folder = escape(files[0].parent.as_posix())
    start = escape(os.path.commonprefix([path.name for path in files]).rstrip("0123456789"))  # noqa: RUF071
    end = escape(os.path.commonprefix([path.name[::-1] for path in files])[::-1].lstrip("0123456789"))  # noqa: RUF071
    for pattern in [f"*{escape(files[0].suffix)}", f"{start}*{end}"] if len(files) > 1 else ():
        try:
            if set(table_paths(TableSettings(files=(f"{folder}/{pattern}",)))) == set(files):
                return f"{folder}/{pattern}".removeprefix("./")
        except InputError:
            continue
    return names if len(names) > 1 else names[0]


class _Draft:
    """One table's settings as they are worked out."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.settings: dict[str, Any] = {}
        self.reasons: dict[str, str] = {}

    def set(self, key: str, value: object, reason: str) -> None:
        self.settings[key], self.reasons[key] = value, reason

    def describe_people(self) -> None:
        names = guesses.named("subject", self.table.columns) or list(self.table.columns)
        self.set("columns", {"subject": names[0]}, "")

    def describe_trials(self, main: bool) -> None:
        outcomes = guesses.outcome_columns(self.table)
        names = {role: name for role, (name, _) in outcomes.items()}
        conditions, keep = guesses.row_filter(self.table, names)
        trials = self.table.take(keep)
        people = trials.columns[names["subject"]] if "subject" in names else pd.Categorical(trials.file)
        names |= guesses.design_columns(trials, people, names.values())
        self.describe_columns(names, {role: reason for role, (_, reason) in outcomes.items()})
        if "subject" not in names:
            self.set(
                "subject_from_name", True, "no column tells people apart; a pattern such as 'sub-(\\d+)' picks a part"
            )
        if conditions:
            self.set("where", " and ".join(conditions), f"leaves out {(~keep).sum():,} of {len(keep):,} rows")
        if main:
            self.describe_tasks(trials)
        self.describe_numbers(trials, names)
        if "stimulus" in names and "response" in names:
            self.describe_keys(*(cells.labels(trials.columns[names[role]]) for role in ("response", "stimulus")))

    def describe_columns(self, names: dict[str, str], reasons: dict[str, str]) -> None:
        columns: dict[str, str | None] = {}
        unused = {name.casefold() for name in self.table.columns if name not in names.values()}
        for role in OUR_NAMES + SOURCES_OF_CORRECT:
            if role in names and (role != "expected" or "response" in names):
                columns[role] = names[role]
                self.reasons[f"columns.{role}"] = reasons.get(role, "by its name")
            elif role in unused and role in OUR_NAMES and role not in ("subject", "task"):
                columns[role] = None
                self.reasons[f"columns.{role}"] = "the column of this name seems to hold something else"
        self.set("columns", columns, "our name: yours")

    def describe_tasks(self, trials: Table) -> None:
        for name in guesses.task_columns(trials.columns):
            kinds = {
                kind: "generation" if guesses.is_generation_name(kind) else "rt"
                for kind in trials.columns[name].categories
            }
            if len(set(kinds.values())) == 2 or (name.lower() == "task" and len(kinds) > 1):
                self.settings["columns"]["task"] = name
                self.reasons["columns.task"] = "it names the tasks"
                self.set("tasks", kinds, "each label is rt or generation; leave other tasks out with `where`")
                return

    def describe_numbers(self, trials: Table, names: dict[str, str]) -> None:
        rts = guesses.numbers_in(trials, names.get("rt"))
        if (rts > 0).any():
            median = np.median(rts[rts > 0])
            self.set("rt_unit", "s" if median < MEDIAN_RT[0] else "ms", f"the median RT is {median:.4g}")
        steps = pd.Series(guesses.numbers_in(trials, names.get("trial"))).diff()
        if (steps > 0).any() and (steps == 1).mean() < 0.1 and (steps == steps.mode()[0]).mean() > 0.5:
            self.set("trial_step", int(steps[steps > 0].mode()[0]), "other events are numbered between the trials")

    def describe_keys(self, response: pd.Categorical, stimulus: pd.Categorical) -> None:
        response = cells.one_spelling(response)
        keys, share = likely_keys(response, stimulus)
        if share >= 0.7 and any(key.casefold() != symbol.casefold() for key, symbol in keys.items()):
            strays = {key: None for key in response.categories if key not in keys}
            self.set("keys", keys | strays, f"key: symbol; {share:.0%} of responses follow this")


def proposal_yaml(proposal: Proposal) -> str:
    """The `data:` section, with the reasons as comments."""
    lines = ["data:", *_lines(proposal.settings, proposal.reasons, "")]
    if proposal.unmapped:
        lines += _comment(f"Other columns, kept under their own names: {listing(proposal.unmapped, 60)}")
    if proposal.problem:
        lines += _comment(f"TO MEND: {proposal.problem}")
    return "\n".join(lines) + "\n"


def _lines(settings: dict[str, Any], reasons: dict[str, str], prefix: str) -> Iterator[str]:
    for key, value in settings.items():
        nested = key in ("columns", "generation", "participants") and value
        text = "" if nested else f" {_inline(value)}"
        reason = f"  # {reasons[prefix + key]}" if reasons.get(prefix + key) else ""
        yield f"{'  ' * (prefix.count('.') + 1)}{key}:{text}{reason}"
        if nested:
            yield from _lines(value, reasons, f"{prefix}{key}.")


def _inline(value: object) -> str:
    """YAML on one line, quoted where it has to be. Text with a quotation mark is easier to read in double quotes."""
    style = '"' if isinstance(value, str) and "'" in value else None
    options: dict[str, Any] = {"default_flow_style": True, "allow_unicode": True, "sort_keys": False, "width": 1 << 30}
    return yaml.safe_dump([value], default_style=style, **options).strip()[1:-1]


def _comment(text: str) -> list[str]:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return textwrap.wrap(printable, 118, initial_indent="  # ", subsequent_indent="  # ", break_on_hyphens=False)
