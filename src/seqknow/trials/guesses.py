"""Guesses at what a table's columns and rows mean, from their names and their values."""

import keyword
import re
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from seqknow.symbols import MAX_SYMBOLS
from seqknow.trials import cells
from seqknow.trials.responses import likely_keys
from seqknow.trials.source_table import Table

_NUMBER = "(_?(id|nr|no|num|number|code|n|count))?"
# What experiment programs call each column, in snake case, the likeliest first.
NAMES = {
    "subject": [
        f"(subject|participant|subj){_NUMBER}",
        "participant_(private|public)_id",
        f"(id|sub|sid|pid|pp|ppn|ppt|vp|vpn|person|proband){_NUMBER}",
        "(prolific|worker|run|user)_p?id",
    ],
    "group": ["group"],
    "session": [f"session{_NUMBER}", f"(sess|day){_NUMBER}"],
    "block": [
        f"block{_NUMBER}",
        r"\w*blocks?\w*_this_n",
        r"\w*blocks?\w*_this_rep_n",
        r"count_block\w*|blk|block_(index|name)",
    ],
    "trial": [f"trial{_NUMBER}", r"trial_(index|in_block)|\w+_this_n|count_\w*sequence", r"\w+_this_trial_n|sub_trial"],
    "task": ["task"],
    "run": ["run"],
    "rt": ["rt(_m?s(ec)?)?|(reaction|response)_?time(_m?s)?|latency|sri", r"\w+_rt|response_time_\w+"],
    "response": ["response|resp|r|key_?press(ed)?|key|answer_given|button", r"\w+_(keys|resp)|response_(key|button)"],
    "stimulus": [r"stimulus|stim|s", r"((stim|stimulus|target)_)?(target|position|pos|location|loc)|symbol|letter"],
    "correct": ["correct|acc|accuracy|is_correct|corr", r"\w+_(corr|acc)"],
    "error": ["error|err|incorrect"],
    "expected": [r"\w*(correct_(response|key|answer)|corr_ans|_cresp)"],
    "row type": [r"zone_type|trial_type|task|test_part|procedure\w*|display|screen_name|event|sender"],
}


def _snake(name: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def named(role: str, names: Iterable[str]) -> list[str]:
    """The `names` that could be that role's, the likeliest first."""
    snakes = {name: _snake(name) for name in names}
    return list({name: 0 for pattern in NAMES[role] for name in snakes if re.fullmatch(pattern, snakes[name])})


def _fullest(table: Table, names: list[str]) -> str | None:
    """The first that is filled at least half as often as any: an instruction screen has keys and RTs too."""
    filled = {name: table.columns[name].notna().sum() for name in names}
    return next((name for name in names if filled[name] and 2 * filled[name] >= max(filled.values())), None)


def _mostly_numbers(column: pd.Categorical) -> bool:
    return np.append(column.categories.str.fullmatch(r"[-+]?[\d.,]+"), True)[column.codes].mean() > 0.5


def _is_truth(column: pd.Categorical) -> bool:
    try:
        cells.truth_values(column)
    except cells.BadCell:
        return False
    return True


def outcome_columns(table: Table) -> dict[str, tuple[str, str]]:
    """The columns of who did what, each with the reason. They are found before any row is filtered out."""
    columns = table.columns
    found = {
        "subject": _fullest(table, named("subject", columns)),
        "rt": _fullest(table, [name for name in named("rt", columns) if _mostly_numbers(columns[name])]),
        "response": _fullest(table, named("response", columns)),
    }
    chosen = {role: (name, "by its name") for role, name in found.items() if name}
    done = [columns[name].notna() for name in (found["rt"], found["response"]) if name]
    answered = table.take(np.logical_and.reduce([np.ones(len(table), bool), *done]))
    # A stimulus changes from trial to trial, among a few values.
    changing = [
        name
        for name, column in answered.columns.items()
        if 2 <= len(column.categories) <= MAX_SYMBOLS and (np.diff(column.codes) != 0).mean() > 0.3
    ]
    if stimulus := _fullest(table, sorted(named("stimulus", changing), key=lambda name: _is_markup(columns[name]))):
        return chosen | {"stimulus": (stimulus, "by its name")}
    others = [name for name in changing if not any(named(role, [name]) for role in NAMES)]
    if found["rt"] and (others := [name for name in others if len(answered.columns[name].categories) <= 32]):

        def likeness(name: str) -> tuple[bool, int]:
            column = answered.columns[name]
            follows = found["response"] and likely_keys(answered.columns[found["response"]], column)[1] >= 0.7
            return bool(follows), len(column.categories)

        chosen["stimulus"] = max(others, key=likeness), "a guess: it changes from trial to trial. Check it"
    return chosen


def _is_markup(column: pd.Categorical) -> bool:
    return bool(column.categories.str.contains("<", regex=False).any())


def _quoted(name: str) -> str:
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"`{name}`"


def row_filter(table: Table, outcomes: dict[str, str]) -> tuple[list[str], np.ndarray]:
    """Conditions that leave out instructions, other events and practice, and the rows that meet them."""
    columns, keep, conditions = table.columns, np.ones(len(table), bool), []

    def add(condition: str, holds: np.ndarray) -> None:
        if (keep & holds).any() and not holds[keep].all():
            conditions.append(condition)
            keep[:] &= holds

    shown = [columns[outcomes[role]].notna() for role in ("stimulus", "response", "rt") if role in outcomes]
    like_trial = pd.Series(np.logical_and.reduce([keep, *shown]))
    generating = any(is_generation_name(kind) for name in task_columns(columns) for kind in columns[name].categories)
    for name in named("row type", columns):
        share = like_trial[keep].groupby(columns[name][keep]).mean()
        kinds = [kind for kind in share.index if share[kind] >= 0.5 or is_generation_name(kind)]
        add(f"{_quoted(name)} {f'== {kinds[0]!r}' if len(kinds) == 1 else f'in {kinds!r}'}", columns[name].isin(kinds))
    block = _fullest(table, named("block", columns))
    for needed in filter(None, [None if generating else outcomes.get("stimulus"), block, outcomes.get("subject")]):
        add(f"not missing({_quoted(needed)})", columns[needed].notna())
    if block and (practice := [level for level in columns[block].categories if "practi" in level.lower()]):
        add(f"{_quoted(block)} not in {practice!r}", columns[block].notna() & ~columns[block].isin(practice))
    return conditions, keep


def task_columns(names: Collection[str]) -> list[str]:
    return [*named("row type", names), *(name for name in names if name.lower() == "phase")]


def is_generation_name(name: str) -> bool:
    return bool(re.search(r"(?<![a-z])(gen|generat[a-z]*|inclusion|exclusion)(?![a-z])", _snake(name)))


def design_columns(trials: Table, subject: pd.Categorical, taken: Collection[str]) -> dict[str, str]:
    """The columns of when each trial came and whether it was right, among the rows that are trials."""
    columns = {name: column for name, column in trials.columns.items() if name not in taken}
    full = [name for name, column in columns.items() if column.notna().all()]
    found = {role: names[0] for role in ("group", "session", "block", "run") if (names := named(role, full))}
    if "group" in found and (np.diff(columns[found["group"]].codes)[np.diff(subject.codes) == 0] != 0).any():
        del found["group"]  # it changes in the course of a person's trials
    when = pd.DataFrame({"subject": subject} | {role: columns[name] for role, name in found.items()})
    counters = [name for name in named("trial", full) if columns[name].categories.str.fullmatch(r"\d+(\.0)?").all()]
    repeats = {name: when.assign(trial=columns[name]).duplicated().mean() for name in counters}
    if repeats and (repeats[best := min(repeats, key=repeats.__getitem__)] <= 0.5 or _snake(best) == "trial"):
        found["trial"] = best
    for role in "correct", "error":
        if name := _fullest(trials, [name for name in named(role, columns) if _is_truth(columns[name])]):
            return found | {role: name}
    return found | ({"expected": name} if (name := _fullest(trials, named("expected", columns))) else {})


def numbers_in(table: Table, name: str | None) -> np.ndarray:
    """No numbers if the column is absent or faulty: reading it will say what is wrong."""
    try:
        return cells.numbers(table.columns[name], None) if name else np.empty(0)
    except cells.BadCell:
        return np.empty(0)
