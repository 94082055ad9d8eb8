"""The stages that fit the grammar's HMM to generated sequences and to guessing, and measure its distance."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.data_sets import (
    check_data_sets,
    check_starts,
    guessing_grammar,
)
from seqknow.analysis.generation.habits import fit_habits, guessed_by_habit, situations_of
from seqknow.analysis.generation.models import fit_runs, fitted_models, models_table, starts_seed
from seqknow.analysis.generation.parameters import grammar_parameters
from seqknow.analysis.generation.pooling import Pool, pools
from seqknow.analysis.generation.runs import Generated, guessed
from seqknow.analysis.generation.settings import REQUIRES, GenerationSettings
from seqknow.analysis.left_out import Outcome, need
from seqknow.design.stimuli import grammar_of
from seqknow.errors import faults_of
from seqknow.grammar import Grammar
from seqknow.hmm.align import aligned
from seqknow.hmm.criterion import adjusted_bic
from seqknow.hmm.distance import distance, distance_with_error
from seqknow.hmm.fit import grammar_layout
from seqknow.hmm.markov import fit_markov
from seqknow.hmm.model import HMM, from_grammar
from seqknow.hmm.search import check_values
from seqknow.material import Material
from seqknow.parallel import in_threads
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.symbols import label
from seqknow.tables import Tables
from seqknow.trials.levels import level_codes


class Guess(NamedTuple):
    """A simulated data set, which is drawn only when it is fitted."""

    place: tuple[int, ...]  # its first columns in the table `baseline`
    pool: Pool  # the real one
    draw: Callable[[int], Generated]  # from the seed
    seed: int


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
    Where the material has exceptions, it has the number of the `exception` whose grammar was fitted, or 0.
    """
    outcome = Outcome("fits", ["fits", "models"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        subjects, _ = level_codes(flagged["subject"])
        rows = []
        models: dict[Grammar, dict[int, HMM]] = defaultdict(dict)
        for number, (levels, pool) in enumerate(counted(pools(flagged, material, generation).items()), start=1):
            grammar = pool.grammar
            data = pool.pooled
            runs = data.to_fit(grammar.symbols, generation.cue)
            fit = fit_runs(runs, grammar, generation, starts_seed(seed, levels), threads)
            chain = fit_markov(runs, 1, threshold=generation.threshold)
            models[grammar][number] = aligned(fit.model, from_grammar(grammar))
            rows.append(
                {
                    "set": number,
                    **level_columns(generation.by, levels),
                    "people": len(np.unique(subjects[data.rows])),
                    "runs": len(data.cues),
                    "symbols": len(data.codes),
                    "log_likelihood": fit.log_likelihood,
                    "parameters": fit.parameters,
                    "bic": fit.bic,
                    "markov_bic": chain.bic,
                    "converged": fit.converged,
                    "finished_starts": len(fit.candidates),
                    "share_best": fit.share_best,
                }
            )
            if material.exceptions:
                rows[-1]["exception"] = pool.exception
            if compares_models:
                parameters = grammar_parameters(data if generation.cue else data.uncued(), fit.model)
                rows[-1]["full_bic"] = adjusted_bic(fit.log_likelihood, parameters, fit.observations)
        tables = [models_table(of_grammar, grammar) for grammar, of_grammar in models.items()]
        outcome.tables = {"fits": pd.DataFrame(rows), "models": pd.concat(tables, ignore_index=True)}
    return outcome.finished()


def measure_distances(fits: pd.DataFrame, models: pd.DataFrame, material: Material) -> Tables:
    """`fits` with the distance in nats per symbol, and its sampling error, which is 0 where it is exact."""
    if fits.empty:
        return {"distances": fits}
    measured = [
        distance_with_error(grammar, model) for grammar, model in fitted_models(fits, models, material).values()
    ]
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
    instead, and everyone has one grammar, there is no such column: the same fits serve every data set with so many
    `runs` and `symbols`.
    """
    outcome = Outcome("baseline", ["baseline"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        sets = pools(flagged, material, generation)
        columns = ["set", "runs", "symbols", "draw"]
        if generation.allows_for_habits(confounds):
            guesses = _with_habits(flagged, sets, len(grammar_of(material).symbols), generation.baseline, seed)
        elif material.exceptions or material.is_inferred:
            guesses = _with_equal_odds_by_set(sets, generation, seed)
        else:
            columns = ["runs", "symbols", "draw"]
            guesses = _with_equal_odds(list(sets.values()), generation, seed)
        rows = list(in_threads(partial(_fit_guess, generation), list(guesses), threads))
        outcome.tables["baseline"] = pd.DataFrame(rows, columns=[*columns, "distance"])
    return outcome.finished()


def _fit_guess(generation: GenerationSettings, guess: Guess) -> tuple:
    """Its row of the table `baseline`. It is searched for and measured just as the real data set is."""
    grammar = guess.pool.grammar
    data = guess.pool.rewritten(guess.draw(guess.seed))
    fit = fit_runs(data.to_fit(grammar.symbols, generation.cue), grammar, generation, guess.seed)
    return (*guess.place, distance(grammar, fit.model))


def _with_habits(
    flagged: pd.DataFrame, sets: dict[tuple, Pool], symbols: int, draws: int, seed: int
) -> Iterator[Guess]:
    all_situations = situations_of(flagged, symbols)
    for number, (levels, pool) in enumerate(sets.items(), start=1):
        data = pool.data
        situations = all_situations.at(data.rows)
        habits = fit_habits(situations, data.codes, symbols)
        for draw in range(draws):
            draw_seed = derive(seed, "guessing by habit", *map(label, levels), draw)
            place = (number, len(data.cues), len(data.codes), draw + 1)
            yield Guess(place, pool, partial(guessed_by_habit, data, situations, habits), draw_seed)


def _with_equal_odds(sets: list[Pool], generation: GenerationSettings, seed: int) -> Iterator[Guess]:
    """The `sets` have one grammar."""
    guessing = guessing_grammar(sets[0].material, generation)
    by_size = {(len(pool.data.cues), len(pool.data.codes)): pool for pool in sets}
    for size, pool in by_size.items():
        for draw in range(generation.baseline):
            draw_seed = derive(seed, "guessing", *size, draw)
            yield Guess((*size, draw + 1), pool, partial(guessed, pool.data, guessing), draw_seed)


def _with_equal_odds_by_set(sets: dict[tuple, Pool], generation: GenerationSettings, seed: int) -> Iterator[Guess]:
    for number, pool in enumerate(sets.values(), start=1):
        for guess in _with_equal_odds([pool], generation, seed):
            yield guess._replace(place=(number, *guess.place))


def check_generation(flagged: pd.DataFrame, material: Material, generation: GenerationSettings) -> list[str]:
    faults = check_data_sets(flagged, material, generation)
    for number in range(len(material.exceptions) + 1):
        faults += faults_of("generation", _check_layout, grammar_of(material.rule(number)), generation)
    starts = generation.starts * (1 + generation.baseline)
    return faults or faults_of("generation", check_starts, flagged, generation, starts, "starts x (1 + baseline)")


def _check_layout(grammar: Grammar, generation: GenerationSettings) -> None:
    layout = grammar_layout(grammar, generation.floor)
    check_values(layout, generation.starts)
