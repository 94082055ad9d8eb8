"""Each participant's trials as a list that an experiment program can run, and that reads back in as a study.

A program records the key that was pressed, so `stimulus` is a key too. `symbol_keys` lists the person's key for each
symbol, by which a study turns both back into symbols. It has bars between the keys, since SheetJS, with
which Pavlovia reads a list, takes '1 2 3' for a date.
"""

import re

import numpy as np
import pandas as pd

from seqknow.design.counterbalance import key_places, relabelling
from seqknow.design.settings import Design
from seqknow.design.stimuli import PlannedTrials
from seqknow.design.timeline import timeline, trial_table
from seqknow.errors import InputError
from seqknow.material import split_keys, split_symbols
from seqknow.symbols import MISSING
from seqknow.trials.cells import MISSING_CODES

CODE = r"\s*[=+\-@\[]"  # how a cell begins that a spreadsheet takes for a formula, or that PsychoPy evaluates


def keys_of(design: Design, symbols: int) -> list[str]:
    """The design's keys, if each would come back from a CSV file as it went in."""
    keys = design.keys or [str(place + 1) for place in range(symbols)]
    for key in keys:
        if key in MISSING_CODES or split_symbols(f"{key} {key}") != [key, key] or re.match(CODE, key):
            raise InputError(
                f"design.keys: {key!r} cannot stand in a list, where it would be read as a formula, a separator or a "
                "missing value. Use the key's name, such as minus, equal, comma, semicolon or space."
            )
    return keys


def trial_list(plan: PlannedTrials, design: Design, symbols: tuple[object, ...]) -> pd.DataFrame:
    """One participant's rows. Every column name is a valid variable name in PsychoPy and in JavaScript."""
    keys = np.array(keys_of(design, len(symbols)))
    line = timeline(plan, design)
    trials = trial_table([plan], [line], design, symbols).rename(columns={"stimulus": "symbol"})
    shown = relabelling(design, len(symbols), plan.seed)
    places = key_places(plan.mapping, len(symbols), plan.seed)[shown]  # for each of the material's symbols
    has_stimulus = line.stimuli != MISSING
    if design.relabel:
        trials["shown"] = trials["symbol"].cat.rename_categories(trials["symbol"].cat.categories[shown])
    separator = " " if any("|" in key for key in keys) else "|"
    return trials.assign(
        subject=plan.subject,
        sequence=np.where(trials["block"].isin([0, *plan.random_blocks]), "random", "grammatical"),
        # With an empty cell among them, PsychoPy would read the positions as 1.0, 2.0 and so on.
        position=np.where(has_stimulus, places[line.stimuli] + 1, 0),
        stimulus=pd.Categorical.from_codes(line.stimuli, keys[places]),
        symbol_keys=separator.join(keys[places]),
    )


def with_spaced_keys(trials: pd.DataFrame) -> pd.DataFrame:
    """The same list as version 0.1.0 wrote it, with spaces in `symbol_keys`. Labs have such lists stored."""
    return trials.assign(symbol_keys=" ".join(split_keys(trials["symbol_keys"].iloc[0])))


def as_csv(trials: pd.DataFrame) -> str:
    """A conditions file, with an apostrophe before any label that would be run."""
    names = trials.columns.intersection(["group", "symbol", "shown", "instruction", "order"])
    labels = {name: trials[name].str.replace(f"^({CODE})", r"'\1", regex=True) for name in names}
    return trials.assign(**labels).to_csv(index=False, lineterminator="\n")


def as_json(trials: pd.DataFrame) -> str:
    """An array with an object for each trial, on a line of its own."""
    return "[\n" + ",\n".join(trials.to_json(orient="records", lines=True).splitlines()) + "\n]\n"
