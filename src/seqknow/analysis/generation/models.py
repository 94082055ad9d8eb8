"""Fitting the grammar's HMM with a study's settings, and the fitted models as a table."""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.design.stimuli import grammar_of
from seqknow.grammar import Grammar
from seqknow.hmm.fit import grammar_layout
from seqknow.hmm.model import HMM, from_grammar
from seqknow.hmm.result import Fit
from seqknow.hmm.runs import Runs
from seqknow.hmm.search import Search
from seqknow.material import Material
from seqknow.seeds import derive
from seqknow.symbols import label


def fit_runs(runs: Runs, grammar: Grammar, generation: GenerationSettings, seed: int, threads: int = 1) -> Fit:
    """The grammar's HMM, fitted with the settings under `generation`."""
    layout = grammar_layout(grammar, generation.floor)
    search = Search(runs, layout, generation.tolerance, threshold=generation.threshold, threads=threads)
    from_starts = search.quick if generation.searches_quickly else search.exhaustive
    return Fit(from_starts(generation.starts, seed), generation.select)


def starts_seed(seed: int, levels: tuple) -> int:
    return derive(seed, "starts", *map(label, levels))


def models_table(models: dict[int, HMM], grammar: Grammar) -> pd.DataFrame:
    """A row for each transition of each model. States count from 1, and source 0 holds the initial probabilities."""
    true_model = from_grammar(grammar)
    states = len(true_model.initial)
    source, target = np.indices((states + 1, states)).reshape(2, -1)
    return pd.DataFrame(
        {
            "set": np.repeat(list(models), len(source)),
            "source": np.tile(source, len(models)),
            "target": np.tile(target + 1, len(models)),
            "grammatical": np.tile(_probabilities(true_model) > 0, len(models)),
            "probability": np.ravel([_probabilities(model) for model in models.values()]),
        }
    )


def models_of(table: pd.DataFrame, grammar: Grammar) -> dict[int, HMM]:
    """The models in a `models_table`, by set."""
    true_model = from_grammar(grammar)
    numbers = table["set"].unique().tolist()
    matrices = table["probability"].to_numpy().reshape(len(numbers), -1, len(true_model.initial))
    models = {}
    for number, matrix in zip(numbers, matrices, strict=True):
        models[number] = HMM(true_model.symbols, matrix[0], matrix[1:], true_model.emissions)
    return models


def fitted_models(fits: pd.DataFrame, models: pd.DataFrame, material: Material) -> dict[int, tuple[Grammar, HMM]]:
    """Each set's grammar and its model, in the order of `fits`. Under exceptions, the sets' grammars may differ."""
    exceptions = fits["exception"].to_numpy() if material.exceptions else np.zeros(len(fits), int)
    found: dict[int, tuple[Grammar, HMM]] = {}
    for exception in np.unique(exceptions):
        grammar = grammar_of(material.rule(exception))
        of_grammar = models[models["set"].isin(fits["set"][exceptions == exception])] if material.exceptions else models
        found |= {number: (grammar, model) for number, model in models_of(of_grammar, grammar).items()}
    return dict(sorted(found.items()))


def _probabilities(model: HMM) -> np.ndarray:
    """The initial probabilities, and then the transitions out of each state in turn."""
    return np.vstack([model.initial, model.transitions]).ravel()
