"""Fitting the grammar's HMM with a study's settings, and the fitted models as a table."""

import numpy as np
import pandas as pd

from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.grammar import Grammar
from seqknow.hmm.fit import Fit, fit_hmm
from seqknow.hmm.model import HMM, from_grammar
from seqknow.seeds import derive
from seqknow.symbols import label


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


def models_table(models: dict[int, HMM], grammar: Grammar) -> pd.DataFrame:
    """A row for each transition of each model. States count from 1, and source 0 holds the initial probabilities."""
    true = from_grammar(grammar)
    states = len(true.initial)
    source, target = np.indices((states + 1, states)).reshape(2, -1)
    return pd.DataFrame(
        {
            "set": np.repeat(list(models), len(source)),
            "source": np.tile(source, len(models)),
            "target": np.tile(target + 1, len(models)),
            "grammatical": np.tile(np.vstack([true.initial, true.transitions]).ravel() > 0, len(models)),
            "probability": np.ravel([np.vstack([model.initial, model.transitions]) for model in models.values()]),
        }
    )


def models_of(table: pd.DataFrame, grammar: Grammar) -> dict[int, HMM]:
    """The models in a `models_table`, by set."""
    true = from_grammar(grammar)
    numbers = table["set"].unique().tolist()
    values = table["probability"].to_numpy().reshape(len(numbers), -1, len(true.initial))
    return {
        number: HMM(true.symbols, own[0], own[1:], true.emissions) for number, own in zip(numbers, values, strict=True)
    }
