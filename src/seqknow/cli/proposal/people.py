"""Who did each trial: by a column, or by the names of the files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from seqknow.cli.proposal.draft import Confirmed, Draft, Question
from seqknow.cli.proposal.evidence import Evidence
from seqknow.cli.proposal.usual_headers import named, rank
from seqknow.errors import InputError, listing
from seqknow.trials.mapping import with_name_columns
from seqknow.trials.source_table import Table, file_stem, from_file_names

# How a file's name marks its parts. Those with a slash look at the folders too.
_SUBJECT_IN_NAME = (
    r"(sub-[A-Za-z0-9]+)",
    r"(?i)(?<![a-z])((?:subject|subj|sub|participant|pp|p|s|vp|id)[-_ ]?\d+)",
    r"^(\d{1,6})(?!\d|-\d)",
    r"(?i)(?<![a-z])((?:subject|subj|sub|participant|pp|p|s|vp|id)[-_ ]?\d+)/[^/]*$",
)
_PARTS_IN_NAME = {
    "session": r"(?i)(?<![a-z])(?:session|sess|ses|day|visit)[-_ ]?(\d+)",
    "block": r"(?i)(?<![a-z])(?:run|block)[-_ ]?(\d+)",
}


def subject_column(table: Table) -> str | None:
    """The likeliest column whose name says that it is the subject, unless it numbers the rows or is mostly empty."""
    look = Evidence(table, table.file)
    for name in look.fullest(named("subject", look.names)):
        numbers_rows = len(table) > 4 and look.levels(name) > len(table) / 2
        if rank("subject", name) == 0 or (not numbers_rows and look.filled(name).mean() > 0.5):
            return name
    return None


def likeliest_people(table: Table) -> np.ndarray:
    """A number for each row's person, good enough for a first look at the other columns."""
    name = subject_column(table)
    if name is None and len(table.files) == 1:
        name = next(iter(_like_ids(table)), None)
    return table.columns[name].codes if name else table.file


def describe_people(draft: Draft, table: Table) -> Evidence:
    """Also takes sessions or blocks from the files' names, where a person has several files."""
    name = subject_column(table)
    if name:
        draft.map("subject", [name])
        people = table.columns[name].codes
    else:
        people = _without_a_named_column(draft, table)

    has_several_files = pd.Series(table.file).groupby(people).nunique().max() > 1
    parts = _parts_in_names(table) if has_several_files else {}
    look = Evidence(table, people)
    patterns = {}
    for part, pattern in parts.items():
        in_columns = [role for role in _PARTS_IN_NAME if any(map(look.varies, named(role, look.names)))]
        # Runs that have blocks of their own inside are sessions to us.
        role = "session" if part == "block" and in_columns == ["block"] and "session" not in parts else part
        if role not in in_columns:
            column = f"{role}_in_name" if table.find(role) else role
            patterns[column] = _spelt_out(table, pattern)
            draft.map(role, [column], "from the files' names")
    if patterns:
        draft.entries["columns_from_name"] = Confirmed(patterns, "a person has several files")
    return Evidence(with_name_columns(table, patterns), people)


def _without_a_named_column(draft: Draft, table: Table) -> np.ndarray:
    paths = [path for path, rows in zip(table.paths, table.rows_per_file(), strict=True) if rows]
    pattern = _pattern_that_tells_people(table)
    candidates = _like_ids(table)
    # A column with a stretch for each of its values, and more of them than there are files, outweighs the names.
    outnumbers_files = any(
        _stretches(table, name) == _most_levels(table, [name]) > len(paths) > 1 for name in candidates
    )
    if pattern and not outnumbers_files:
        people = from_file_names(table, pattern, "subject_from_name")
        whole_name = len(people.categories) == len({file_stem(path) for path in paths}) == len(paths)
        reason = f"the files' names give {len(people.categories)}: {listing(people.categories, 3)}"
        draft.entries["subject_from_name"] = Confirmed(True if whole_name else _spelt_out(table, pattern), reason)
        return people.codes
    if len(paths) == 1 and not candidates:
        draft.entries["subject_from_name"] = Confirmed(True, "one file, in which no column could tell people apart")
        return table.file

    look = Evidence(table, table.file)
    text = "Which column tells the participants apart?"
    if len(paths) == 1 or len(paths) < _most_levels(table, candidates):
        otherwise = "if each file is one person. Then add `subject_from_name: true` below `files`"
        draft.columns["subject"] = look.question(text, candidates, otherwise)
        return table.columns[candidates[0]].codes
    if candidates:
        draft.columns["subject"] = replace(look.question(text, candidates, "if the files' names do"), guess=None)
    draft.entries["subject_from_name"] = _file_question(paths, bool(candidates))
    return table.file


def _most_levels(table: Table, names: Sequence[str]) -> int:
    return max((len(table.columns[name].categories) for name in names), default=0)


def _file_question(paths: Sequence[Path], has_candidates: bool) -> Question:
    options = ["true  if each file is another person"]
    if has_candidates:
        options.append("false  if a column tells them apart")
    options += [
        "'^([^_]+)_'  or another regular expression, if a part of the name is the person. Then take the",
        "    session from the name too, with a line such as columns_from_name: {session: '_(\\d+)$'}",
    ]
    return Question(f"Is each file one person? The files are {listing(paths, 4)}.", options, guess=True)


def _stretches(table: Table, name: str) -> int:
    codes = table.columns[name].codes
    return 1 + int(np.count_nonzero(np.diff(codes[codes >= 0])))


def _like_ids(table: Table) -> list[str]:
    """Columns that could tell people apart: each value has one stretch of rows, or several long ones."""
    found = {}
    for name, column in table.columns.items():
        levels = len(column.categories)
        stretches = _stretches(table, name)
        is_named = rank("subject", name) is not None
        is_other_role = any(rank(role, name) is not None for role in ("session", "block", "trial", "group"))
        is_steady = stretches <= min(len(table) / 4, 4 * levels)
        if levels > 1 and not is_other_role and (is_named or is_steady):
            found[name] = (stretches > levels, -levels)
    return sorted(found, key=found.__getitem__)


def _found_in_names(table: Table, pattern: str) -> pd.Categorical | None:
    """None unless the pattern is in the name of every file that has rows."""
    try:
        return from_file_names(table, pattern, "a pattern")
    except InputError:
        return None


def _spelt_out(table: Table, pattern: str) -> str:
    r"""A pattern that is easier to read, such as 'day(\d+)', if it finds the same in these files' names."""
    match = re.search(pattern, file_stem(table.paths[table.file[0]]))
    if match is None:
        return pattern
    letters = match[0].rstrip("0123456789")
    plain = rf"({letters}\d+)" if match[1] == match[0] else rf"{letters}(\d+)"
    found = _found_in_names(table, plain) if letters else None
    return plain if found is not None and found.equals(_found_in_names(table, pattern)) else pattern


def _parts_in_names(table: Table) -> dict[str, str]:
    """The patterns for those of the session and the block that differ between the files' names."""
    parts: dict[str, str] = {}
    for part, in_name in _PARTS_IN_NAME.items():
        for pattern in (in_name, f"{in_name}/[^/]*$"):
            found = _found_in_names(table, pattern)
            if found is not None and len(found.categories) > 1:
                parts.setdefault(part, pattern)
    return parts


def _pattern_that_tells_people(table: Table) -> str | None:
    """A pattern for an id, such as sub-01, if that and any session or block account for every file."""
    parts = [_found_in_names(table, pattern) for pattern in _parts_in_names(table).values()]
    for pattern in _SUBJECT_IN_NAME:
        people = _found_in_names(table, pattern)
        if people is not None:
            described = pd.DataFrame(dict(enumerate([people, *parts])))
            if len(described.drop_duplicates()) == np.count_nonzero(table.rows_per_file()):
                return pattern
    return None
