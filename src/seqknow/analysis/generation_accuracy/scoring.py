"""Scoring generated symbols, and what guessing would score."""

import math
from collections.abc import Collection

import numpy as np
import pandas as pd

from seqknow.analysis.generation.runs import Generated, guessed
from seqknow.analysis.trial_labels import seen_codes, symbol_codes
from seqknow.grammar import Grammar
from seqknow.symbols import MISSING
from seqknow.trials.schema import changes, positions

GUESSES = 200_000  # simulated symbols behind a chance level, whose standard error is then about 0.1 points


def is_regular(data: Generated, grammar: Grammar) -> np.ndarray:
    """1 where no symbol was likelier after the cue and the run so far, 0 where one was, and NaN after nothing."""
    places = data.spaced_places()
    cue_places = places[data.starts] - 1
    codes = np.empty(places[-1] + 1, np.int16)
    codes[places] = data.codes
    codes[cue_places] = data.cues
    starts = np.zeros(len(codes), bool)
    starts[cue_places] = True
    of_generated, of_likeliest = grammar.predict(codes, starts)
    regular = of_generated >= of_likeliest - 1e-9
    return np.where(codes[places - 1] == MISSING, np.nan, regular[places])


def chance_of_regular(like: Generated, chosen: np.ndarray, grammar: Grammar, guessing: Grammar, seed: int) -> float:
    """The share of regular symbols at the `chosen` places of runs like these, when they are guessed."""
    copies = math.ceil(GUESSES / len(like.codes))
    many = Generated(*(np.tile(part, copies) for part in (like.rows, like.codes, like.starts, like.cues)))
    regular = is_regular(guessed(many, guessing, seed), grammar)
    return pd.Series(regular[np.tile(chosen, copies)]).mean()


def chance_of_match(trials: pd.DataFrame, symbols: int, avoid: Collection[str]) -> np.ndarray:
    """On each trial, the chance of guessing its scheduled stimulus, given the symbols just seen or generated."""
    seen = seen_codes(trials, symbols)
    scheduled = symbol_codes(trials["stimulus"], symbols)
    place = positions(changes(trials, ["subject", "session", "block"]))
    last = np.where((place >= 1) & ("repeats" in avoid), np.roll(seen, 1), MISSING)
    before = np.where((place >= 2) & ("reversals" in avoid), np.roll(seen, 2), MISSING)
    choices = symbols - (last != MISSING).astype(int) - ((before != MISSING) & (before != last))
    chance = ((scheduled != last) & (scheduled != before)) / np.maximum(choices, 1)
    return np.where(scheduled == MISSING, np.nan, chance)
