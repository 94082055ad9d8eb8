"""One table of a study under our column names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.sorting import natural
from seqknow.trials import cells
from seqknow.trials.conventions import interpreted
from seqknow.trials.levels import cell_codes
from seqknow.trials.order import in_order
from seqknow.trials.responses import milliseconds, outcome_columns
from seqknow.trials.schema import is_generation
from seqknow.trials.settings import JOINED_NAMES, OUR_NAMES, TableSettings, TrialSettings, table_paths
from seqknow.trials.source_table import Table, check_files, check_spelling, from_file_names, read_table, selected

TASKS = ("rt", "generation")
RESERVED = (*OUR_NAMES, "excluded", "eligible")
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average", "median", "overall")
Sources = dict[str, list[str]]  # our name -> the table's columns


@dataclass(frozen=True)
class Mapped:
    """The rows that were used, under our names, and row for row where they came from."""

    frame: pd.DataFrame
    source: Table


def trial_table(settings: TrialSettings, folder: Path, task: str | None, tasks: Mapping[str, str]) -> Mapped:
    """The trials in order. Subjects and symbols are still text."""
    everything = read_table(table_paths(settings, folder), settings, OUR_NAMES)
    everything = interpreted(with_name_columns(everything, settings.columns_from_name), settings)
    given_otherwise = []
    if settings.subject_from_name:
        given_otherwise.append("subject")
    if task:
        given_otherwise.append("task")
    sources = _sources(everything, settings, OUR_NAMES, given_otherwise)
    keep = selected(everything, settings)
    table = _kept(everything, keep, sources, settings)
    if "task" in sources and not _names_tasks(table.columns[sources["task"][0]], settings, tasks):
        del sources["task"]
    others = _other_columns(table, sources, settings)
    skipped = np.zeros(len(table), int) if "trial" in sources else _skipped(everything, keep, sources)
    table, sources = _gathered(table, sources)

    trials = pd.DataFrame(_who(table, sources, settings.subject_from_name))
    only_responses = "response" in sources and not sources.keys() & {"stimulus", "rt", "correct", "error", "expected"}
    usual_task = task or ("generation" if only_responses else "rt")
    trials["task"] = _tasks(table, sources, usual_task, tasks)
    generation = is_generation(trials)
    for name in ("session", "block", "run", "trial"):
        if name in sources:
            trials[name] = _when(table, name, sources[name], generation, settings)
    single_sources = {ours: names[0] for ours, names in sources.items()}
    trials = trials.assign(**outcome_columns(table, single_sources, trials["subject"].array, generation, settings))
    if "rt" in trials:
        trials["rt"] = milliseconds(trials, table, settings)
    trials = pd.concat([trials, others], axis=1)

    trials = in_order(trials, table, skipped, settings)
    return Mapped(trials.reset_index(drop=True), _rows_used(table, trials.index.to_numpy()))


def participant_table(settings: TableSettings, folder: Path) -> Mapped:
    everything = interpreted(read_table(table_paths(settings, folder), settings, ["subject", "group"]), settings)
    others = settings.columns.keys() - {"subject", "group"}
    if others:
        raise InputError(f"A participant table maps only subject and group, not {listing(sorted(others))}.")
    sources = _sources(everything, settings, ["subject", "group"], [])
    table = _kept(everything, selected(everything, settings), sources, settings)
    people = pd.concat([pd.DataFrame(_who(table, sources, None)), _other_columns(table, sources, settings)], axis=1)
    people = people.drop_duplicates()
    again = people.index[people["subject"].duplicated()]
    if len(again):
        raise InputError(f"{table.place(again[0])}: subject {people['subject'][again[0]]} has a second, different row.")
    return Mapped(people.reset_index(drop=True), _rows_used(table, people.index.to_numpy()))


def with_name_columns(table: Table, patterns: Mapping[str, str]) -> Table:
    """The table with a further column for each pattern, which holds what it finds in the files' names."""
    for name in patterns:
        if table.find(name):
            raise InputError(f"`columns_from_name` adds a column {name!r}, but the files have one. Use another name.")
    added = {name: from_file_names(table, pattern, "columns_from_name") for name, pattern in patterns.items()}
    files = [replace(file, columns=[*file.columns, *added]) for file in table.files]
    return replace(table.with_columns(added), files=files)


def _rows_used(table: Table, rows: np.ndarray) -> Table:
    """Where those rows came from, without their cells. All other rows were duplicates."""
    duplicates = table.rows_per_file() - table.rows_per_file(rows)
    return replace(table, columns={}, unused=table.unused | {"duplicate": duplicates}).take(rows)


def _sources(table: Table, settings: TableSettings, names: Sequence[str], given_otherwise: Sequence[str]) -> Sources:
    """The mapped columns, and those that already have one of our `names`."""
    sources = {
        ours: [table.require(name, f"columns.{ours}") for name in theirs]
        for ours, theirs in settings.columns.items()
        if theirs and ours not in given_otherwise
    }
    taken = {theirs[0] for theirs in sources.values() if len(theirs) == 1}
    for ours in names:
        is_derived = ours == "correct" and ("error" in sources or "expected" in sources)
        if ours in settings.columns or ours in given_otherwise or is_derived:
            continue
        found = table.find(ours)
        if found and found not in taken:
            sources[ours] = [found]
    if "subject" not in sources and "subject" not in given_otherwise:
        raise InputError(
            f"{table.paths[0]}: no column is the subject. Map one of {listing(table.columns, 30)} in `columns`, or set "
            "`subject_from_name`. If the header was misread, set `separator` or `header_row`."
        )
    return sources


def _kept(everything: Table, keep: np.ndarray, sources: Sources, settings: TableSettings) -> Table:
    """The rows that `where` keeps, once their files and their spelling have been checked."""
    check_files(everything, keep, list(sources.values()), settings)
    table = everything.without(where=~keep)
    for names in sources.values():
        for name in names:
            with table.placing(name):
                cells.check_computed(table.columns[name])
    any_case = [name for ours in ("response", "expected", "correct", "error", "task") for name in sources.get(ours, ())]
    factors = [name for name, column in table.columns.items() if len(column.categories) <= cells.MANY_LABELS]
    check_spelling(table, [name for name in factors if name not in any_case], settings)
    return table


def _gathered(table: Table, sources: Sources) -> tuple[Table, Sources]:
    """Where one of our columns is spread over several of theirs, a column that has each row's filled cell."""
    sources = dict(sources)
    for ours, names in sources.items():
        columns = [table.columns[name] for name in names]
        take_turns = len(names) > 1 and np.sum([column.notna() for column in columns], axis=0).max() == 1
        if len(names) == 1 or (ours in JOINED_NAMES and not take_turns):
            continue
        levels = [level for column in columns for level in cells.labels(column).categories]
        if ours in ("session", "block") and len(set(levels)) < len(levels):  # as with two loops that each count from 0
            columns = [
                cells.relabelled(column, f"{name}/" + column.categories)
                for name, column in zip(names, map(cells.labels, columns), strict=True)
            ]
        column, conflicts = cells.first_filled(columns)
        if conflicts.any():
            raise InputError(
                f"{table.place(np.argmax(conflicts))}: the columns {listing(names)} give different values for `{ours}` "
                f"({conflicts.sum():,} rows in all). A list suits columns of which each row fills one."
            )
        sources[ours] = [" or ".join(names)]
        table = table.with_columns({" or ".join(names): column})
    return table, sources


def _labels(table: Table, ours: str, names: Sequence[str], may_lack: np.ndarray | None = None) -> pd.Categorical:
    """The labels of a column that every row must have; of several, joined as in 'patients/3'."""
    for name in names:
        empty = table.columns[name].isna()
        if may_lack is not None and len(names) == 1 and not empty.all():
            empty = empty & ~may_lack
        if empty.any():
            raise InputError(
                f"{table.place(np.argmax(empty))} has no {ours}: column {name!r} is empty or a missing-value code "
                f"there ({empty.sum():,} in all). Fill it in; leave out rows that are not trials, as with "
                f'`where: "not missing(`{name}`)"`; or list the code under `not_missing`.'
            )
    parts = pd.DataFrame({name: cells.labels(table.columns[name]) for name in names})
    if len(names) == 1:
        return parts[names[0]].array
    codes = pd.factorize(cell_codes(parts, names)[0])[0]
    joined = ["/".join(part.replace("/", "\\/") for part in row) for row in parts.drop_duplicates().to_numpy()]
    return pd.Categorical.from_codes(codes, joined)


def _who(table: Table, sources: Sources, pattern: str | None) -> dict[str, pd.Categorical]:
    if pattern:
        subjects = from_file_names(table, pattern, "subject_from_name")
    else:
        subjects = _labels(table, "subject", sources["subject"])
    for name in subjects.categories:
        if name.casefold().rstrip(":") in _SUMMARIES and (subjects == name).sum() <= len(table.files):
            place = table.place(np.argmax(subjects == name))
            raise InputError(f"{place}: {name!r} looks like a summary. Leave it out with `where`.")
    who = {"subject": subjects}
    if "group" in sources:
        who["group"] = _labels(table, "group", sources["group"])
    return {name: column.reorder_categories(sorted(column.categories, key=natural)) for name, column in who.items()}


def _when(table: Table, ours: str, names: Sequence[str], generation: np.ndarray, settings: TrialSettings) -> object:
    """Sessions, blocks, runs or trial numbers. A generation task often lies outside the blocks."""
    column = _labels(table, ours, names, may_lack=generation if ours == "block" else None)
    if ours == "trial":
        with table.placing(names[0]):
            numbers = cells.numbers(table.columns[names[0]], settings.decimal)
        fractional = ~np.isfinite(numbers) | (numbers != np.rint(numbers))
        if fractional.any():
            place = table.place(np.argmax(fractional))
            raise InputError(f"{place}: the trial number {numbers[fractional][0]} is not whole.")
        return numbers
    if not column.categories.str.fullmatch(r"-?[0-9]{1,15}").all():
        return column
    numbers = cells.numbers(column, ".")
    return pd.array(numbers, "Int64") if column.isna().any() else numbers


def _names_tasks(column: pd.Categorical, settings: TrialSettings, tasks: Mapping[str, str]) -> bool:
    """An unmapped column called task that only names the experiment is not ours."""
    labels = column.categories.str.lower().unique()
    return bool(tasks) or "task" in settings.columns or len(labels) > 1 or labels.isin(TASKS).any()


def _tasks(table: Table, sources: Sources, usual_task: str, tasks: Mapping[str, str]) -> pd.Categorical:
    if "task" not in sources:
        if tasks:
            raise InputError("`tasks` gives labels, but no column is the task. Map `task` in `columns`.")
        return pd.Categorical.from_codes(np.full(len(table), TASKS.index(usual_task)), TASKS)
    column = _labels(table, "task", sources["task"])
    known = {task: task for task in TASKS} | {label.casefold(): task for label, task in tasks.items()}
    unknown = [label for label in column.categories if label.casefold() not in known]
    if unknown:
        raise InputError(
            f"{table.place(np.argmax(column == unknown[0]))}: the task {listing(map(repr, unknown))} is neither rt nor "
            f"generation. Say which, as in `tasks: {{{unknown[0]}: rt}}`; leave its rows out with `where`; or, if "
            f"column {sources['task'][0]!r} means something else, map `task: null`."
        )
    return cells.relabelled(column, [known[label.casefold()] for label in column.categories]).set_categories(TASKS)


def _other_columns(table: Table, sources: Sources, settings: TableSettings) -> pd.DataFrame:
    """The columns that no name of ours replaces. A group keeps its own name too, for use as a factor."""
    replaced = set()
    for ours, names in sources.items():
        keeps_its_name = ours == "group" and names[0].casefold() != "group"
        if len(names) == 1 and ours in OUR_NAMES and not keeps_its_name:
            replaced.add(names[0])
    replaced -= {table.require(name, "keep_columns") for name in settings.keep_columns}
    others = {}
    for name, column in table.columns.items():
        if name not in replaced:
            while name in RESERVED or name in others:
                name += "_original"
            others[name] = cells.typed(column, settings.decimal)
    return pd.DataFrame(others, pd.RangeIndex(len(table)))


def _skipped(everything: Table, keep: np.ndarray, sources: Sources) -> np.ndarray:
    """For each kept row, how many rows above it were filtered out though they look like trials."""
    like_trials = np.zeros(len(keep), bool)
    for ours in ("stimulus", "response", "correct"):
        for name in sources.get(ours, ()):
            codes = everything.columns[name].codes
            like_trials |= (codes >= 0) & np.isin(codes, codes[keep])
    return np.cumsum(like_trials & ~keep)[keep]
