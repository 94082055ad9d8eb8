"""Two stages on generation: Markov chains against HMMs with free emissions, and accuracy against chance."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.generation import Generated, grouped_rows
from seqknow.analysis.scoring import chance_of_match, chance_of_regular, is_regular
from seqknow.analysis.structure import as_symbols
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.hmm.criterion import adjusted_bic
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.markov import MAX_ORDER, MarkovFit, fit_markov
from seqknow.hmm.result import Fit
from seqknow.material import Material
from seqknow.seeds import derive
from seqknow.stats.intervals import mean_interval, one_sample_t
from seqknow.study.factors import level_columns
from seqknow.study.fits import runs_and_cues
from seqknow.study.generation import data_sets, guessers_avoid, guessing_grammar
from seqknow.study.parts.left_out import Outcome, has, need
from seqknow.study.selection import matching
from seqknow.study.settings import AccuracySettings, ComparisonSettings, GenerationSettings
from seqknow.symbols import alphabet, label
from seqknow.tables import Tables
from seqknow.trials.expressions import select
from seqknow.trials.schema import is_generation


def _in_symbols(flagged: pd.DataFrame, material: Material | None) -> tuple[pd.DataFrame, tuple]:
    """Without a material, the symbols are whatever was scheduled or given on generation trials."""
    if material:
        return flagged, grammar_of(material).symbols
    names, generation = flagged.columns.intersection(["stimulus", "response"]), is_generation(flagged)
    symbols = list(map(label, alphabet(symbol for name in names for symbol in flagged[name][generation].unique())))
    return flagged.assign(**{name: as_symbols(flagged[name], symbols) for name in names}), tuple(symbols)


def compare_models(
    flagged: pd.DataFrame,
    material: Material | None,
    generation: GenerationSettings,
    comparison: ComparisonSettings,
    seed: int,
    threads: int = 1,
) -> Tables:
    """For each data set, the BIC of each Markov chain and of each HMM with free emissions, on the same symbols.

    `bic` is the adjusted one. It charges nothing for a transition that was never seen, and so favours long contexts on
    sparse data: models are compared by `full_bic`, which counts every free parameter.
    """
    outcome = Outcome("comparison", "comparison")
    with outcome.attempt("Markov chains and HMMs with free emissions"):
        need(flagged, "generation", "generated")
        flagged, symbols = _in_symbols(flagged, material)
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


def score_generation(
    flagged: pd.DataFrame,
    material: Material | None,
    generation: GenerationSettings,
    generation_accuracy: AccuracySettings,
    seed: int,
) -> Tables:
    """For each data set, the mean percentage of `correct` and of `regular` responses, and its t test against chance."""
    outcome = Outcome("accuracy", "generation_accuracy")
    with outcome.attempt("Generation accuracy"):
        need(flagged, "generation")
        scores = {}
        if "correct" in flagged:
            correct = flagged["correct"].to_numpy(float, na_value=np.nan)
            scores["correct"] = correct, _chance_of_correct(flagged, material, generation, generation_accuracy)
        chosen = matching(flagged, generation_accuracy.where)
        if material and has(flagged, "generated"):
            scores["regular"] = _regular(flagged, chosen, material, generation, seed)
        chosen = chosen & usable(flagged, "generation") & matching(flagged, generation.where)
        subjects = pd.factorize(flagged["subject"])[0]
        rows = [
            {"score": score, **level_columns(generation.by, levels)}
            | _against_chance(subjects[own], hits[own], chance[own])
            for score, (hits, chance) in scores.items()
            for levels, own in grouped_rows(flagged, chosen & ~np.isnan(hits), generation.by).items()
            if len(own)
        ]
        if not rows:
            raise InputError("No generation trial can be scored. That takes a column `correct`, or a material.")
        outcome.tables["generation_accuracy"] = pd.DataFrame(rows)
    return outcome.finished()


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
    flagged, symbols = _in_symbols(flagged, material)
    return chance_of_match(flagged, len(symbols), avoid)


def _regular(
    flagged: pd.DataFrame, chosen: np.ndarray, material: Material, generation: GenerationSettings, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    grammar, guessing = grammar_of(material), guessing_grammar(material, generation)
    hits, chance = np.full((2, len(flagged)), np.nan)
    for levels, data in data_sets(flagged, len(grammar.symbols), generation).items():
        data = data if generation.cue else data.uncued()
        own = derive(seed, "chance", *map(label, levels))
        # Where every guess is regular, as on the first trial after a cue under a second-order rule, there is no score.
        if (guessed := chance_of_regular(data, chosen[data.rows], grammar, guessing, own)) < 1:
            hits[data.rows], chance[data.rows] = is_regular(data, grammar), guessed
    return hits, chance


def _against_chance(subjects: np.ndarray, hits: np.ndarray, chance: np.ndarray) -> dict[str, float]:
    people = 100 * pd.DataFrame({"hits": hits, "chance": chance}).groupby(subjects).mean()
    test = one_sample_t(people["hits"] - people["chance"])
    size = {"people": len(people), "trials": len(hits), "chance": people["chance"].mean()}
    return size | mean_interval(people["hits"])._asdict() | {"t": test.t, "df": len(people) - 1, "p": test.p}
