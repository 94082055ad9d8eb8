"""What the stages on generation share: the data sets, and the fitted models as a table."""

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.generation import Generated, generated_sets
from seqknow.errors import InputError, listing, located
from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM, from_grammar
from seqknow.material import Material
from seqknow.study.selection import matching, require
from seqknow.study.settings import GenerationSettings
from seqknow.symbols import alphabet

MAX_SETS = 1000


def data_sets(flagged: pd.DataFrame, symbols: int, generation: GenerationSettings) -> dict[tuple, Generated]:
    """The data sets to fit, by their levels. In tables a set goes by its number, counted from 1 in this order."""
    with located("generation"):
        require(flagged, ["response", *generation.by])
        kept = usable(flagged, "generation") & matching(flagged, generation.where)
        sets = generated_sets(flagged, kept, generation.by, symbols)
        if not any(len(data.rows) for data in sets.values()):
            levels = f" and that has a level of {listing(generation.by)}" if generation.by else ""
            raise InputError(f"no generation trial is left whose response is one of the symbols{levels}.")
    return sets


def check_sets(flagged: pd.DataFrame, generation: GenerationSettings) -> None:
    """Refuse a grouping that would take days, such as one by trial."""
    require(flagged, generation.by)
    kept = usable(flagged, "generation") & matching(flagged, generation.where)
    if generation.by and (sets := len(flagged.loc[kept, generation.by].dropna().drop_duplicates())) > MAX_SETS:
        raise InputError(f"grouping by {listing(generation.by)} gives {sets:,} data sets; the limit is {MAX_SETS:,}.")


def guessers_avoid(material: Material, generation: GenerationSettings) -> list:
    """Unless the config says otherwise, a guesser knows that symbols never repeat, if that is so, and no more."""
    if generation.guessers_avoid is not None:
        return generation.guessers_avoid
    arcs = [arc for arc in material.to_arcs() if arc.probability]
    arriving = {(arc.target, arc.symbol) for arc in arcs}
    return [] if any((arc.source, arc.symbol) in arriving for arc in arcs) else ["repeats"]


def guessing_grammar(material: Material, generation: GenerationSettings) -> Grammar:
    guessing = material.model_copy(update={"avoid": guessers_avoid(material, generation)})
    return Grammar.from_arcs(guessing.random_arcs(alphabet(arc.symbol for arc in material.to_arcs())))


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
