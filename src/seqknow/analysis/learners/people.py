"""A trial table as the contest reads it: each person's RT trials, with what the learners and the baseline need."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.learners.settings import ContestSettings
from seqknow.analysis.practice import numbers_of, running_numbers
from seqknow.analysis.selection import matching
from seqknow.errors import InputError, listing, located
from seqknow.learners.common.interface import Trials, watched
from seqknow.symbols import MISSING, alphabet, encode
from seqknow.trials.expressions import evaluate
from seqknow.trials.schema import changes, is_generation, positions, require_columns, run_starts


class Person(NamedTuple):
    """Each array has an entry for each of the person's RT trials, in order."""

    subject: object
    rows: np.ndarray  # in the trial table
    seen: Trials  # what the learners are given
    keys: np.ndarray  # the place, from the left, of the key that is called for
    key_count: int
    errors: np.ndarray
    block_starts: np.ndarray
    further_terms: list[pd.Series]  # the config's own, for the baseline
    log_rt: np.ndarray  # NaN where the trial is not to be scored


def people_of(trials: pd.DataFrame, settings: ContestSettings) -> list[Person]:
    """Everyone who has RT trials. A trial that follows no stimulus is not scored, since there is nothing to go by."""
    shown = ~is_generation(trials)
    with located("stimulus"):
        stimuli, symbols = _codes(trials["stimulus"].where(shown))
    with located("key"):
        called_for = evaluate(settings.key, trials) if settings.key else trials["stimulus"]
    with located("key_order" if settings.key_order else "key"):
        keys, key_count = _codes(called_for.where(shown), settings.key_order)
    with located("baseline"):
        further_terms = [evaluate(expression, trials) for expression in settings.baseline]
    with located("where"):
        wanted = matching(trials, settings.where)

    starts = run_starts(trials)
    errors = _errors(trials)
    follows_none = starts | (np.roll(stimuli, 1) == MISSING)
    scored = usable(trials, "rt") & wanted & ~errors & ~follows_none & (stimuli != MISSING)
    rt = trials["rt"].to_numpy(float, na_value=np.nan)
    log_rt = np.log(np.where(scored & (rt > 0), rt, np.nan))
    blocks = np.cumsum(changes(trials, ["subject", "session", "block"]))

    people = []
    for rows in np.split(np.arange(len(trials)), np.flatnonzero(changes(trials, ["subject"]))[1:]):
        rows = rows[shown[rows]]
        if len(rows):
            person = Person(
                subject=trials["subject"].iloc[rows[0]],
                rows=rows,
                seen=watched(symbols, stimuli[rows], starts[rows]),
                keys=keys[rows],
                key_count=key_count,
                errors=errors[rows],
                block_starts=np.diff(blocks[rows], prepend=0) > 0,
                further_terms=[term.iloc[rows] for term in further_terms],
                log_rt=log_rt[rows],
            )
            people.append(person)
    return people


def groups_of(trials: pd.DataFrame, by: list[str] | None) -> pd.DataFrame:
    """Each person's levels of the factors `by`, indexed by subject. None stands for `group`, if that will do."""
    factors = list(trials.columns.intersection(["group"])) if by is None else by
    with located("by"):
        require_columns(trials, factors)
    shown = trials.loc[~is_generation(trials), list(dict.fromkeys(["subject", *factors]))]
    first_rows = changes(shown, ["subject"])
    varying = [factor for factor in factors if changes(shown, [factor])[~first_rows].any()]
    if varying and by:
        raise InputError(
            f"by: {listing(varying)} must have one level for each person. To score part of the trials, use `where`."
        )
    return shown[first_rows].set_index("subject").drop(columns=varying)


def block_numbers(trials: pd.DataFrame) -> np.ndarray:
    """Each row's block, counted through the sessions. Blocks without numbers are counted as they come."""
    running = running_numbers(trials, run_starts(trials), "block")
    if running is not None:
        return running
    numbers = numbers_of(trials, "block")
    if numbers is not None:
        return numbers
    counted = np.cumsum(changes(trials, ["subject", "session", "block"]))
    first_rows = np.arange(len(trials)) - positions(changes(trials, ["subject"]))
    return counted - counted[first_rows] + 1


def _codes(values: pd.Series, order: list[str] | None = None) -> tuple[np.ndarray, int]:
    """Each value's place in `order`, or else among the sorted values, and the number of places."""
    symbols = order or alphabet(values.unique())
    return encode(values, symbols), len(symbols)


def _errors(trials: pd.DataFrame) -> np.ndarray:
    if "correct" not in trials:
        return np.zeros(len(trials), bool)
    values = trials["correct"].dropna().unique()
    if not set(values) <= {0, 1}:
        raise InputError(f"The column correct must hold true and false, or 1 and 0, but it holds {listing(values)}.")
    return trials["correct"].isin([0, False]).to_numpy()
