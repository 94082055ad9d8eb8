"""The stage that fits HMMs to sequences whose distance from the grammar is known."""

from collections.abc import Iterator
from functools import cache
from itertools import product

import numpy as np
import pandas as pd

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
from seqknow.hmm.result import SAME_OPTIMUM
from seqknow.material import Material
from seqknow.papers.visser2007.settings import DistanceCheck
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.tables import Tables


def partial_knower(grammar: Grammar, knowledge: float) -> Grammar:
    """A source on the states of the grammar's HMM that follows it at this share of steps, and else guesses.

    A guess is any symbol but the last, and any of that symbol's states. So the fitted HMM can be exactly right.
    """
    model = from_grammar(grammar)
    symbol = model.emissions.argmax(axis=1)  # of each state
    is_another_symbol = symbol[:, None] != symbol
    states_of_symbol = np.bincount(symbol)[symbol]
    guessing = is_another_symbol / states_of_symbol / (len(model.symbols) - 1)
    transitions = knowledge * model.transitions + (1 - knowledge) * guessing
    return Grammar.from_arcs(
        (source, model.symbols[symbol[target]], target, transitions[source, target])
        for source, target in np.argwhere(transitions).tolist()
    )


def fit_known(
    material: Material, design: Design, generation: GenerationSettings, check: DistanceCheck, seed: int, job: int = 0
) -> Tables:
    """A row for each data set and each way of selecting its model. Job `job` takes every `check.jobs`-th data set."""
    grammar = grammar_of(material)
    block_starts = _run_starts(material, design, seed)
    sources = {knowledge: partial_knower(grammar, knowledge) for knowledge in (0.0, *check.knowledge)}
    truths = {knowledge: distance(grammar, from_grammar(source)) for knowledge, source in sources.items()}
    rows = []
    data_sets = list(_data_sets(check, generation.cue))
    for knowledge, size, cue, draw in counted(data_sets[job :: check.jobs]):
        symbols = max(round(size * len(block_starts)), 2)
        draw_seed = derive(seed, knowledge, size, draw)  # so the fits with and without the cue see the same runs
        data = _draw_runs(sources[knowledge], np.resize(block_starts, symbols), draw_seed)
        cell = {"knowledge": knowledge, "true": truths[knowledge], "size": size, "symbols": symbols, "cue": cue}
        settings = generation.model_copy(update={"cue": cue})
        for selection in _selections(data, grammar, settings, check.thresholds, draw_seed):
            rows.append({**cell, "draw": draw, **selection})
    return {"known_fits": pd.DataFrame(rows)}


def _data_sets(check: DistanceCheck, papers_cue: bool) -> Iterator[tuple[float, float, bool, int]]:
    """The knowledge, the size, the cue and the draw of each."""
    for knowledge, size, cue in product(sorted({0.0, *check.knowledge}), sorted({1.0, *check.sizes}), (False, True)):
        draws = check.draws if size == 1 else check.other_draws
        is_the_baseline = knowledge == 0 and size == 1 and cue == papers_cue
        if is_the_baseline:
            draws = max(draws, check.guessing_draws)
        for draw in range(1, draws + 1):
            yield knowledge, size, cue, draw


def _run_starts(material: Material, design: Design, seed: int) -> np.ndarray:
    """Whether each symbol begins a run, in everyone's generation trials of one block."""
    people = []
    for plan in plans(material, design, seed):
        run_numbers = plan.runs[0]
        generation_runs = run_numbers[run_numbers % 2 == 0]  # the odd ones are runs of RT trials
        people.append(np.diff(generation_runs, prepend=0) > 0)
    starts = np.concatenate(people)
    if not len(starts):
        raise InputError("visser2007.design needs a group with generation runs.")
    return starts


def _draw_runs(source: Grammar, starts: np.ndarray, seed: int) -> Generated:
    """Runs that begin at `starts`, each with its cue. Of the blank data set, only the shape counts."""
    places = np.arange(len(starts))
    blank = Generated(rows=places, codes=places, starts=starts, cues=np.zeros(starts.sum(), int))
    return guessed(blank, source, seed)


def _selections(
    data: Generated, grammar: Grammar, generation: GenerationSettings, thresholds: list[float], seed: int
) -> Iterator[dict]:
    """One set of starts, selected from by each rule. `own_rule` marks the rule of the paper's page."""
    runs = data.to_fit(grammar.symbols, generation.cue)
    fit = fit_runs(runs, grammar, generation, seed)
    highest_likelihood = fit.reselect("likelihood").log_likelihood

    @cache
    def distance_of(start: int) -> float:
        return distance(grammar, fit.candidates.model(start))

    rules = [("bic", threshold) for threshold in sorted({generation.threshold, *thresholds})]
    rules.append(("likelihood", generation.threshold))
    for select, threshold in rules:
        chosen = fit.reselect(select, threshold)
        yield {
            "select": select,
            "threshold": threshold,
            "own_rule": select == generation.select and threshold == generation.threshold,
            "distance": distance_of(chosen.ranking[0]),
            "parameters": chosen.parameters,
            "likeliest": chosen.log_likelihood > highest_likelihood - SAME_OPTIMUM,
            "bic": chosen.bic,
            "markov_bic": fit_markov(runs, 1, threshold=threshold).bic,
        }
