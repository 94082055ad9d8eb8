"""The stage that compares Markov chains with HMMs whose emissions are free."""

from typing import Any

import pandas as pd

from seqknow.analysis.comparison.settings import MAX_STEPS, REQUIRES, ComparisonSettings
from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.data_sets import check_data_sets, count_sets, data_sets, in_symbols
from seqknow.analysis.generation.parameters import chain_parameters, free_hmm_parameters
from seqknow.analysis.generation.pooling import pools
from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.left_out import Outcome, need
from seqknow.hmm.criterion import adjusted_bic
from seqknow.hmm.layout import free_layout
from seqknow.hmm.markov import MAX_ORDER, MarkovFit, fit_markov
from seqknow.hmm.result import Fit
from seqknow.hmm.search import Search
from seqknow.material import Material
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.symbols import label
from seqknow.tables import Tables


def compare_models(
    flagged: pd.DataFrame,
    material: Material | None,
    generation: GenerationSettings,
    comparison: ComparisonSettings,
    seed: int,
    threads: int = 1,
    require_all: bool = True,
) -> Tables:
    """For each data set, the BIC of each Markov chain and of each HMM with free emissions, on the same symbols.

    `bic` is the adjusted one. It charges nothing for a transition that was never seen, and so favours long contexts on
    sparse data: models are compared by `full_bic`, which counts every parameter that the data could inform.
    """
    outcome = Outcome("comparison", ["comparison"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        flagged, symbols = in_symbols(flagged, material)
        if material and material.has_inferred:  # on the same symbols as the grammar's HMM
            sets = {levels: pool.pooled for levels, pool in pools(flagged, material, generation).items()}
        else:
            sets = data_sets(flagged, len(symbols), generation)
        rows = []
        for number, (levels, data) in enumerate(counted(sets.items()), start=1):
            data = data if generation.cue else data.uncued()
            about_the_set = {
                "set": number,
                **level_columns(generation.by, levels),
                "people": flagged["subject"].take(data.rows).nunique(),
                "symbols": len(data.codes),
            }
            set_seed = derive(seed, "free", *map(label, levels))
            models = _chains(data, symbols, generation)
            models += _free_hmms(data, symbols, generation, comparison, set_seed, threads)
            rows += [about_the_set | model for model in models]
        outcome.tables["comparison"] = pd.DataFrame(rows)
    return outcome.finished()


def check_comparison(
    flagged: pd.DataFrame, material: Material | None, generation: GenerationSettings, comparison: ComparisonSettings
) -> list[str]:
    faults = check_data_sets(flagged, material, generation)
    if faults:
        return faults
    steps = count_sets(flagged, generation) * comparison.transitions * comparison.iterations
    if steps > MAX_STEPS:
        formula = "data sets x starts x the sum of the squared states x iterations"
        return [f"comparison: {formula} is {steps:,}, and the limit is {MAX_STEPS:,}."]
    return []


def _chains(data: Generated, symbols: tuple, generation: GenerationSettings) -> list[dict[str, Any]]:
    runs = data.to_fit(symbols, generation.cue)
    rows = []
    for order in range(MAX_ORDER + 1):
        fit = fit_markov(runs, order, threshold=generation.threshold)
        rows.append(_scores(f"Markov, order {order}", fit, chain_parameters(data, order), converged=True))
    return rows


def _free_hmms(
    data: Generated,
    symbols: tuple,
    generation: GenerationSettings,
    comparison: ComparisonSettings,
    seed: int,
    threads: int,
) -> list[dict[str, Any]]:
    runs = data.to_fit(symbols, generation.cue)
    rows = []
    for states in counted(comparison.states):
        layout = free_layout(symbols, states)
        search = Search(runs, layout, generation.tolerance, comparison.iterations, generation.threshold, threads)
        from_starts = search.quick if generation.search == "quick" else search.exhaustive
        fit = Fit(from_starts(comparison.starts, derive(seed, states)), "likelihood")
        name = "HMM, 1 state" if states == 1 else f"HMM, {states} states"
        rows.append(_scores(name, fit, free_hmm_parameters(data, states), fit.converged))
    return rows


def _scores(name: str, fit: Fit | MarkovFit, full_parameters: int, converged: bool) -> dict[str, Any]:
    return {
        "model": name,
        "log_likelihood": fit.log_likelihood,
        "parameters": fit.parameters,
        "bic": fit.bic,
        "full_parameters": full_parameters,
        "full_bic": adjusted_bic(fit.log_likelihood, full_parameters, fit.observations),
        "converged": converged,
    }
