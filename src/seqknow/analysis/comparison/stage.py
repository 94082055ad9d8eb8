"""The stage that compares Markov chains with HMMs whose emissions are free."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from seqknow.analysis.comparison.settings import REQUIRES, ComparisonSettings
from seqknow.analysis.factors import level_columns
from seqknow.analysis.generation.data_sets import (
    check_data_sets,
    data_sets,
    in_symbols,
    runs_and_cues,
)
from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.left_out import Outcome, need
from seqknow.hmm.criterion import adjusted_bic
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.markov import MAX_ORDER, MarkovFit, fit_markov
from seqknow.hmm.result import Fit
from seqknow.material import Material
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
    sparse data: models are compared by `full_bic`, which counts every free parameter.
    """
    outcome = Outcome("comparison", ["comparison"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        flagged, symbols = in_symbols(flagged, material)
        rows = []
        for number, (levels, data) in enumerate(data_sets(flagged, len(symbols), generation).items(), start=1):
            place = {"set": number, **level_columns(generation.by, levels)}
            size = {"people": flagged["subject"].take(data.rows).nunique(), "symbols": len(data.codes)}
            own = derive(seed, "free", *map(label, levels))
            for name, free, fit in _free_fits(data, symbols, generation, comparison, own, threads):
                scores = {key: getattr(fit, key) for key in ("log_likelihood", "parameters", "bic")}
                full = {"full_parameters": free, "full_bic": adjusted_bic(fit.log_likelihood, free, len(data.codes))}
                rows.append(
                    place | size | {"model": name, **scores, **full, "converged": getattr(fit, "converged", True)}
                )
        outcome.tables["comparison"] = pd.DataFrame(rows)
    return outcome.finished()


def check_comparison(flagged: pd.DataFrame, material: Material | None, generation: GenerationSettings) -> list[str]:
    return check_data_sets(flagged, material, generation)


def _free_fits(
    data: Generated,
    symbols: tuple,
    generation: GenerationSettings,
    comparison: ComparisonSettings,
    seed: int,
    threads: int,
) -> Iterator[tuple[str, int, Fit | MarkovFit]]:
    """Each model's name, the number of all its free parameters, and its fit."""
    runs, cues = runs_and_cues(data, symbols, generation)
    shared: dict[str, Any] = {"symbols": symbols, "cues": cues, "threshold": generation.threshold}
    all_cued = cues is not None and None not in cues
    for order in range(MAX_ORDER + 1):
        # A run's first symbols have shorter contexts, but none is empty where every run has a cue.
        contexts = sum(len(symbols) ** length for length in range(min(order, all_cued), order + 1))
        yield f"Markov, order {order}", contexts * (len(symbols) - 1), fit_markov(runs, order, **shared)
    shared |= {"starts": comparison.starts, "max_iter": comparison.iterations, "tol": generation.tolerance}
    for states in comparison.states:
        fit = fit_hmm(runs, states=states, select="likelihood", seed=derive(seed, states), threads=threads, **shared)
        yield f"HMM, {states} state{'s' * (states > 1)}", states**2 - 1 + states * (len(symbols) - 1), fit
