"""The stage that tests the accuracy of generation against chance."""

import numpy as np
import pandas as pd

from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.data_sets import (
    check_data_sets,
    data_sets,
    generation_trials,
    guessers_avoid,
    guessing_grammar,
    in_symbols,
)
from seqknow.analysis.generation.runs import grouped_rows
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.generation_accuracy.scoring import chance_of_match, chance_of_regular, is_regular
from seqknow.analysis.generation_accuracy.settings import REQUIRES, AccuracySettings
from seqknow.analysis.left_out import Outcome, has, need
from seqknow.analysis.selection import matching
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, faults_of
from seqknow.material import Material
from seqknow.seeds import derive
from seqknow.stats.intervals import mean_interval, one_sample_t
from seqknow.symbols import label
from seqknow.tables import Tables
from seqknow.trials.expressions import select


def score_generation(
    flagged: pd.DataFrame,
    material: Material | None,
    generation: GenerationSettings,
    generation_accuracy: AccuracySettings,
    seed: int,
    require_all: bool = True,
) -> Tables:
    """For each data set, the mean percentage of `correct` and of `regular` responses, and its t test against chance."""
    outcome = Outcome("accuracy", ["generation_accuracy"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        scores = {}
        if "correct" in flagged:
            correct = flagged["correct"].to_numpy(float, na_value=np.nan)
            scores["correct"] = correct, _chance_of_correct(flagged, material, generation, generation_accuracy)
        chosen = matching(flagged, generation_accuracy.where)
        if material and has(flagged, "generated"):
            scores["regular"] = _regular(flagged, chosen, material, generation, seed)
        chosen = chosen & generation_trials(flagged, generation)
        subjects = pd.factorize(flagged["subject"])[0]
        rows = []
        for score, (hits, chance) in scores.items():
            for levels, scored in grouped_rows(flagged, chosen & ~np.isnan(hits), generation.by).items():
                if len(scored):
                    test = _against_chance(subjects[scored], hits[scored], chance[scored])
                    rows.append({"score": score, **level_columns(generation.by, levels), **test})
        if not rows:
            raise InputError("No generation trial can be scored. That takes a column `correct`, or a material.")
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


def _chance_of_correct(
    flagged: pd.DataFrame, material: Material | None, generation: GenerationSettings, accuracy: AccuracySettings
) -> np.ndarray:
    """Where no stimulus was scheduled, only the config can say how the lab's own scoring treats a guess."""
    if accuracy.chance or "stimulus" not in flagged or not has(flagged, "generated"):
        return np.full(len(flagged), (accuracy.chance or np.nan) / 100)
    if material:
        avoid = guessers_avoid(material, generation)
    elif generation.guessers_avoid is not None:
        avoid = generation.guessers_avoid
    else:
        avoid = [] if select("stimulus == lag(stimulus)", flagged).any() else ["repeats"]
    flagged, symbols = in_symbols(flagged, material)
    return chance_of_match(flagged, len(symbols), avoid)


def _regular(
    flagged: pd.DataFrame, chosen: np.ndarray, material: Material, generation: GenerationSettings, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Whether each response is regular, and the chance of that."""
    grammar = grammar_of(material)
    guessing = guessing_grammar(material, generation)
    hits = np.full(len(flagged), np.nan)
    chance = np.full(len(flagged), np.nan)
    for levels, data in data_sets(flagged, len(grammar.symbols), generation).items():
        data = data if generation.cue else data.uncued()
        set_seed = derive(seed, "chance", *map(label, levels))
        by_guessing = chance_of_regular(data, chosen[data.rows], grammar, guessing, set_seed)
        # Where every guess is regular, as on the first trial after a cue under a second-order rule, there is no score.
        if by_guessing < 1:
            hits[data.rows] = is_regular(data, grammar)
            chance[data.rows] = by_guessing
    return hits, chance


def _against_chance(subjects: np.ndarray, hits: np.ndarray, chance: np.ndarray) -> dict[str, float]:
    """The t test, over people, of each person's percentage of hits against their chance."""
    people = 100 * pd.DataFrame({"hits": hits, "chance": chance}).groupby(subjects).mean()
    test = one_sample_t(people["hits"] - people["chance"])
    return {
        "people": len(people),
        "trials": len(hits),
        "chance": people["chance"].mean(),
        **mean_interval(people["hits"])._asdict(),
        "t": test.t,
        "df": len(people) - 1,
        "p": test.p,
    }
