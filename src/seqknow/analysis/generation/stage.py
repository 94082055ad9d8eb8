"""The stages that fit the grammar's HMM to generated sequences and to guessing, and measure its distance."""

from collections.abc import Iterator

import pandas as pd

from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.data_sets import (
    check_data_sets,
    check_starts,
    data_sets,
    guessing_grammar,
    runs_and_cues,
)
from seqknow.analysis.generation.habits import fit_habits, guessed_by_habit, situations_of
from seqknow.analysis.generation.models import fit_runs, models_of, models_table, starts_seed
from seqknow.analysis.generation.parameters import grammar_parameters
from seqknow.analysis.generation.runs import Generated, guessed
from seqknow.analysis.generation.settings import REQUIRES, GenerationSettings
from seqknow.analysis.left_out import Outcome, need
from seqknow.design.stimuli import grammar_of
from seqknow.errors import faults_of
from seqknow.grammar import Grammar
from seqknow.hmm.align import aligned
from seqknow.hmm.criterion import adjusted_bic
from seqknow.hmm.distance import distance, distance_with_error
from seqknow.hmm.fit import check_values, grammar_layout
from seqknow.hmm.markov import fit_markov
from seqknow.hmm.model import from_grammar
from seqknow.material import Material
from seqknow.seeds import derive
from seqknow.symbols import label
from seqknow.tables import Tables

# Each simulated data set: its first columns in the table `baseline`, its runs, and the seed of its fit.
Guesses = Iterator[tuple[tuple[int, ...], Generated, int]]


def fit_generation(
    flagged: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    seed: int,
    threads: int = 1,
    require_all: bool = True,
    compares_models: bool = False,
) -> Tables:
    """An HMM for each data set, and a first-order Markov chain on the same symbols to compare it with.

    `fits` has a row for each data set, and `models` one for each transition of its HMM, whose states are aligned with
    the grammar's. Where the study `compares_models`, `fits` has the `full_bic` too, which charges for every probability
    that the data could inform.
    """
    outcome = Outcome("fits", ["fits", "models"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        grammar = grammar_of(material)
        rows = []
        models = {}
        for number, (levels, data) in enumerate(data_sets(flagged, len(grammar.symbols), generation).items(), start=1):
            runs, cues = runs_and_cues(data, grammar.symbols, generation)
            fit = fit_runs(runs, cues, grammar, generation, starts_seed(seed, levels), threads)
            chain = fit_markov(runs, 1, grammar.symbols, cues, threshold=generation.threshold)
            models[number] = aligned(fit.model, from_grammar(grammar))
            rows.append(
                {
                    "set": number,
                    **level_columns(generation.by, levels),
                    "people": flagged["subject"].take(data.rows).nunique(),
                    "runs": len(runs),
                    "symbols": len(data.codes),
                    "log_likelihood": fit.log_likelihood,
                    "parameters": fit.parameters,
                    "bic": fit.bic,
                    "markov_bic": chain.bic,
                    "converged": fit.converged,
                    "share_best": fit.share_best,
                }
            )
            if compares_models:
                parameters = grammar_parameters(data if generation.cue else data.uncued(), fit.model)
                rows[-1]["full_bic"] = adjusted_bic(fit.log_likelihood, parameters, fit.observations)
        outcome.tables = {"fits": pd.DataFrame(rows), "models": models_table(models, grammar)}
    return outcome.finished()


def measure_distances(fits: pd.DataFrame, models: pd.DataFrame, material: Material) -> Tables:
    """`fits` with the distance in nats per symbol, and its sampling error, which is 0 where it is exact."""
    if fits.empty:
        return {"distances": fits}
    grammar = grammar_of(material)
    measured = [distance_with_error(grammar, model) for model in models_of(models, grammar).values()]
    distances, errors = zip(*measured, strict=True)
    return {"distances": fits.assign(distance=distances, distance_error=errors)}


def fit_guessing(
    flagged: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    seed: int,
    threads: int = 1,
    require_all: bool = True,
    confounds: str = "control",
) -> Tables:
    """`baseline`: the distances of HMMs fitted to simulated guessing.

    Guessers have the habits of the people in one data set, which the column `set` names. If they guess with equal odds
    instead, there is no such column, and the same fits serve every data set with so many `runs` and `symbols`.
    """
    outcome = Outcome("baseline", ["baseline"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        grammar = grammar_of(material)
        sets = data_sets(flagged, len(grammar.symbols), generation)
        if generation.allows_for_habits(confounds):
            columns = ["set", "runs", "symbols", "draw"]
            guesses = _with_habits(flagged, sets, len(grammar.symbols), generation.baseline, seed)
        else:
            columns = ["runs", "symbols", "draw"]
            guesses = _with_equal_odds(sets, guessing_grammar(material, generation), generation.baseline, seed)
        rows = []
        for place, data, draw_seed in guesses:
            runs, cues = runs_and_cues(data, grammar.symbols, generation)
            fit = fit_runs(runs, cues, grammar, generation, draw_seed, threads)
            rows.append((*place, distance(grammar, fit.model)))
        outcome.tables["baseline"] = pd.DataFrame(rows, columns=[*columns, "distance"])
    return outcome.finished()


def _with_habits(flagged: pd.DataFrame, sets: dict[tuple, Generated], symbols: int, draws: int, seed: int) -> Guesses:
    all_situations = situations_of(flagged, symbols)
    for number, (levels, data) in enumerate(sets.items(), start=1):
        situations = all_situations.at(data.rows)
        habits = fit_habits(situations, data.codes, symbols)
        for draw in range(draws):
            draw_seed = derive(seed, "guessing by habit", *map(label, levels), draw)
            place = (number, len(data.cues), len(data.codes), draw + 1)
            yield place, guessed_by_habit(data, situations, habits, draw_seed), draw_seed


def _with_equal_odds(sets: dict[tuple, Generated], guessing: Grammar, draws: int, seed: int) -> Guesses:
    by_size = {(len(data.cues), len(data.codes)): data for data in sets.values()}
    for size, data in by_size.items():
        for draw in range(draws):
            draw_seed = derive(seed, "guessing", *size, draw)
            yield (*size, draw + 1), guessed(data, guessing, draw_seed), draw_seed


def check_generation(flagged: pd.DataFrame, material: Material, generation: GenerationSettings) -> list[str]:
    faults = check_data_sets(flagged, material, generation)
    faults += faults_of("generation", _check_layout, grammar_of(material), generation)
    starts = generation.starts * (1 + generation.baseline)
    return faults or faults_of("generation", check_starts, flagged, generation, starts, "starts x (1 + baseline)")


def _check_layout(grammar: Grammar, generation: GenerationSettings) -> None:
    layout = grammar_layout(grammar, generation.floor)
    check_values(layout, generation.starts)
