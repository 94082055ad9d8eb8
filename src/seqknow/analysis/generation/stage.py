"""The stages that fit the grammar's HMM to generated sequences and to guessing, and measure its distance."""

import pandas as pd

from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.data_sets import check_data_sets, data_sets, guessing_grammar, runs_and_cues
from seqknow.analysis.generation.models import fit_runs, models_of, models_table, starts_seed
from seqknow.analysis.generation.runs import guessed
from seqknow.analysis.generation.settings import REQUIRES, GenerationSettings
from seqknow.analysis.left_out import Outcome, need
from seqknow.design.stimuli import grammar_of
from seqknow.errors import faults_of
from seqknow.hmm.criterion import adjusted_bic
from seqknow.hmm.distance import distance, distance_with_error
from seqknow.hmm.fit import grammar_layout
from seqknow.hmm.markov import fit_markov
from seqknow.material import Material
from seqknow.seeds import derive
from seqknow.tables import Tables


def fit_generation(
    flagged: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    seed: int,
    threads: int = 1,
    require_all: bool = True,
) -> Tables:
    """An HMM for each data set, and a first-order Markov chain on the same symbols to compare it with.

    `fits` has a row for each data set, and `models` one for each transition of its HMM.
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
            models[number] = fit.model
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
        outcome.tables = {"fits": pd.DataFrame(rows), "models": models_table(models, grammar)}
    return outcome.finished()


def measure_distances(
    fits: pd.DataFrame, models: pd.DataFrame, material: Material, compares_models: bool = False
) -> Tables:
    """`fits` with the distance in nats per symbol, and its sampling error, which is 0 where it is exact.

    Where the study `compares_models`, `full_bic` is added, which charges for every probability, zero or not.
    """
    if fits.empty:
        return {"distances": fits}
    if compares_models:
        parameters = models["target"].max() ** 2 - 1
        fits = fits.assign(full_bic=adjusted_bic(fits["log_likelihood"], parameters, fits["symbols"]))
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
) -> Tables:
    """`baseline`: the distances of HMMs fitted to simulated guessing, for each size of data set."""
    outcome = Outcome("baseline", ["baseline"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        grammar = grammar_of(material)
        guessing = guessing_grammar(material, generation)
        sets = data_sets(flagged, len(grammar.symbols), generation).values()
        by_size = {(len(data.cues), len(data.codes)): data for data in sets}
        rows = []
        for size, data in by_size.items():
            for draw in range(generation.baseline):
                draw_seed = derive(seed, "guessing", *size, draw)
                runs, cues = runs_and_cues(guessed(data, guessing, draw_seed), grammar.symbols, generation)
                fit = fit_runs(runs, cues, grammar, generation, draw_seed, threads)
                rows.append((*size, draw + 1, distance(grammar, fit.model)))
        outcome.tables["baseline"] = pd.DataFrame(rows, columns=["runs", "symbols", "draw", "distance"])
    return outcome.finished()


def check_generation(flagged: pd.DataFrame, material: Material, generation: GenerationSettings) -> list[str]:
    faults = check_data_sets(flagged, material, generation)
    return faults + faults_of("generation", grammar_layout, grammar_of(material), generation.floor)
