"""The stage that tests the accuracy of generation against chance."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.data_sets import (
    check_data_sets,
    data_sets,
    generation_trials,
    guessers_avoid,
    in_symbols,
)
from seqknow.analysis.generation.habits import Situations, equal_odds, fit_habits, situations_of
from seqknow.analysis.generation.runs import grouped_rows
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.generation_accuracy.scoring import regular_symbols
from seqknow.analysis.generation_accuracy.settings import REQUIRES, AccuracySettings
from seqknow.analysis.left_out import Outcome, has, need
from seqknow.analysis.selection import matching
from seqknow.analysis.trial_labels import seen_codes, symbol_codes
from seqknow.analysis.trial_materials import trial_materials
from seqknow.errors import InputError, faults_of
from seqknow.material import Material
from seqknow.stats.intervals import mean_interval, one_sample_t
from seqknow.symbols import MISSING
from seqknow.tables import Tables
from seqknow.trials.expressions import select

ROUNDING = 0.01  # trials. A person whose hits are this near to those of their guesser does not differ from it


@dataclass(frozen=True)
class Guessers:
    """What it takes to guess in the participants' place. The arrays have an entry for each row of the trial table."""

    situations: Situations
    responses: np.ndarray
    symbols: int
    avoid: list[str] | None  # by guessers with equal odds; None where each has the habits of a participant

    def chance(self, rows: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """On each of some rows, the probability of guessing one of its `targets`, which are rows x symbols.

        Habits are those of these rows alone, since people may have others elsewhere, as under another instruction.
        """
        if self.avoid is not None:
            situations = self.situations.at(rows)
            habits = equal_odds(situations.person.max() + 1, self.symbols, self.avoid)
            return (habits.probabilities(situations) * targets).sum(axis=1)
        chance = np.zeros(len(rows))  # a guesser gives no symbol where the participant gave none
        answered = self.responses[rows] != MISSING
        if answered.any():
            situations = self.situations.at(rows[answered])
            habits = fit_habits(situations, self.responses[rows[answered]], self.symbols)
            chance[answered] = (habits.probabilities(situations) * targets[answered]).sum(axis=1)
        return chance


# For each data set, by its levels: the rows that are scored, whether each is a hit, and the chance of that.
Scored = dict[tuple, tuple[np.ndarray, np.ndarray, np.ndarray]]


def score_generation(
    flagged: pd.DataFrame,
    material: Material | None,
    generation: GenerationSettings,
    generation_accuracy: AccuracySettings,
    confounds: str = "control",
    require_all: bool = True,
) -> Tables:
    """For each data set, the mean percentage of `correct` and of `regular` responses, and its t test against chance.

    `chance_from` says where the chance comes from: the people's own `habits`, `equal odds`, or the `config`.
    """
    outcome = Outcome("accuracy", ["generation_accuracy"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        chosen = matching(flagged, generation_accuracy.where) & generation_trials(flagged, generation)
        guessers = None
        if has(flagged, "generated"):
            avoid = None if generation.allows_for_habits(confounds) else _avoided(flagged, material, generation)
            flagged, symbols = in_symbols(flagged, material)
            size = len(symbols)
            guessers = Guessers(situations_of(flagged, size), seen_codes(flagged, size), size, avoid)
        guessing = "habits" if generation.allows_for_habits(confounds) else "equal odds"

        rows = []
        if "correct" in flagged:
            # Where no stimulus was scheduled, only the config can say how the lab's own scoring treats a guess.
            if guessers and _has_schedule(flagged, chosen) and not generation_accuracy.chance:
                scored = _scheduled(flagged, chosen, generation, guessers)
                rows += _tests(flagged, "correct", guessing, scored, generation)
            else:
                scored = _as_given(flagged, chosen, generation, generation_accuracy)
                rows += _tests(flagged, "correct", "config", scored, generation)
        if material and guessers:
            scored = regular_responses(flagged, chosen, material, generation, guessers)
            rows += _tests(flagged, "regular", guessing, scored, generation)
        if not rows:
            raise InputError(
                "No generation trial can be scored. That takes a column `correct`, or a material and runs that are "
                "long enough for its rule to call for a symbol."
            )
        outcome.tables["generation_accuracy"] = pd.DataFrame(rows)
    return outcome.finished()


def check_accuracy(
    flagged: pd.DataFrame,
    material: Material | None,
    generation: GenerationSettings,
    generation_accuracy: AccuracySettings,
) -> list[str]:
    faults = check_data_sets(flagged, material, generation)
    return faults + faults_of("generation_accuracy", matching, flagged, generation_accuracy.where)


def _avoided(flagged: pd.DataFrame, material: Material | None, generation: GenerationSettings) -> list[str]:
    """What guessers with equal odds avoid. Without a material, the stimuli show whether symbols ever repeat."""
    if material:
        return guessers_avoid(material, generation)
    if generation.guessers_avoid is not None:
        return list(generation.guessers_avoid)
    has_repeats = "stimulus" in flagged and select("stimulus == lag(stimulus)", flagged).any()
    return [] if has_repeats else ["repeats"]


def _has_schedule(flagged: pd.DataFrame, chosen: np.ndarray) -> bool:
    return "stimulus" in flagged and bool(flagged["stimulus"][chosen].notna().any())


def _as_given(
    flagged: pd.DataFrame, chosen: np.ndarray, generation: GenerationSettings, accuracy: AccuracySettings
) -> Scored:
    """The column `correct`, against the config's chance if it has one."""
    correct = flagged["correct"].to_numpy(float, na_value=np.nan)
    chance = accuracy.chance / 100 if accuracy.chance else np.nan
    sets = grouped_rows(flagged, chosen & ~np.isnan(correct), generation.by)
    return {levels: (rows, correct[rows], np.full(len(rows), chance)) for levels, rows in sets.items() if len(rows)}


def _scheduled(flagged: pd.DataFrame, chosen: np.ndarray, generation: GenerationSettings, guessers: Guessers) -> Scored:
    """The column `correct`, against the chance of guessing the stimulus that was scheduled."""
    correct = flagged["correct"].to_numpy(float, na_value=np.nan)
    scheduled = symbol_codes(flagged["stimulus"], guessers.symbols)
    can_be_scored = chosen & ~np.isnan(correct) & (scheduled != MISSING)
    scored = {}
    for levels, rows in grouped_rows(flagged, can_be_scored, generation.by).items():
        if len(rows):
            targets = scheduled[rows, None] == np.arange(guessers.symbols)
            scored[levels] = (rows, correct[rows], guessers.chance(rows, targets))
    return scored


def regular_responses(
    flagged: pd.DataFrame, chosen: np.ndarray, material: Material, generation: GenerationSettings, guessers: Guessers
) -> Scored:
    """Whether each response is one that the last symbols call for, against the chance of guessing such a one."""
    rules = trial_materials(flagged, material).rules
    scored = {}
    for levels, data in data_sets(flagged, guessers.symbols, generation).items():
        regular = regular_symbols(data if generation.cue else data.uncued(), rules, guessers.symbols)
        can_be_scored = chosen[data.rows] & ~np.isnan(regular).any(axis=1)
        if can_be_scored.any():
            rows = data.rows[can_be_scored]
            targets = regular[can_be_scored]
            hits = targets[np.arange(len(rows)), data.codes[can_be_scored]]
            scored[levels] = (rows, hits, guessers.chance(rows, targets))
    return scored


def _tests(
    flagged: pd.DataFrame, score: str, chance_from: str, scored: Scored, generation: GenerationSettings
) -> list[dict[str, object]]:
    """For each data set, the t test over people of each person's percentage of hits against their own chance."""
    subjects = pd.factorize(flagged["subject"])[0]
    tests = []
    for levels, (rows, hits, chance) in scored.items():
        by_person = pd.DataFrame({"hits": hits, "chance": chance}).groupby(subjects[rows])
        people = 100 * by_person.mean()
        above_chance = people["hits"] - people["chance"]
        is_rounding = above_chance.abs() / 100 * by_person.size() < ROUNDING
        test = one_sample_t(above_chance.mask(is_rounding, 0))
        is_certain = np.allclose(chance, 1)  # as where the material is in random order
        tests.append(
            {
                "score": score,
                **level_columns(generation.by, levels),
                "people": len(people),
                "trials": len(rows),
                "chance": people["chance"].mean(),
                **mean_interval(people["hits"])._asdict(),
                "t": np.nan if is_certain else test.t,
                "df": len(people) - 1,
                "p": np.nan if is_certain else test.p,
                "chance_from": chance_from,
            }
        )
    return tests
