"""What a person did on each trial: keys read as symbols, whether the response was correct, and the RT in ms."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from seqknow.errors import InputError, listing
from seqknow.sorting import natural
from seqknow.symbols import MAX_SYMBOLS
from seqknow.trials import cells
from seqknow.trials.conventions import SPACE_BAR
from seqknow.trials.schema import is_generation
from seqknow.trials.settings import TrialSettings
from seqknow.trials.source_table import Table

MEDIAN_RT = (10, 60_000)  # ms: a person's median outside this is in another unit
TO_MILLISECONDS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "ms": lambda rt: rt,
    "s": lambda rt: np.round(1000 * rt, 9),  # so that 1.001 s is 1001 ms, and falls on the same side of a bound
    "us": lambda rt: rt / 1000,
    "log10_ms": lambda rt: 10**rt,
    "ln_ms": np.exp,
}


def outcome_columns(
    table: Table, names: Mapping[str, str], subjects: pd.Categorical, generation: np.ndarray, settings: TrialSettings
) -> dict[str, object]:
    """Those of `stimulus`, `response`, `correct` and `rt` that the files give. `names` maps ours to theirs."""
    given = {ours: _symbols(table, ours, names[ours]) for ours in ("stimulus", "response", "expected") if ours in names}
    if "response" not in given and (settings.keys or "expected" in given):
        raise InputError(f"{table.paths[0]}: `keys` and `expected` need a response. Map `response` in `columns`.")

    outcomes = {}
    if "stimulus" in given:
        outcomes["stimulus"] = given["stimulus"]
    if "response" in given:
        outcomes["response"] = _response(given, table, settings)

    def derived(insist: bool = False) -> pd.arrays.BooleanArray | None:
        if "expected" in given:
            expected = _spelt_as(given["expected"], [], settings)
            pressed = _spelt_as(given["response"], expected.categories, settings)
            return _equal_to_target(pressed, expected, generation, {}, insist)
        if "stimulus" in given and "response" in given:
            return _equal_to_target(outcomes["response"], outcomes["stimulus"], generation, settings.keys, insist)
        return None

    correct = _recorded_correct(table, names)
    if correct is not None:
        # OpenSesame writes `undefined` throughout when it was not told the right key.
        unscored = np.bincount(subjects.codes, ~correct.isna())[subjects.codes] == 0
        replacement = derived(insist=True) if unscored.any() else None
        if replacement is not None:
            correct[unscored] = replacement[unscored]
    elif "expected" in given or "correct" not in settings.columns:
        correct = derived()
    if correct is not None:
        outcomes["correct"] = correct
    if "rt" in names:
        with table.placing(names["rt"]):
            outcomes["rt"] = cells.numbers(table.columns[names["rt"]], settings.decimal)
    return outcomes


def _symbols(table: Table, ours: str, name: str) -> pd.Categorical:
    column = cells.labels(table.columns[name])
    if len(column.categories) > MAX_SYMBOLS:
        raise InputError(
            f"Column {name!r} has {len(column.categories):,} distinct values, and the limit for the {ours} "
            f"is {MAX_SYMBOLS}. Map `{ours}` to another column or to null, or leave rows out with `where`."
        )
    return column


def _response(given: Mapping[str, pd.Categorical], table: Table, settings: TrialSettings) -> pd.Categorical:
    response = _symbols_of_keys(given["response"], table, settings) if settings.keys else given["response"]
    if "stimulus" in given:
        return _spelt_as(response, given["stimulus"].categories, settings)
    return response if settings.keys else _spelt_as(response, [], settings)


def _recorded_correct(table: Table, names: Mapping[str, str]) -> pd.arrays.BooleanArray | None:
    for ours in ("correct", "error"):
        if ours in names:
            with table.placing(names[ours]):
                truths = cells.truth_values(table.columns[names[ours]])
            return truths if ours == "correct" else ~truths
    return None


def _spelt_as(column: pd.Categorical, known: pd.Index | list[str], settings: TrialSettings) -> pd.Categorical:
    """Keys in the letter case of the `known` ones: Caps Lock makes no other key, unless the known ones say so."""
    spellings = {name.casefold(): name for name in known}
    if settings.letter_case == "match" or len(spellings) < len(known):
        return column
    column = cells.one_spelling(column)
    return cells.relabelled(column, [spellings.get(key.casefold(), key) for key in column.categories])


def _symbols_of_keys(pressed: pd.Categorical, table: Table, settings: TrialSettings) -> pd.Categorical:
    keys = {key.removesuffix(".0"): symbol for key, symbol in settings.keys.items()} | settings.keys
    if cells.SPACE in keys:
        keys.setdefault(SPACE_BAR, keys[cells.SPACE])
    pressed = _spelt_as(pressed, list(keys), settings)
    unknown = [key for key in pressed.categories if key not in keys and key != "."]
    if unknown:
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


def _equal_to_target(
    response: pd.Categorical,
    target: pd.Categorical,
    generation: np.ndarray,
    keys: Mapping[str, str | None],
    insist: bool,
) -> pd.arrays.BooleanArray | None:
    """Whether each response is its target; None if the two have no label in common. On an RT trial a miss is wrong.

    `keys` is the map that the responses have been through. If another map fits much better, this stops. Without a
    label in common it does so only if `insist`.
    """
    comparable = not response.categories.intersection(target.categories).empty
    if not comparable and not insist:
        return None
    labels = response.categories.union(target.categories)
    same = response.set_categories(labels).codes == target.set_categories(labels).codes
    answered = ~generation & response.notna() & target.notna()
    if answered.sum() >= 8 and same[answered].mean() < 0.5:
        better, share = likely_keys(response[answered], target[answered])
        if share >= (0.7 if answered.sum() >= 30 else 0.99):
            if keys:
                better = {key: better.get(symbol or "", "null") for key, symbol in keys.items()}
            pairs = ", ".join(f"{key}: {symbol}" for key, symbol in better.items())
            raise InputError(
                f"Only {same[answered].mean():.0%} of responses equal their stimulus, but {share:.0%} would under "
                f"`keys: {{{pairs}}}`. Set `keys`, or map `correct`: to a column with values, or to null."
            )
    if not comparable:
        return None
    return pd.arrays.BooleanArray(same, target.isna() | (generation & response.isna()))


def milliseconds(trials: pd.DataFrame, table: Table, settings: TrialSettings) -> np.ndarray:
    with np.errstate(over="ignore"):
        rt = TO_MILLISECONDS[settings.rt_unit](trials["rt"].to_numpy(float))
    timed = np.flatnonzero((rt > 0) & np.isfinite(rt) & ~is_generation(trials))
    subjects = trials["subject"].array[timed]
    medians = pd.Series(rt[timed]).groupby(subjects).median()
    odd = medians[~medians.between(*MEDIAN_RT)]
    if odd.empty:
        return rt
    advice = "Check that `rt` names the right column."
    if settings.rt_unit == "ms" and odd.iloc[0] < MEDIAN_RT[0]:
        advice = "They look like seconds: set `rt_unit: s`."
    elif settings.rt_unit == "s" and odd.iloc[0] > MEDIAN_RT[1]:
        advice = "They look like milliseconds: set `rt_unit: ms`."
    place = table.place(timed[np.argmax(subjects == odd.index[0])])
    raise InputError(
        f"With `rt_unit: {settings.rt_unit}`, the median RT of subject {odd.index[0]} is {odd.iloc[0]:,g} ms "
        f"({place}; {len(odd)} of {len(medians)} people are like this). {advice}"
    )
