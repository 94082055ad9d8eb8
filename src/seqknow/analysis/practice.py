"""Following practice through a study: blocks that each session numbers afresh, and blocks that few people did."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from seqknow.analysis.factors import has_all, take
from seqknow.errors import listing
from seqknow.stats.cells import one_row_each
from seqknow.symbols import cell_name
from seqknow.trials.levels import cell_codes
from seqknow.trials.schema import is_generation

UNITS = ("block", "epoch")


def running_column(unit: str) -> str:
    return f"running_{unit}"


def numbers_of(trials: pd.DataFrame, unit: str) -> np.ndarray | None:
    """A column as numbers, or None if RT trials have names there. Generation may have no block, or one with a name."""
    if unit not in trials:
        return None
    column = trials[unit]
    if column.dtype.kind == "i" and not column.hasnans:
        return column.to_numpy()
    codes, levels = pd.factorize(column)
    numbers = np.append(pd.to_numeric(levels.astype(str), errors="coerce"), np.nan)[codes]
    missing = np.isnan(numbers)
    return numbers if not missing.all() and is_generation(trials)[missing].all() else None


def restarts(trials: pd.DataFrame, starts: np.ndarray, unit: str) -> bool:
    """Whether someone's RT trials have the same block, or the same epoch, in two sessions."""
    if unit not in trials or "session" not in trials:
        return False
    runs = take(trials, np.flatnonzero(starts & ~is_generation(trials)), ["subject", "session", unit])
    return _count(runs, ["subject", "session", unit]) > _count(runs, ["subject", unit])


def session_places(trials: pd.DataFrame) -> np.ndarray:
    """Each row's session, counted from 0. Named sessions come as they do for the first person who has the most."""
    sessions = trials["session"]
    if pd.api.types.is_numeric_dtype(sessions):
        return pd.factorize(sessions, sort=True, use_na_sentinel=False)[0]
    codes, _ = pd.factorize(sessions, use_na_sentinel=False)
    attended = pd.DataFrame({"person": pd.factorize(trials["subject"])[0], "session": codes}).drop_duplicates()
    attended["count"] = attended.groupby("person")["session"].transform("size")
    order = attended.sort_values("count", ascending=False, kind="stable")["session"].unique()
    return np.argsort(order)[codes]


def running_numbers(trials: pd.DataFrame, starts: np.ndarray, unit: str) -> np.ndarray | None:
    """Blocks or epochs counted from 1 through the sessions, or None unless each session numbers its own afresh."""
    numbers = numbers_of(trials, unit) if restarts(trials, starts, unit) else None
    if numbers is None:
        return None
    span = np.nanmax(numbers) - np.nanmin(numbers) + 1
    running = pd.Series(session_places(trials) * span + numbers).rank(method="dense")
    return running.to_numpy(float if running.hasnans else int)


def pools_sessions(trials: pd.DataFrame, other_factors: Sequence[str]) -> bool:
    """Whether people have several sessions among these trials, which none of the other factors tells apart."""
    sessions = _count(trials, ["subject", "session"])
    if sessions == _count(trials, ["subject"]):
        return False
    return all(_count(trials, ["subject", "session", factor]) > sessions for factor in other_factors)


def rare_cells(
    frame: pd.DataFrame, measure: str, within: Sequence[str], between: Sequence[str] = ()
) -> tuple[np.ndarray, list[str]]:
    """The rows in cells that at most half of a group have, such as one person's extra block, and a note on any.

    An analysis needs each person in each cell, so to keep such a cell would be to lose most of the people.
    """
    usable = np.flatnonzero(has_all(frame, [measure, *within]))
    people, _ = cell_codes(frame, ["subject"])
    groups, _ = cell_codes(frame, between)
    cells, _ = cell_codes(frame, [*between, *within])
    person_cells, size = cell_codes(frame, [*between, *within, "subject"])

    rows = one_row_each(person_cells[usable], size, usable)  # one for each person in each cell
    in_cell = np.bincount(cells[rows])[cells[rows]]
    _, first_of_person = np.unique(people[rows], return_index=True)
    in_group = np.bincount(groups[rows[first_of_person]], minlength=groups.max() + 1)[groups[rows]]
    is_rare = 2 * in_cell <= in_group
    # If nobody has both rare and common cells, the factor varies between people, and the analysis will say so.
    if not np.isin(people[rows[is_rare]], people[rows[~is_rare]]).any():
        return np.zeros(len(frame), bool), []

    places = {}
    for row, count, total in zip(rows[is_rare], in_cell[is_rare], in_group[is_rare], strict=True):
        levels = cell_name({name: frame[name].iloc[row] for name in [*between, *within]})
        places[cells[row]] = f"{levels} ({count} of {total})"
    note = f"Left out because too few participants had it: {listing(places.values())}."
    return np.isin(cells, list(places)), [note]


def _count(trials: pd.DataFrame, columns: Sequence[str]) -> int:
    """How many combinations of these columns occur."""
    return int(np.count_nonzero(np.bincount(cell_codes(trials, columns)[0])))
