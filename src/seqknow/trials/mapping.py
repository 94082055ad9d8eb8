"""One table of a study under our column names."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.symbols import MAX_SYMBOLS
from seqknow.trials import cells
from seqknow.trials.levels import cell_codes
from seqknow.trials.order import in_order
from seqknow.trials.responses import derived_correct, milliseconds, spelt_as, symbols_of_keys
from seqknow.trials.schema import is_generation
from seqknow.trials.settings import OUR_NAMES, TableSettings, TrialSettings, natural, table_paths
from seqknow.trials.table import Table, check_files, check_spelling, read_table, selected

TASKS = ("rt", "generation")
RESERVED = (*OUR_NAMES, "excluded", "eligible")
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average", "median", "overall")
Sources = dict[str, list[str]]  # our name -> the table's columns


def trial_table(settings: TrialSettings, folder: Path, task: str | None, tasks: Mapping[str, str]) -> pd.DataFrame:
    """The trials in order. Subjects and symbols are still text."""
    everything = read_table(table_paths(settings, folder), settings, OUR_NAMES)
    unwanted = ["subject"] * bool(settings.subject_from_name) + ["task"] * bool(task)
    sources = _sources(everything, settings, [name for name in OUR_NAMES if name not in unwanted], unwanted)
    keep = selected(everything, settings)
    table = _kept(everything, keep, sources, settings)
    if "task" in sources and not _names_tasks(table.columns[sources["task"][0]], settings, tasks):
        del sources["task"]
    trials = pd.DataFrame(_who(table, sources, settings.subject_from_name))
    for name in sources.keys() & ("session", "block", "run", "trial"):
        trials[name] = _when(table, name, sources[name], settings)
    only_responses = "response" in sources and not sources.keys() & ("stimulus", "rt", "correct", "error", "expected")
    trials["task"] = _tasks(table, sources, task or TASKS[only_responses], tasks)
    trials = trials.assign(**_what(table, sources, is_generation(trials), settings))
    if "rt" in trials:
        trials["rt"] = milliseconds(trials, table, settings)
    trials = pd.concat([trials, _others(table, sources, settings)], axis=1)
    return in_order(trials, table, _skipped(everything, keep, sources), settings)


def participant_table(settings: TableSettings, folder: Path) -> pd.DataFrame:
    everything = read_table(table_paths(settings, folder), settings, ["subject", "group"])
    if others := settings.columns.keys() - {"subject", "group"}:
        raise InputError(f"A participant table maps only subject and group, not {listing(sorted(others))}.")
    sources = _sources(everything, settings, ["subject", "group"], [])
    table = _kept(everything, selected(everything, settings), sources, settings)
    people = pd.concat([pd.DataFrame(_who(table, sources, None)), _others(table, sources, settings)], axis=1)
    people = people.drop_duplicates()
    if len(again := people.index[people["subject"].duplicated()]):
        raise InputError(f"{table.place(again[0])}: subject {people['subject'][again[0]]} has a second, different row.")
    return people


def _sources(table: Table, settings: TableSettings, automatic: Sequence[str], unwanted: Sequence[str]) -> Sources:
    """The mapped columns, and those that already have one of our names."""
    sources = {
        ours: [table.require(name, f"columns.{ours}") for name in theirs]
        for ours, theirs in settings.columns.items()
        if theirs and ours not in unwanted
    }
    taken = {name for ours, names in sources.items() if len(names) == 1 for name in names}
    for ours in automatic:
        derived = ours == "correct" and sources.keys() & ("error", "expected")
        if ours not in settings.columns and not derived and (found := table.find(ours)) and found not in taken:
            sources[ours] = [found]
    if "subject" not in sources and "subject" not in unwanted:
        raise InputError(
            f"{table.paths[0]}: no column is the subject. Map one of {listing(table.columns, 30)} in `columns`, or set "
            "`subject_from_name`. If the header was misread, set `separator` or `header_row`."
        )
    return sources


def _kept(everything: Table, keep: np.ndarray, sources: Sources, settings: TableSettings) -> Table:
    check_files(everything, keep, [name for names in sources.values() for name in names], settings)
    table = everything.take(keep)
    for name in (name for names in sources.values() for name in names):
        with table.placing(name):
            cells.check_computed(table.columns[name])
    any_case = [name for ours in ("response", "expected", "correct", "error", "task") for name in sources.get(ours, ())]
    factors = [name for name, column in table.columns.items() if len(column.categories) <= cells.MANY_LABELS]
    check_spelling(table, [name for name in factors if name not in any_case], settings)
    return table


def _filled(table: Table, ours: str, names: Sequence[str]) -> pd.Categorical:
    """The labels of a column that every trial must have; of several, joined as in 'patients/3'."""
    for name in names:
        if (empty := table.columns[name].isna()).any():
            raise InputError(
                f"{table.place(np.argmax(empty))} has no {ours}: column {name!r} is empty or a missing-value code "
                f"there ({empty.sum():,} in all). Leave out rows that are not trials, as with "
                f'`where: "not missing(`{name}`)"`; or list the code under `not_missing`.'
            )
    parts = pd.DataFrame({name: cells.labels(table.columns[name]) for name in names})
    if len(names) == 1:
        return parts[names[0]].array
    codes = pd.factorize(cell_codes(parts, names)[0])[0]
    joined = ["/".join(part.replace("/", "\\/") for part in row) for row in parts.drop_duplicates().to_numpy()]
    return pd.Categorical.from_codes(codes, joined)


def _who(table: Table, sources: Sources, pattern: str | None) -> dict[str, pd.Categorical]:
    who = {
        "subject": _subjects_from_names(table, pattern) if pattern else _filled(table, "subject", sources["subject"])
    }
    for name in who["subject"].categories:
        if name.casefold().rstrip(":") in _SUMMARIES and (rows := who["subject"] == name).sum() <= len(table.paths):
            raise InputError(
                f"{table.place(np.argmax(rows))}: {name!r} looks like a summary. Leave it out with `where`."
            )
    if "group" in sources:
        who["group"] = _filled(table, "group", sources["group"])
    return {name: column.reorder_categories(sorted(column.categories, key=natural)) for name, column in who.items()}


def _subjects_from_names(table: Table, pattern: str) -> pd.Categorical:
    files = cells.used(pd.Categorical.from_codes(table.file, range(len(table.paths))))
    ids = []
    for path in (table.paths[int(place)] for place in files.categories):
        stem = re.sub(r"(\.[a-zA-Z]\w*)?(\.(gz|bz2|xz|zip|zst))?$", "", path.name, count=1)
        match = re.search(pattern, stem) or re.search(pattern, path.as_posix() if "/" in pattern else path.name)
        if not match or not (subject := match[min(1, match.re.groups)]):
            raise InputError(f"{path}: `subject_from_name` ({pattern}) finds no id in the name {stem!r}.")
        ids.append(subject)
    return cells.relabelled(files, ids)


def _when(table: Table, ours: str, names: Sequence[str], settings: TrialSettings) -> object:
    column = _filled(table, ours, names)
    if ours == "trial":
        with table.placing(names[0]):
            numbers = cells.numbers(table.columns[names[0]], settings.decimal)
        if (odd := ~np.isfinite(numbers) | (numbers != np.rint(numbers))).any():
            raise InputError(f"{table.place(np.argmax(odd))}: the trial number {numbers[odd][0]} is not whole.")
        return numbers
    return cells.numbers(column, ".") if column.categories.str.fullmatch(r"-?[0-9]{1,15}").all() else column


def _names_tasks(column: pd.Categorical, settings: TrialSettings, tasks: Mapping[str, str]) -> bool:
    """An unmapped column called task that only names the experiment is not ours."""
    labels = column.categories.str.lower().unique()
    return bool(tasks) or "task" in settings.columns or len(labels) > 1 or labels.isin(TASKS).any()


def _tasks(table: Table, sources: Sources, default: str, tasks: Mapping[str, str]) -> pd.Categorical:
    if "task" not in sources:
        if tasks:
            raise InputError("`tasks` gives labels, but no column is the task. Map `task` in `columns`.")
        return pd.Categorical.from_codes(np.full(len(table), TASKS.index(default)), TASKS)
    column = _filled(table, "task", sources["task"])
    known = {task: task for task in TASKS} | {label.casefold(): task for label, task in tasks.items()}
    if unknown := [label for label in column.categories if label.casefold() not in known]:
        raise InputError(
            f"{table.place(np.argmax(column == unknown[0]))}: the task {listing(map(repr, unknown))} is neither rt nor "
            f"generation. Say which, as in `tasks: {{{unknown[0]}: rt}}`; leave its rows out with `where`; or, if "
            f"column {sources['task'][0]!r} means something else, map `task: null`."
        )
    return cells.relabelled(column, [known[label.casefold()] for label in column.categories]).set_categories(TASKS)


def _what(table: Table, sources: Sources, generation: np.ndarray, settings: TrialSettings) -> dict[str, object]:
    names = {ours: names[0] for ours, names in sources.items()}
    given = {
        ours: cells.labels(table.columns[names[ours]]) for ours in names.keys() & ("stimulus", "response", "expected")
    }
    for ours, column in given.items():
        if len(column.categories) > MAX_SYMBOLS:
            raise InputError(
                f"Column {names[ours]!r} has {len(column.categories):,} distinct values, and the limit for the {ours} "
                f"is {MAX_SYMBOLS}. Map `{ours}` to another column or to null, or leave rows out with `where`."
            )
    what = {ours: given[ours] for ours in ("stimulus", "response") if ours in given}
    correct = None
    if "response" in given:
        known = given["stimulus"].categories if "stimulus" in given else []
        keyed = symbols_of_keys(given["response"], table, settings) if settings.keys else given["response"]
        what["response"] = keyed if settings.keys and "stimulus" not in given else spelt_as(keyed, known, settings)
    elif settings.keys or "expected" in given:
        raise InputError(f"{table.paths[0]}: `keys` and `expected` need a response. Map `response` in `columns`.")
    if ours := next((ours for ours in ("correct", "error") if ours in names), ""):
        with table.placing(names[ours]):
            correct = cells.truth_values(table.columns[names[ours]]) ^ (ours == "error")
    elif "expected" in given:
        expected = spelt_as(given["expected"], [], settings)
        correct = derived_correct(spelt_as(given["response"], expected.categories, settings), expected, generation, {})
    elif len(what) == 2 and "correct" not in settings.columns:
        correct = derived_correct(what["response"], what["stimulus"], generation, settings.keys)
    result: dict[str, object] = dict(what) | ({} if correct is None else {"correct": correct})
    if "rt" in names:
        with table.placing(names["rt"]):
            result["rt"] = cells.numbers(table.columns[names["rt"]], settings.decimal)
    return result


def _others(table: Table, sources: Sources, settings: TableSettings) -> pd.DataFrame:
    """The columns that no name of ours replaces. A group keeps its own name too, for use as a factor."""
    replaced = {
        names[0] for ours, names in sources.items() if len(names) == 1 and ours in OUR_NAMES and ours != "group"
    }
    others = {}
    for name, column in table.columns.items():
        if name not in replaced and not (name.casefold() == "group" and sources.get("group") == [name]):
            while name in RESERVED or name in others:
                name += "_original"
            others[name] = cells.typed(column, settings.decimal)
    return pd.DataFrame(others, pd.RangeIndex(len(table)))


def _skipped(everything: Table, keep: np.ndarray, sources: Sources) -> np.ndarray:
    """For each kept row, how many rows above it were filtered out though they look like trials."""
    like_trials = np.zeros(len(keep), bool)
    for ours in sources.keys() & ("stimulus", "response", "correct"):
        codes = everything.columns[sources[ours][0]].codes
        like_trials |= (codes >= 0) & np.isin(codes, codes[keep])
    return np.cumsum(like_trials & ~keep)[keep]
