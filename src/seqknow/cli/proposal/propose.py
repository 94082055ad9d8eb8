"""A first `data:` section for a folder of files, with a question for whatever the data do not confirm."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from glob import escape
from pathlib import Path
from typing import Any

import pandas as pd

from seqknow.cli.proposal.design import describe_design
from seqknow.cli.proposal.draft import Confirmed, Draft, Entry, comment, count_questions, settings_of, yaml_lines
from seqknow.cli.proposal.evidence import Evidence
from seqknow.cli.proposal.outcomes import describe_outcomes
from seqknow.cli.proposal.people import describe_people, likeliest_people
from seqknow.cli.proposal.rows import describe_rows
from seqknow.cli.proposal.usual_headers import named, says_generation
from seqknow.errors import InputError, listing
from seqknow.settings import validated
from seqknow.trials.conventions import interpreted
from seqknow.trials.formats.read_file import read_file
from seqknow.trials.read import read_data
from seqknow.trials.settings import OUR_NAMES, DataSettings, TableSettings, table_paths
from seqknow.trials.source_table import DataWarning, Table, read_table

# Names by which a header is told from the titles above it.
_HEADER_WORDS = (*OUR_NAMES, "participant", "id", "trial_index", "reaction time", "response_time", "subject_nr")
_WHY_APART = {"main": "", "generation": "by their names, or for having no RTs", "participants": "they hold no trials"}


@dataclass(frozen=True)
class Proposal:
    section: dict[str, Entry]  # the `data:` section, with its reasons and questions
    unmapped: Sequence[str]  # the other columns of the main table
    trials: pd.DataFrame | None  # as they are read, with the likeliest answer to each question
    problem: str | None  # why they cannot be read

    @property
    def questions(self) -> int:
        return count_questions(self.section)

    def as_yaml(self) -> str:
        lines = ["data:", *yaml_lines(self.section, "  ")]
        if self.unmapped:
            lines += comment(f"Other columns, kept under their own names: {listing(self.unmapped, 60)}", "  ")
        if self.problem and not self.questions:
            lines += comment(f"TO MEND: {self.problem}", "  ")
        return "\n".join(lines)


def propose(paths: Iterable[str | os.PathLike[str]], **given: Any) -> Proposal:
    """Settings for the files at `paths`, tried out on them. `given` has any that decide their format, like `sheet`."""
    form = validated(TableSettings, {"files": [os.fspath(path) for path in paths]} | given)
    section: dict[str, Entry] = {}
    unmapped: list[str] = []
    for kind, files in _sorted_files(form).items():
        table = _table(files, form)
        draft = Draft({"files": Confirmed(_pattern_for(files), _WHY_APART[kind])})
        draft.entries |= {key: Confirmed(value) for key, value in given.items()}
        if not any(file.has_header for file in table.files if file.columns):
            draft.entries["header_row"] = Confirmed(0, "there is no header, so columns are named by their position")
        if kind == "participants":
            _describe_participants(draft, table)
        else:
            _describe_trials(draft, table, is_generation=kind == "generation")
        if kind == "main":
            section = draft.section()
            unmapped = draft.unclaimed(list(table.columns))
        else:
            section[kind] = draft.section()
    try:
        with warnings.catch_warnings(action="ignore", category=DataWarning):
            trials = read_data(validated(DataSettings, settings_of(section, guessing=True)))
    except InputError as error:
        return Proposal(section, unmapped, None, str(error))
    return Proposal(section, unmapped, trials, None)


def _table(files: Sequence[Path], form: TableSettings) -> Table:
    """The files' cells, where every column that is named like an outcome is read as one."""
    table = read_table(files, form, _HEADER_WORDS)
    distinct = [name for name in table.columns if f"{name} (2)" not in table.columns]
    outcomes = {role: tuple(named(role, distinct)) or None for role in ("stimulus", "response", "expected", "rt")}
    return interpreted(table, form.model_copy(update={"columns": outcomes}))


def _describe_trials(draft: Draft, table: Table, is_generation: bool) -> None:
    def describe(draft: Draft, stimuli: list[str]) -> Evidence:
        keep = describe_rows(draft, Evidence(table, likeliest_people(table)), stimuli, with_tasks=not is_generation)
        look = describe_design(draft, describe_people(draft, table.take(keep)))
        describe_outcomes(draft, look, is_generation)
        return look

    # Which rows are trials depends on which column is the stimulus, and the reverse. So there is a first look.
    first_draft = Draft()
    look = describe(first_draft, [])
    stimuli = first_draft.names("stimulus")
    if stimuli and not named("stimulus", stimuli) and not look.filled(*stimuli).all():
        look = describe(draft, stimuli)
    else:
        draft.entries |= first_draft.entries
        draft.columns |= first_draft.columns

    # Reading maps a column that has one of our names unless it is told not to.
    for role in OUR_NAMES:
        name = table.find(role)
        is_derived = role == "correct" and ("error" in draft.columns or "expected" in draft.columns)
        if (
            role in draft.columns
            or role in ("subject", "task")
            or is_derived
            or name not in draft.unclaimed([name or ""])
        ):
            continue
        if name in look.names:
            text = f"Is {name!r} the {role}? Its values are not like one."
            draft.columns[role] = look.question(text, [name], "if it holds something else")
        elif role != "correct":  # which is derived where it is empty
            draft.columns[role] = Confirmed(None, "the column of this name is empty")


def _describe_participants(draft: Draft, table: Table) -> None:
    look = Evidence(table, table.file)
    by_name = named("subject", look.names)
    if by_name:
        draft.map("subject", by_name[:1])
    else:
        text = "Which column has the participants' ids? If this is no table of participants, delete its section."
        draft.columns["subject"] = look.question(text, look.names)


def _sorted_files(form: TableSettings) -> dict[str, list[Path]]:
    """The files of the main table, and of the generation and participant tables if there are any."""
    files = table_paths(form)
    if len(files) == 1:
        return {"main": files}
    kinds = {path: _kind_of_file(path, form) for path in files}
    if "main" not in kinds.values():  # generation alone is the main table, and so are files that nothing is known of
        main_kind = "generation" if "generation" in kinds.values() else "participants"
        kinds = {path: "main" if kind == main_kind else kind for path, kind in kinds.items()}
    tables = {kind: [path for path in files if (kinds[path] or "main") == kind] for kind in _WHY_APART}
    return {kind: paths for kind, paths in tables.items() if paths}


def _kind_of_file(path: Path, form: TableSettings) -> str | None:
    """None for a file that is too short to tell."""
    sheet = read_file(path, form, _HEADER_WORDS)
    if not len(sheet.rows):
        return None
    has = {role for role in ("rt", "response", "trial", "stimulus") if named(role, sheet.cells.column_names)}
    if not has:
        is_named_so = re.search("participants|subjects|demogr|people", path.name.lower())
        return "participants" if is_named_so or len(sheet.rows) > 2 else None
    is_untimed = "response" in has and "rt" not in has
    return "generation" if is_untimed or says_generation(path.name) else "main"


def _pattern_for(files: Sequence[Path]) -> str | list[str]:
    """One pattern if it matches just these files, so that later ones are read too; or else their names."""
    names = [path.as_posix() for path in files]
    if len(files) == 1:
        return names[0]
    # Each folder on the way is kept if all the files share it.
    levels = zip(*(path.parent.parts for path in files), strict=False)
    folder = Path(*(escape(parts[0]) if len(set(parts)) == 1 else "*" for parts in levels))
    start = os.path.commonprefix([path.name for path in files]).rstrip("0123456789")  # noqa: RUF071
    end = os.path.commonprefix([path.name[::-1] for path in files])[::-1].lstrip("0123456789")  # noqa: RUF071
    for name in (f"*{escape(files[0].suffix)}", f"{escape(start)}*{escape(end)}"):
        pattern = (folder / name).as_posix()
        try:
            if set(table_paths(TableSettings(files=(pattern,)))) == set(files):
                return pattern
        except InputError:
            continue
    return names
