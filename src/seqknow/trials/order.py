"""Puts each person's rows in the order in which they happened, and finds where runs break."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.trials.levels import cell_codes, level_codes
from seqknow.trials.schema import RUN_COLUMNS, changes, is_generation, positions, run_starts
from seqknow.trials.settings import TrialSettings
from seqknow.trials.source_table import DataWarning, Table

_TWO_PEOPLE = (
    "If two people share an id, tell them apart with `subject_from_name`, or with two columns, as in "
    "`subject: [group, id]`. If it is one person, map `block` or `session`, or take it from the files' names with "
    "`columns_from_name`."
)


def in_order(trials: pd.DataFrame, table: Table, skipped: np.ndarray, settings: TrialSettings) -> pd.DataFrame:
    """`trials` has a row for each of the table's, and `skipped` counts the trials filtered out above each.

    The index of the result is each trial's row in the table.
    """
    _check_groups(trials, table)
    blocks = [name for name in ("subject", "session", "block") if name in trials]
    numbered = "trial" in trials
    if numbered:
        trials = _taken(trials, _by_trial(_with_latest_block(trials), table, blocks, settings))
    else:
        _check_together(trials, table, blocks)
        order = np.lexsort([_rank(trials, name) for name in ("session", "subject") if name in trials])
        trials = _taken(trials, order)
        block_starts = changes(trials, blocks)
        trials["trial"] = 1 + positions(block_starts) + _since(skipped[order], block_starts)
    starts = run_starts(trials)
    _check_restarts(trials.loc[starts, trials.columns.intersection(RUN_COLUMNS)], table, blocks, numbered)
    starts[1:] |= _gaps(np.diff(trials["trial"]), ~starts[1:], settings.trial_step)
    return trials.assign(run=np.cumsum(starts))


def _taken(trials: pd.DataFrame, rows: np.ndarray) -> pd.DataFrame:
    """Most files are in order already, and then no cell has to be copied."""
    return trials.copy(deep=False) if np.array_equal(rows, np.arange(len(trials))) else trials.take(rows)


def _since(count: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """How much a running count has grown since the latest start."""
    return count - count[np.arange(len(count)) - positions(starts)]


def _rank(trials: pd.DataFrame, name: str) -> np.ndarray:
    """Numbers sort as numbers, and labels in the order in which a person's rows first show them."""
    if name == "subject" or trials[name].dtype != "category":
        return level_codes(trials[name])[0]
    nesting = ["subject", "session", "block", "run"]
    outer = trials.columns.intersection(nesting[: nesting.index(name) + 1])
    return pd.factorize(cell_codes(trials, outer)[0])[0]


def _with_latest_block(trials: pd.DataFrame) -> pd.DataFrame:
    """Generation rows without a block take their place after the latest block above them, or else after all."""
    if "block" not in trials or trials["block"].notna().all():
        return trials
    ranks = pd.Series(_rank(trials, "block")).where(trials["block"].notna())
    sittings = cell_codes(trials, trials.columns.intersection(["subject", "session"]))[0]
    latest = ranks.groupby(sittings).cummax().groupby(sittings).ffill()
    return trials.assign(block=ranks.fillna(latest + 0.5).fillna(np.inf), given_block=trials["block"])


def _by_trial(trials: pd.DataFrame, table: Table, blocks: list[str], settings: TrialSettings) -> np.ndarray:
    keys = pd.DataFrame({name: _rank(trials, name) for name in [*blocks, "run"] if name in trials})
    # Tasks that alternate may each count their own trials. Then only the order of the rows says which came first.
    switches = np.cumsum(changes(trials, ["task"]))
    keys["stretch"] = _since(switches, changes(trials, blocks) | table.file_starts())
    keys["task"] = trials["task"]
    keys["trial"] = trials["trial"]
    rows = np.flatnonzero(~_duplicates(cell_codes(keys, list(keys), compact=False)[0], trials, table, settings))

    # The fewest columns within which trial numbers are distinct: a running number outranks the block.
    fewest = 2 if "session" in keys else 1
    for size in range(fewest, len(keys.columns)):
        places = cell_codes(keys, [*keys.columns[:size], "trial"], compact=False)[0][rows]
        if pd.Index(places).is_unique:
            break
    if "block" in keys and "stretch" in keys.columns[:size]:
        by_phase = keys.assign(phase=_phases(trials, table))
        places = cell_codes(by_phase, [*blocks[:-1], "phase", *keys.columns], compact=False)[0][rows]
    return rows[np.argsort(places, kind="stable")]


def _phases(trials: pd.DataFrame, table: Table) -> np.ndarray:
    """Within a person's session and file, how often the task has changed and taken up an earlier block's number.

    A file of generation alone comes last: nothing says that its blocks are those of the training.
    """
    seen = trials[trials.columns.intersection(["subject", "session", "block"])].assign(file=table.file).duplicated()
    restarts = np.cumsum(changes(trials, ["task"]) & changes(trials, ["block"]) & seen.to_numpy())
    phases = _since(restarts, changes(trials, ["subject", "session"]) | table.file_starts())
    generation_alone = ~np.isin(table.file, table.file[~is_generation(trials)])
    return np.where(generation_alone, len(trials), phases)


def _described(trials: pd.DataFrame, row: int | np.intp, names: Sequence[str]) -> str:
    if "given_block" in trials:
        trials = trials.assign(block=trials["given_block"])
    return ", ".join(f"{name} {trials[name][row]}" for name in names if name in trials)


def _duplicates(identities: np.ndarray, trials: pd.DataFrame, table: Table, settings: TrialSettings) -> np.ndarray:
    """The rows to leave out because another row has the same identity: the same person, block and trial."""
    again = pd.Index(identities).duplicated("last" if settings.duplicates == "last" else "first")
    if not again.any():
        return again
    kept_twins = pd.Series(np.flatnonzero(~again), identities[~again])[identities].to_numpy()
    if settings.duplicates == "refuse":
        second = np.argmax(again)
        first = kept_twins[second]
        differ = [name for name, column in table.columns.items() if column.codes[first] != column.codes[second]]
        comparison = f"They differ in {listing(differ)}. {_TWO_PEOPLE}" if differ else "They are identical."
        raise InputError(
            f"There are two rows for {_described(trials, first, ['subject', 'session', 'block', 'trial'])}: "
            f"{table.place(first)} and {table.place(second)} ({again.sum():,} in all repeat an earlier trial). "
            f"{comparison} To keep one row of each trial, set `duplicates: first` or `last`."
        )
    _check_nobody_is_lost(again, kept_twins, trials, table, settings)
    ids = listing(trials["subject"][again].unique())
    warnings.warn(f"{again.sum():,} duplicate rows were left out, of subject {ids}.", DataWarning, stacklevel=2)
    return again


def _check_nobody_is_lost(
    again: np.ndarray, kept_twins: np.ndarray, trials: pd.DataFrame, table: Table, settings: TrialSettings
) -> None:
    """`duplicates` is for a row that was logged twice. Another file, or a long stretch, may be another person."""
    subjects = trials["subject"].array
    in_another_file = table.file != table.file[kept_twins]
    stretches = np.cumsum(np.diff(again, prepend=False) | changes(trials, ["subject"]))
    lengths = np.bincount(stretches)[stretches]
    in_long_stretch = (lengths >= 10) & (lengths >= np.bincount(subjects.codes)[subjects.codes] / 4)
    doubtful = again & (in_another_file | in_long_stretch) & ~subjects.isin(settings.repeated_subjects)
    if doubtful.any():
        row = np.argmax(doubtful)
        subject = subjects[row]
        everyone = listing(subjects[doubtful].unique(), 50)
        raise InputError(
            f"Subject {subject} did the same trials twice: from {table.place(kept_twins[row])} and from "
            f"{table.place(row)}. `duplicates: {settings.duplicates}` would discard "
            f"{(again & (subjects == subject)).sum():,} of these rows. {_TWO_PEOPLE} If discarding them is intended, "
            f"set `repeated_subjects: [{everyone}]`."
        )


def _check_groups(trials: pd.DataFrame, table: Table) -> None:
    if "group" not in trials:
        return
    pairs = trials[["subject", "group"]].drop_duplicates()
    twice = pairs[pairs["subject"].duplicated()]
    if twice.empty:
        return
    groups = trials["group"][trials["subject"] == twice["subject"].iloc[0]]
    counts = groups.value_counts().loc[lambda counts: counts > 0]
    rarest = counts.index[-1]
    raise InputError(
        f"Subject {listing(twice['subject'].unique())}: in more than one group, as at "
        f"{table.place((groups == rarest).idxmax())}, which has {rarest!r} and not {counts.index[0]!r}. Mend a "
        "mistyped cell. If each group has its own ids, map `subject` to both columns, as in `subject: [group, id]`. "
        "If the column is no group of people, map `group: null`."
    )


def _check_together(trials: pd.DataFrame, table: Table, blocks: list[str]) -> None:
    """Without trial numbers, a person's block that turns up again elsewhere may be someone else's."""
    cells = cell_codes(trials, [*blocks, "task"])[0]
    starts = changes(trials, ["subject"]) | table.file_starts()
    # People's rows may alternate one by one; it is longer stretches that are in doubt.
    stretch = np.cumsum(starts) if starts.mean() <= 0.5 else table.file
    rows = np.flatnonzero(starts | (np.diff(cells, prepend=-1) != 0))  # each other row is like the one above it
    firsts = pd.DataFrame({"cell": cells[rows], "stretch": stretch[rows]}, rows).drop_duplicates()
    again = firsts.index[firsts["cell"].duplicated()]
    if len(again):
        first = np.argmax(cells == cells[again[0]])
        raise InputError(
            f"The rows of {_described(trials, first, blocks)} begin at {table.place(first)} and again at "
            f"{table.place(again[0])}, and no `trial` column orders them. {_TWO_PEOPLE}"
        )


def _check_restarts(runs: pd.DataFrame, table: Table, blocks: list[str], numbered: bool) -> None:
    """A block's number that comes round again most likely belongs to a session that is not mapped.

    `runs` has the first row of each run, in order. Where the trials are `numbered`, their order is certain, and only
    a step back to an earlier number is in doubt.
    """
    if "block" not in runs or "run" in runs or runs["block"].dtype == "category":
        return
    by_task = runs[[*blocks, "task"]].sort_values([*blocks[:-1], "task"], kind="stable")
    firsts = by_task[changes(by_task, list(by_task))].dropna()
    doubtful = firsts.duplicated()
    if numbered:
        doubtful &= (firsts["block"].diff() < 0).fillna(False)
    again = firsts.index[doubtful]
    if len(again):
        raise InputError(
            f"The rows of {_described(runs, again[0], blocks)} begin again at {table.place(again[0])}, after another "
            "block. If blocks are numbered afresh each day or phase, map that column to `session`. If the rows are out "
            "of order, map `trial`. If the number is a kind of block, map it to both `block` and `run`."
        )


def _gaps(steps: np.ndarray, inside_run: np.ndarray, step: int | None) -> np.ndarray:
    within = steps[inside_run]
    if step is None and len(within) >= 10 and (within == 1).mean() < 0.1:
        usual = pd.Series(within).mode()[0]
        raise InputError(
            f"Successive trials are mostly numbered {usual} apart. If other events lie between them, set "
            f"`trial_step: {usual}`. If trials between them are missing, set `trial_step: 1`, and no lag or "
            "sequence will reach across."
        )
    return steps != (step or 1)


def numbered_runs(trials: pd.DataFrame) -> np.ndarray:
    """Each person's runs, counted from 1."""
    return 1 + _since(np.cumsum(run_starts(trials)), changes(trials, ["subject"]))
