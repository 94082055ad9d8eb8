"""The stages that fit the grammar's HMM to generated sequences, and to guessing as their baseline."""

import pandas as pd

from seqknow.analysis.generation import Generated, guessed
from seqknow.design.stimuli import grammar_of
from seqknow.grammar import Grammar
from seqknow.hmm.distance import distance
from seqknow.hmm.fit import Fit, fit_hmm
from seqknow.hmm.markov import fit_markov
from seqknow.hmm.model import HMM
from seqknow.material import Material
from seqknow.seeds import derive
from seqknow.study.factors import level_columns
from seqknow.study.generation import data_sets, guessing_grammar, models_table
from seqknow.study.settings import GenerationSettings
from seqknow.symbols import label
from seqknow.tables import Tables


def fit_runs(
    runs: list,
    cues: list | None,
    grammar: Grammar,
    generation: GenerationSettings,
    seed: int,
    threads: int = 1,
    start_from: list[HMM] | None = None,
) -> Fit:
    return fit_hmm(
        runs,
        grammar,
        cues=cues,
        starts=generation.starts,
        floor=generation.floor,
        tol=generation.tolerance,
        select=generation.select,
        threshold=generation.threshold,
        seed=seed,
        threads=threads,
        start_from=start_from,
    )


def starts_seed(seed: int, levels: tuple) -> int:
    return derive(seed, "starts", *map(label, levels))


def runs_and_cues(data: Generated, symbols: tuple, generation: GenerationSettings) -> tuple[list, list | None]:
    return data.runs(symbols), data.cue_symbols(symbols) if generation.cue else None


def fit_generation(
    flagged: pd.DataFrame, material: Material, generation: GenerationSettings, seed: int, threads: int = 1
) -> Tables:
    """An HMM for each data set, and a first-order Markov chain on the same symbols to compare it with."""
    grammar = grammar_of(material)
    rows, models = [], {}
    for number, (levels, data) in enumerate(data_sets(flagged, len(grammar.symbols), generation).items(), start=1):
        runs, cues = runs_and_cues(data, grammar.symbols, generation)
        fit = fit_runs(runs, cues, grammar, generation, starts_seed(seed, levels), threads)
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
                "markov_bic": fit_markov(runs, 1, grammar.symbols, cues, threshold=generation.threshold).bic,
                "converged": fit.converged,
                "share_best": fit.share_best,
            }
        )
    return {"fits": pd.DataFrame(rows), "models": models_table(models, grammar)}


def fit_guessing(
    flagged: pd.DataFrame, material: Material, generation: GenerationSettings, seed: int, threads: int = 1
) -> Tables:
    """The distances of HMMs fitted to simulated guessing, for each size of data set."""
    grammar = grammar_of(material)
    random = guessing_grammar(material, generation)
    sets = data_sets(flagged, len(grammar.symbols), generation).values()
    rows = []
    for size, like in {(len(data.cues), len(data.codes)): data for data in sets}.items():
        for draw in range(generation.baseline):
            own = derive(seed, "guessing", *size, draw)
            runs, cues = runs_and_cues(guessed(like, random, own), grammar.symbols, generation)
            rows.append(
                (*size, draw + 1, distance(grammar, fit_runs(runs, cues, grammar, generation, own, threads).model))
            )
    return {"baseline": pd.DataFrame(rows, columns=["runs", "symbols", "draw", "distance"])}
