"""The stages that fit HMMs to sequences whose distance from the grammar is known."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, product

import numpy as np
import pandas as pd

from seqknow.analysis.generation.data_sets import runs_and_cues
from seqknow.analysis.generation.models import fit_runs
from seqknow.analysis.generation.runs import Generated, guessed
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of, plans
from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.hmm.distance import distance
from seqknow.hmm.markov import fit_markov
from seqknow.hmm.model import from_grammar
from seqknow.material import Material
from seqknow.papers.visser2007.settings import RANGE, DistanceCheck
from seqknow.seeds import derive
from seqknow.tables import Tables

CELL = ["knowledge", "true", "size", "symbols", "cue", "select", "threshold", "own_rule"]


def partial_knower(grammar: Grammar, knowledge: float) -> Grammar:
    """A source on the states of the grammar's HMM that follows it at this share of steps, and else guesses.

    A guess is any symbol but the last, and any of that symbol's states. So the fitted HMM can be exactly right.
    """
    model = from_grammar(grammar)
    symbol = model.emissions.argmax(axis=1)
    guess = (symbol[:, None] != symbol) / np.bincount(symbol)[symbol] / (len(model.symbols) - 1)
    steps = knowledge * model.transitions + (1 - knowledge) * guess
    return Grammar.from_arcs((i, model.symbols[symbol[j]], j, steps[i, j]) for i, j in np.argwhere(steps).tolist())


def fit_known(
    material: Material, design: Design, generation: GenerationSettings, check: DistanceCheck, seed: int, job: int = 0
) -> Tables:
    """A row for each data set and each way of selecting its model. Job `job` takes every `check.jobs`-th data set."""
    grammar, block = grammar_of(material), _run_starts(material, design, seed)
    sources = {knowledge: partial_knower(grammar, knowledge) for knowledge in (0.0, *check.knowledge)}
    truths = {knowledge: distance(grammar, from_grammar(source)) for knowledge, source in sources.items()}
    rows = []
    for knowledge, size, cue, draw in islice(_data_sets(check, generation.cue), job, None, check.jobs):
        starts = np.resize(block, max(round(size * len(block)), 2))
        places = np.arange(len(starts))
        like = Generated(places, places, starts, np.zeros(starts.sum(), int))
        own = derive(seed, knowledge, size, draw)  # so the fits with and without the cue see the same runs
        data = guessed(like, sources[knowledge], own)
        cell = {"knowledge": knowledge, "true": truths[knowledge], "size": size, "symbols": len(starts), "cue": cue}
        settings = generation.model_copy(update={"cue": cue})
        rows += [cell | {"draw": draw} | row for row in _selections(data, grammar, settings, check.thresholds, own)]
    return {"known_fits": pd.DataFrame(rows)}


def summarise_known(known_fits: pd.DataFrame) -> Tables:
    """`known_estimates` has every fit, and `known_summary` the error of each cell."""
    fits = known_fits.sort_values([*CELL, "draw"], ignore_index=True)
    error, wins = fits["distance"] - fits["true"], fits["bic"] < fits["markov_bic"]
    cells = fits.assign(error=error, squared=error**2, wins=wins).groupby(CELL)
    summary = cells.agg(
        n=("error", "size"),
        bias=("error", "mean"),
        bias_se=("error", "sem"),
        sd=("error", "std"),
        parameters=("parameters", "median"),
        likeliest=("likeliest", "mean"),
        hmm_wins=("wins", "mean"),
    )
    quantiles = {name: cells["distance"].quantile(q) for name, q in RANGE.items()}
    summary = summary.assign(rmse=np.sqrt(cells["squared"].mean()), **quantiles)
    return {"known_estimates": fits, "known_summary": summary.reset_index()}


def _data_sets(check: DistanceCheck, own_cue: bool) -> Iterator[tuple[float, float, bool, int]]:
    for knowledge, size, cue in product(sorted({0.0, *check.knowledge}), sorted({1.0, *check.sizes}), (False, True)):
        draws = check.draws if size == 1 else check.other_draws
        if (knowledge, size, cue) == (0, 1, own_cue):
            draws = max(draws, check.guessing_draws)
        yield from ((knowledge, size, cue, draw) for draw in range(1, draws + 1))


def _run_starts(material: Material, design: Design, seed: int) -> np.ndarray:
    """Whether each symbol begins a run, in everyone's generation trials of one block."""
    runs = [plan.runs[0][plan.runs[0] % 2 == 0] for plan in plans(material, design, seed)]
    starts = np.concatenate([np.diff(own, prepend=0) > 0 for own in runs])
    if not len(starts):
        raise InputError("visser2007.design needs a group with generation runs.")
    return starts


def _selections(
    data: Generated, grammar: Grammar, generation: GenerationSettings, thresholds: list[float], seed: int
) -> Iterator[dict]:
    runs, cues = runs_and_cues(data, grammar.symbols, generation)
    fit = fit_runs(runs, cues, grammar, generation, seed)
    best, own = fit.reselect("likelihood").log_likelihood, (generation.select, generation.threshold)

    @cache
    def distance_of(start: int) -> float:
        return distance(grammar, fit.candidates.model(start))

    rules = [("bic", threshold) for threshold in sorted({generation.threshold, *thresholds})]
    for select, threshold in [*rules, ("likelihood", generation.threshold)]:
        chosen = fit.reselect(select, threshold)
        yield {
            "select": select,
            "threshold": threshold,
            "own_rule": (select, threshold) == own,
            "distance": distance_of(chosen.ranking[0]),
            "parameters": chosen.parameters,
            "likeliest": chosen.log_likelihood > best - 1e-3,
            "bic": chosen.bic,
            "markov_bic": fit_markov(runs, 1, grammar.symbols, cues, threshold=threshold).bic,
        }
