"""What the material says about each trial: its symbol, its probability and its place in an embedding."""

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.material import Embedded, split_keys
from seqknow.symbols import MISSING, encode, label
from seqknow.trials.schema import is_generation

TAILS = pd.CategoricalDtype(["likely", "unlikely"])


def as_symbols(column: pd.Series, symbols: list[str]) -> pd.Categorical:
    """A column whose first categories are `symbols`, matched whatever their letter case. Other values follow."""
    if column.dtype == "category" and list(column.cat.categories) == symbols:
        return column.array
    codes, found = pd.factorize(column)
    spelled = {symbol.casefold(): symbol for symbol in symbols}
    names = [name if name in symbols else spelled.get(name.casefold(), name) for name in map(label, found)]
    categories = list(dict.fromkeys([*symbols, *sorted(names)]))
    return pd.Categorical.from_codes(np.append(encode(names, categories), MISSING)[codes], categories)


def assigned(trials: pd.DataFrame, column: str, assignment: str, symbols: list[str]) -> pd.Series:
    """A column in the grammar's symbols, where each person's `assignment` lists their stimulus for each symbol."""
    result = trials[column].astype(object)
    taken = {symbol.casefold() for symbol in symbols}
    for listed, rows in trials.groupby(assignment, observed=True, dropna=False).indices.items():
        stimuli = [] if pd.isna(listed) else split_keys(label(listed))
        if len(stimuli) != len(symbols) or len(set(stimuli)) < len(stimuli):
            raise InputError(
                f"material.assignment: column {assignment!r} must list {len(symbols)} different stimuli, one for each "
                f"of {listing(symbols)}, but subject {trials['subject'].iloc[rows[0]]} has {label(listed)!r}."
            )
        values = as_symbols(trials[column].iloc[rows], stimuli)
        # A stray key must not pass for the symbol that happens to have its name.
        strays = values.categories[len(symbols) :]
        strays = [f"{name} (unassigned)" if name.casefold() in taken else name for name in strays]
        result.iloc[rows] = np.array([*symbols, *strays, None], object)[values.codes]
    return result


def symbol_codes(column: pd.Series, symbols: int) -> np.ndarray:
    """The codes of a column from `as_symbols`, with other values missing."""
    codes = column.array.codes.astype(np.int16)
    codes[codes >= symbols] = MISSING
    return codes


def seen_codes(trials: pd.DataFrame, symbols: int) -> np.ndarray:
    """The sequence as it happened: stimuli on RT trials, and responses on generation trials."""
    absent = np.full(len(trials), MISSING, np.int16)
    stimulus = symbol_codes(trials["stimulus"], symbols) if "stimulus" in trials else absent
    response = symbol_codes(trials["response"], symbols) if "response" in trials else absent
    return np.where(is_generation(trials), response, stimulus)


def two_levels(is_first: np.ndarray, levels: list[str]) -> pd.Categorical:
    """A factor from 1 for its first level, 0 for its second, and NaN."""
    codes = (is_first == 0).astype(np.int8)
    codes[np.isnan(is_first)] = -1
    return pd.Categorical.from_codes(codes, levels, validate=False)


def embeddings(codes: np.ndarray, starts: np.ndarray, parts: Embedded, symbols: list[str]) -> dict[str, object]:
    """For each tail whose head was seen, the length of its embedding and whether it is the likely one."""
    places = np.full(len(symbols) + 1, -1, np.int16)  # among the outer symbols. The last is for a missing symbol
    places[encode(parts.outer, symbols)] = np.arange(len(parts.outer))
    outer_place = places.take(codes)

    # Between two breaks there are only tokens. They make an embedding if both are outer symbols of one run.
    breaks = np.flatnonzero((outer_place >= 0) | starts | (codes == MISSING))
    is_outer = outer_place[breaks] >= 0
    is_whole = is_outer[:-1] & is_outer[1:] & ~starts[breaks[1:]]
    heads = breaks[:-1][is_whole]
    tails = breaks[1:][is_whole]

    length = np.full(len(codes), np.nan, np.float32)
    length[tails] = tails - heads - 1
    unlikely = np.full(len(codes), -1, np.int8)
    unlikely[tails] = outer_place[tails] != (outer_place[heads] + 1) % len(parts.outer)
    return {"embedding_length": length, "tail": pd.Categorical.from_codes(unlikely, dtype=TAILS, validate=False)}
