"""Puts each person's rows in the order in which they happened, and finds where runs break."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.trials.levels import cell_codes, level_codes
from seqknow.trials.schema import changes, is_generation, positions, run_starts
from seqknow.trials.settings import TrialSettings
from seqknow.trials.table import DataWarning, Table

_TWO_PEOPLE = (
    "If two people share an id, tell them apart with `subject_from_name`, or with two columns, as in "
    "`subject: [group, id]`. If it is one person, map `block` or `session`."
)


def in_order(trials: pd.DataFrame, table: Table, skipped: np.ndarray, settings: TrialSettings) -> pd.DataFrame:
    """`trials` has a row for each of the table's, and `skipped` counts the trials filtered out above each."""
    _check_groups(trials, table)
    blocks = [name for name in ("subject", "session", "block") if name in trials]
    if "trial" in trials:
        trials = trials.take(_by_trial(trials, table, blocks, settings))
    else:
        _check_together(trials, table, blocks)
        _check_restarts(trials, table, blocks)
        order = np.lexsort([_rank(trials, name) for name in ("session", "subject") if name in trials])
        trials, skipped = trials.take(order), skipped[order]
        since = positions(changes(trials, blocks))
        trials["trial"] = 1 + since + skipped - skipped[np.arange(len(trials)) - since]
    starts = run_starts(trials)
    starts[1:] |= _gaps(np.diff(trials["trial"]), ~starts[1:], settings.trial_step)
    return trials.assign(run=np.cumsum(starts)).reset_index(drop=True)


def _rank(trials: pd.DataFrame, name: str) -> np.ndarray:
    """Numbers sort as numbers, and labels in the order in which a person's rows first show them."""
    if name == "subject" or trials[name].dtype != "category":
        return level_codes(trials[name])[0]
    outer = ["subject", "session", "block", "run"]
    return pd.factorize(cell_codes(trials, trials.columns.intersection(outer[: outer.index(name) + 1]))[0])[0]


def _by_trial(trials: pd.DataFrame, table: Table, blocks: list[str], settings: TrialSettings) -> np.ndarray:
    keys = pd.DataFrame({name: _rank(trials, name) for name in [*blocks, "run"] if name in trials})
    # Tasks that alternate may each count their own trials. Then only the order of the rows says which came first.
    switches = np.cumsum(changes(trials, ["task"]))
    since = positions(changes(trials, blocks) | (np.diff(table.file, prepend=-1) != 0))
    keys = keys.assign(
        stretch=switches - switches[np.arange(len(trials)) - since], task=trials["task"], trial=trials["trial"]
    )
    whole = cell_codes(keys, list(keys))[0]
    again = pd.Index(whole).duplicated("last" if settings.duplicates == "last" else "first")
    if again.any():
        second = np.argmax(again)
        if settings.duplicates == "refuse":
            raise InputError(_duplicate(trials, table, np.argmax(whole == whole[second]), second, again.sum()))
        ids = listing(trials["subject"][again].unique())
        warnings.warn(f"{again.sum():,} duplicate rows were left out, of subject {ids}.", DataWarning, stacklevel=2)
    rows = np.flatnonzero(~again)
    # The fewest columns within which trial numbers are distinct: a running number outranks the block.
    for size in range(1 + ("session" in keys), len(keys.columns)):
        cells = cell_codes(keys, [*keys.columns[:size], "trial"])[0][rows]
        if pd.Index(cells).is_unique:
            break
    if "block" in keys and "stretch" in keys.columns[:size]:
        cells = cell_codes(keys.assign(phase=_phases(trials, table)), [*blocks[:-1], "phase", *keys.columns])[0][rows]
    return rows[np.argsort(cells, kind="stable")]


def _phases(trials: pd.DataFrame, table: Table) -> np.ndarray:
    """Within a person's session and file, how often the task has changed and taken up an earlier block's number.

    A file of generation alone comes last: nothing says that its blocks are those of the training.
    """
    seen = trials[trials.columns.intersection(["subject", "session", "block"])].assign(file=table.file).duplicated()
    restarts = np.cumsum(changes(trials, ["task"]) & changes(trials, ["block"]) & seen.to_numpy())
    since = positions(changes(trials, ["subject", "session"]) | (np.diff(table.file, prepend=-1) != 0))
    apart = ~np.isin(table.file, table.file[~is_generation(trials)])
    return np.where(apart, len(trials), restarts - restarts[np.arange(len(trials)) - since])


def _where(trials: pd.DataFrame, row: int | np.intp, names: Sequence[str]) -> str:
    return ", ".join(f"{name} {trials[name].iloc[row]}" for name in names if name in trials)


def _differences(table: Table, first: int | np.intp, second: int | np.intp) -> str:
    return listing(name for name, column in table.columns.items() if column.codes[first] != column.codes[second])


def _duplicate(trials: pd.DataFrame, table: Table, first: np.intp, second: np.intp, count: int) -> str:
    differ = _differences(table, first, second)
    return (
        f"There are two rows for {_where(trials, first, ['subject', 'session', 'block', 'trial'])}: "
        f"{table.place(first)} and {table.place(second)} ({count:,} in all repeat an earlier trial). "
        + (f"They differ in {differ}. {_TWO_PEOPLE} " if differ else "They are identical. ")
        + "To keep one row of each trial, set `duplicates: first` or `last`."
    )


def _check_groups(trials: pd.DataFrame, table: Table) -> None:
    if "group" in trials:
        pairs = trials[["subject", "group"]].drop_duplicates()
        if len(twice := pairs[pairs["subject"].duplicated()]):
            raise InputError(
                f"Subject {listing(twice['subject'].unique())}: in more than one group, as at "
                f"{table.place(twice.index[0])}. If each group has its own ids, map `subject` to both columns, as "
                "in `subject: [group, id]`. If the column is no group of people, map `group: null`."
            )


def _check_together(trials: pd.DataFrame, table: Table, blocks: list[str]) -> None:
    """Without trial numbers, a person's block that turns up again elsewhere may be someone else's."""
    cells = cell_codes(trials, [*blocks, "task"])[0]
    starts = changes(trials, ["subject"]) | (np.diff(table.file, prepend=-1) != 0)
    # People's rows may alternate one by one; it is longer stretches that are in doubt.
    stretch = np.cumsum(starts) if starts.mean() <= 0.5 else table.file
    firsts = pd.DataFrame({"cell": cells, "stretch": stretch}).drop_duplicates()
    if len(again := firsts.index[firsts["cell"].duplicated()]):
        first = np.argmax(cells == cells[again[0]])
        raise InputError(
            f"The rows of {_where(trials, first, blocks)} begin at {table.place(first)} and again at "
            f"{table.place(again[0])}, and no `trial` column orders them. {_TWO_PEOPLE}"
        )


def _check_restarts(trials: pd.DataFrame, table: Table, blocks: list[str]) -> None:
    """A block's number that comes round again most likely belongs to a session that is not mapped."""
    if "block" not in trials or "run" in trials or trials["block"].dtype == "category":
        return
    own = trials[[*blocks, "task"]].sort_values([*blocks[:-1], "task"], kind="stable")
    firsts = own[changes(own, list(own))].dropna()
    if len(again := firsts.index[firsts.duplicated()]):
        raise InputError(
            f"The rows of {_where(trials, again[0], blocks)} begin again at {table.place(again[0])}, after another "
            "block. If blocks are numbered afresh each day or phase, map that column to `session`. If the rows are out "
            "of order, map `trial`. If the number is a kind of block, map it to both `block` and `run`."
        )


def _gaps(steps: np.ndarray, inside: np.ndarray, step: int | None) -> np.ndarray:
    within = steps[inside]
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
    runs = np.cumsum(run_starts(trials))
    return 1 + runs - np.maximum.accumulate(np.where(changes(trials, ["subject"]), runs, 0))
