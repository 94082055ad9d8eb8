"""The baseline: what makes a response slow or fast in someone who learns nothing about the sequence."""

import numpy as np
import pandas as pd

from seqknow.analysis.learners.people import Person
from seqknow.errors import InputError
from seqknow.symbols import MAX_SYMBOLS, MISSING
from seqknow.trials.schema import positions

LAGS = 3  # how far back a repeat is looked for
WARM_UP = 5  # so many trials at the start of a run have an effect each, since a learner is still short of context there


def baseline_terms(person: Person) -> np.ndarray:
    """Trials x terms. The regression adds a mean for each block."""
    place_in_run = positions(person.seen.starts)
    practice = np.log(1 + np.arange(len(person.rows)))
    terms = [
        practice,
        np.log(1 + positions(person.block_starts)),
        np.log(1 + place_in_run),
        *(place_in_run == place for place in range(1, WARM_UP)),
        np.roll(person.errors, 1),
        *_keys(person.keys, practice),
        *_repeats(person.keys, place_in_run),
        *_movement(person.keys, person.key_count, place_in_run),
    ]
    stimuli = person.seen.stimuli
    if not _is_one_to_one(person.keys, stimuli):
        terms += [*_keys(stimuli, practice), *_repeats(stimuli, place_in_run)]
    for values in person.further_terms:
        terms += _further(values)
    return np.array(terms, float).T


def _keys(keys: np.ndarray, practice: np.ndarray) -> list[np.ndarray]:
    """Each key, and its own effect of practice: a network's first whims fade just as a finger's awkwardness does."""
    each_key = _indicators(keys)
    return [*each_key, *(is_key * practice for is_key in each_key)]


def _repeats(keys: np.ndarray, place_in_run: np.ndarray) -> list[np.ndarray]:
    """Whether the key is that of each of the last trials, a third in a row, and how long ago it last came."""
    same = [keys == _earlier(keys, lag, place_in_run) for lag in range(1, LAGS + 1)]
    since_last = place_in_run + 1  # where the run has not had the key yet
    for key in np.unique(keys):
        trials = np.flatnonzero(keys == key)
        since_last[trials[1:]] = np.minimum(np.diff(trials), since_last[trials[1:]])
    return [*same, same[0] & same[1], np.log(since_last)]


def _movement(keys: np.ndarray, key_count: int, place_in_run: np.ndarray) -> list[np.ndarray]:
    """The distance from the last key, and whether that was in the other half of the row, as the other hand's are."""
    last = _earlier(keys, 1, place_in_run)
    known = (keys != MISSING) & (last != MISSING)
    distance = np.where(known, np.abs(keys - last), 0)
    other_hand = (keys < key_count / 2) != (last < key_count / 2)
    return [distance, known & other_hand]


def _further(values: pd.Series) -> list[np.ndarray]:
    """A number is one term, and labels are a factor. Missing values have a mean of their own."""
    if pd.api.types.is_numeric_dtype(values):
        numbers = values.to_numpy(float, na_value=np.nan)
        known = np.isfinite(numbers)
        return [np.where(known, numbers, 0), known]
    codes, levels = pd.factorize(values)
    if len(levels) > MAX_SYMBOLS:
        raise InputError(f"A term of the baseline has {len(levels):,} levels, and the limit is {MAX_SYMBOLS}.")
    return _indicators(codes)


def _earlier(codes: np.ndarray, lag: int, place_in_run: np.ndarray) -> np.ndarray:
    return np.where(place_in_run >= lag, np.roll(codes, lag), MISSING)


def _indicators(codes: np.ndarray) -> list[np.ndarray]:
    """One for each code but the first, which the block's mean stands for."""
    return [codes == code for code in np.unique(codes)[1:]]


def _is_one_to_one(keys: np.ndarray, stimuli: np.ndarray) -> bool:
    return np.array_equal(pd.factorize(keys)[0], pd.factorize(stimuli)[0])
