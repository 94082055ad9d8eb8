"""What the stages on generation share: the data sets, and the fitted models as a table."""

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.generation import Generated, generated_sets
from seqknow.errors import InputError, located
from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM, from_grammar
from seqknow.study.selection import matching, require
from seqknow.study.settings import GenerationSettings


def data_sets(flagged: pd.DataFrame, symbols: int, generation: GenerationSettings) -> dict[tuple, Generated]:
    """The data sets to fit, by their levels. In tables a set goes by its number, counted from 1 in this order."""
    with located("generation"):
        require(flagged, ["response", *generation.by])
        kept = usable(flagged, "generation") & matching(flagged, generation.where)
        sets = generated_sets(flagged, kept, generation.by, symbols)
        if not any(len(data.rows) for data in sets.values()):
            raise InputError("no generation trial is left whose response is one of the symbols.")
    return sets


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
