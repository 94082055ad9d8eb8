"""What a person did on each trial: keys read as symbols, whether the response was correct, and the RT in ms."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.trials import cells
from seqknow.trials.schema import is_generation
from seqknow.trials.settings import TrialSettings, natural
from seqknow.trials.table import Table

MEDIAN_RT = (10, 60_000)  # ms: a person's median outside this is in another unit


def spelt_as(column: pd.Categorical, known: pd.Index | list[str], settings: TrialSettings) -> pd.Categorical:
    """Keys in the letter case of the `known` ones: Caps Lock makes no other key, unless the known ones say so."""
    spellings = {name.casefold(): name for name in known}
    if settings.letter_case == "match" or len(spellings) < len(known):
        return column
    column = cells.one_spelling(column)
    return cells.relabelled(column, [spellings.get(key.casefold(), key) for key in column.categories])


def symbols_of_keys(pressed: pd.Categorical, table: Table, settings: TrialSettings) -> pd.Categorical:
    keys = {key.removesuffix(".0"): symbol for key, symbol in settings.keys.items()} | settings.keys
    pressed = spelt_as(pressed, list(keys), settings)
    if unknown := [key for key in pressed.categories if key not in keys and key != "."]:
        raise InputError(
            f"{table.place(np.argmax(pressed == unknown[0]))}: the key {listing(map(repr, unknown), 30)} is not in "
            f"`keys`, which has {listing(settings.keys, 30)}. Add it; a key that stands for no symbol maps to null."
        )
    return cells.labels(cells.relabelled(pressed, map(keys.get, pressed.categories)))


def likely_keys(response: pd.Categorical, stimulus: pd.Categorical) -> tuple[dict[str, str], float]:
    """The one-to-one map from keys to stimuli that most trials follow, and the share of answered trials that do."""
    pairs = pd.DataFrame({"key": response, "symbol": stimulus}).dropna()
    keys: dict[str, str] = {}
    following = 0
    for (key, symbol), count in pairs.groupby(["key", "symbol"]).size().sort_values(ascending=False).items():
        if key not in keys and symbol not in keys.values():
            keys[key] = symbol
            following += count
    return {key: keys[key] for key in sorted(keys, key=natural)}, following / max(len(pairs), 1)


def derived_correct(
    response: pd.Categorical, target: pd.Categorical, generation: np.ndarray, given: Mapping[str, str | None]
) -> pd.arrays.BooleanArray | None:
    """Whether each response is its target; None if the two have no label in common. On an RT trial a miss is wrong.

    `given` is the key map that the responses have been through.
    """
    if response.categories.intersection(target.categories).empty:
        return None
    both = response.categories.union(target.categories)
    same = response.set_categories(both).codes == target.set_categories(both).codes
    answered = ~generation & response.notna() & target.notna()
    if answered.sum() >= 8 and same[answered].mean() < 0.5:
        keys, share = likely_keys(response[answered], target[answered])
        if share >= (0.7 if answered.sum() >= 30 else 0.99):
            keys = {key: keys.get(symbol or "", "null") for key, symbol in given.items()} or keys
            raise InputError(
                f"Only {same[answered].mean():.0%} of responses equal their stimulus, but {share:.0%} would under "
                f"`keys: {{{', '.join(f'{key}: {symbol}' for key, symbol in keys.items())}}}`. Set `keys`, or map "
                "`correct`: to a column, or to null."
            )
    return pd.arrays.BooleanArray(same, target.isna() | (generation & response.isna()))


def milliseconds(trials: pd.DataFrame, table: Table, settings: TrialSettings) -> np.ndarray:
    rt = trials["rt"].to_numpy(float)
    if settings.rt_unit == "s":
        rt = np.round(1000 * rt, 9)  # so that 1.001 s is 1001 ms, and falls on the same side of a bound
    timed = np.flatnonzero((rt > 0) & np.isfinite(rt) & ~is_generation(trials))
    medians = pd.Series(rt[timed]).groupby(trials["subject"].array[timed]).median()
    advice = {
        ("ms", False): "They look like seconds: set `rt_unit: s`.",
        ("s", True): "They look like milliseconds: set `rt_unit: ms`.",
    }
    if len(odd := medians[~medians.between(*MEDIAN_RT)]):
        place = table.place(timed[np.argmax(trials["subject"].array[timed] == odd.index[0])])
        raise InputError(
            f"With `rt_unit: {settings.rt_unit}`, the median RT of subject {odd.index[0]} is {odd.iloc[0]:,g} ms "
            f"({place}; {len(odd)} of {len(medians)} people are like this). "
            + advice.get((settings.rt_unit, odd.iloc[0] > MEDIAN_RT[1]), "Check that `rt` names the right column.")
        )
    return rt
