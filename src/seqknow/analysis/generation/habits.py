"""Guessers with the participants' own habits: the keys that they favour, and how readily they repeat or reverse.

A guesser's odds of a symbol are the weight of its key times the weight of the move to it. That is all that a guesser
has, so whatever else makes a sequence like the material sets a participant apart from guessing.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.generation.runs import Generated, follows_a_stimulus
from seqknow.analysis.moves import MOVES, last_two, move_of
from seqknow.analysis.trial_labels import seen_codes
from seqknow.compiled import kernel
from seqknow.trials.schema import run_starts

MOST_ROUNDS = 500
CLOSE_ENOUGH = 1e-6  # trials, between how often a person used a key or a move and how often their guesser does
LEAST_ODDS = 1e-12  # so that there is a choice even where the habits rule out every symbol


class Situations(NamedTuple):
    """For each trial, who chooses and after which two symbols."""

    person: np.ndarray  # counted from 0
    last: np.ndarray
    before_last: np.ndarray

    def at(self, rows: np.ndarray) -> "Situations":
        """Those of some rows, with their people counted from 0 again."""
        return Situations(pd.factorize(self.person[rows])[0], self.last[rows], self.before_last[rows])

    def moves(self, symbols: int) -> np.ndarray:
        """The move that each symbol would be, as trials x symbols."""
        return move_of(np.arange(symbols), self.last[:, None], self.before_last[:, None])


@dataclass(frozen=True)
class Habits:
    keys: np.ndarray  # people x symbols
    moves: np.ndarray  # people x MOVES

    def probabilities(self, situations: Situations) -> np.ndarray:
        """The probability of guessing each symbol, as trials x symbols."""
        moves = situations.moves(self.keys.shape[1])
        odds = self.keys[situations.person] * self.moves[situations.person[:, None], moves] + LEAST_ODDS
        return odds / odds.sum(axis=1, keepdims=True)


def situations_of(trials: pd.DataFrame, symbols: int) -> Situations:
    """The situation on each row. Generation that interrupts RT trials goes on from their stimuli."""
    starts = run_starts(trials) & ~follows_a_stimulus(trials)
    return Situations(pd.factorize(trials["subject"])[0], *last_two(seen_codes(trials, symbols), starts))


def equal_odds(people: int, symbols: int, avoid: Collection[str] = ()) -> Habits:
    """Guessers who have no habits, but that they never make the `repeats` or `reversals` that they `avoid`."""
    repeats = "repeats" not in avoid
    reversals = "reversals" not in avoid
    allowed = {"ordinary": True, "repeat": repeats, "reversal": reversals, "third_in_a_row": repeats and reversals}
    moves = [float(allowed[move]) for move in MOVES]
    return Habits(np.ones((people, symbols)), np.tile(moves, (people, 1)))


def fit_habits(situations: Situations, responses: np.ndarray, symbols: int) -> Habits:
    """Each person's maximum-likelihood weights, by iterative scaling.

    In the situations that a person was in, their guesser then uses each key and makes each move as often as they did.
    """
    by_situation = pd.DataFrame(situations._asdict()).groupby(list(Situations._fields))
    distinct = Situations(*by_situation.size().index.to_frame().to_numpy().T)
    counts = np.zeros((by_situation.ngroups, symbols))
    np.add.at(counts, (by_situation.ngroup().to_numpy(), responses), 1)
    trials = counts.sum(axis=1, keepdims=True)

    habits = equal_odds(distinct.person.max() + 1, symbols)
    # For each situation and symbol, the place of its key's weight and that of its move's.
    key_places = distinct.person[:, None] * symbols + np.arange(symbols)
    move_places = distinct.person[:, None] * len(MOVES) + distinct.moves(symbols)
    for _ in range(MOST_ROUNDS):
        key_gap = _rescale(habits.keys, key_places, counts, trials * habits.probabilities(distinct))
        move_gap = _rescale(habits.moves, move_places, counts, trials * habits.probabilities(distinct))
        if max(key_gap, move_gap) < CLOSE_ENOUGH:
            break
    return habits


def _rescale(weights: np.ndarray, places: np.ndarray, observed: np.ndarray, expected: np.ndarray) -> float:
    """Multiply each weight, in place, by its observed over its expected count. Return the largest gap between them."""
    used = np.bincount(places.ravel(), observed.ravel(), weights.size).reshape(weights.shape)
    due = np.bincount(places.ravel(), expected.ravel(), weights.size).reshape(weights.shape)
    weights *= np.divide(used, due, out=np.ones(weights.shape), where=due > 0)
    return float(np.abs(used - due).max())


def guessed_by_habit(like: Generated, situations: Situations, habits: Habits, seed: int) -> Generated:
    """The same people's runs, of the same lengths and after the same symbols, from their habits alone."""
    draws = np.random.default_rng(seed).random(len(like.codes))
    return replace(like, codes=_guess(situations, like.starts, habits.keys, habits.moves, draws))


@kernel
def _guess(
    situations: Situations, starts: np.ndarray, keys: np.ndarray, moves: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """A code for each uniform draw, by `Habits.probabilities`. A run begins in the participant's own situation."""
    codes = np.empty(len(draws), np.int16)
    bounds = np.empty(keys.shape[1])
    last = before_last = 0
    for trial in range(len(draws)):
        person = situations.person[trial]
        if starts[trial]:
            last = situations.last[trial]
            before_last = situations.before_last[trial]
        total = 0.0
        for symbol in range(len(bounds)):
            total += keys[person, symbol] * moves[person, move_of(symbol, last, before_last)] + LEAST_ODDS
            bounds[symbol] = total
        chosen = 0
        while bounds[chosen] < draws[trial] * total:
            chosen += 1
        codes[trial] = chosen
        before_last = last
        last = chosen
    return codes
