"""What the analyses of generation share: the data sets, and what counts as guessing."""

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.generation.runs import Generated, generated_sets
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.selection import matching
from seqknow.analysis.trial_labels import as_symbols
from seqknow.design.stimuli import grammar_of, random_grammar
from seqknow.errors import InputError, faults_of, listing
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.symbols import alphabet, label
from seqknow.trials.schema import is_generation, require_columns

MAX_SETS = 1000
MAX_STARTS = 10_000_000  # of the HMM fits in one analysis. The defaults allow 6,300 for a data set


def data_sets(flagged: pd.DataFrame, symbols: int, generation: GenerationSettings) -> dict[tuple, Generated]:
    """The data sets to fit, by their levels. In tables a set goes by its number, counted from 1 in this order."""
    require_columns(flagged, ["response", *generation.by])
    sets = generated_sets(flagged, generation_trials(flagged, generation), generation.by, symbols)
    if not any(len(data.rows) for data in sets.values()):
        levels = f" and that has a level of {listing(map(repr, generation.by))}" if generation.by else ""
        raise InputError(f"no generation trial is left whose response is one of the symbols{levels}.")
    return sets


def generation_trials(flagged: pd.DataFrame, generation: GenerationSettings) -> np.ndarray:
    """Whether each row is a generation trial that the exclusions kept and the settings ask for."""
    return usable(flagged, "generation") & matching(flagged, generation.where)


def count_sets(flagged: pd.DataFrame, generation: GenerationSettings) -> int:
    """The number of data sets. A grouping that would take days, such as one by trial, is refused."""
    require_columns(flagged, generation.by)
    kept = generation_trials(flagged, generation)
    if not generation.by:
        return 1
    sets = len(flagged.loc[kept, generation.by].dropna().drop_duplicates())
    if sets > MAX_SETS:
        raise InputError(f"grouping by {listing(generation.by)} gives {sets:,} data sets; the limit is {MAX_SETS:,}.")
    return sets


def check_starts(flagged: pd.DataFrame, generation: GenerationSettings, starts: int, formula: str) -> None:
    """Refuse an analysis that would take days. It fits so many `starts` to each data set, as `formula` counts them."""
    sets = count_sets(flagged, generation)
    if sets * starts > MAX_STARTS:
        raise InputError(f"data sets x {formula} is {sets * starts:,}, and the limit is {MAX_STARTS:,}.")


def guessers_avoid(material: Material, generation: GenerationSettings) -> list:
    """Unless the config says otherwise, a guesser knows that symbols never repeat, if that is so, and no more."""
    if generation.guessers_avoid is not None:
        return generation.guessers_avoid
    arcs = [arc for arc in material.to_arcs() if arc.probability]
    arriving = {(arc.target, arc.symbol) for arc in arcs}
    leaving = {(arc.source, arc.symbol) for arc in arcs}
    has_repeats = bool(arriving & leaving)
    return [] if has_repeats else ["repeats"]


def guessing_grammar(material: Material, generation: GenerationSettings) -> Grammar:
    return random_grammar(material, avoid=guessers_avoid(material, generation))


def in_symbols(flagged: pd.DataFrame, material: Material | None) -> tuple[pd.DataFrame, tuple]:
    """The trials and their symbols. Without a material, those are whatever was scheduled or given in generation."""
    if material:
        return flagged, grammar_of(material).symbols
    columns = flagged.columns.intersection(["stimulus", "response"])
    found = []
    for name in columns:
        found += list(flagged.loc[is_generation(flagged), name].unique())
    symbols = [label(symbol) for symbol in alphabet(found)]
    return flagged.assign(**{name: as_symbols(flagged[name], symbols) for name in columns}), tuple(symbols)


def check_data_sets(flagged: pd.DataFrame, material: Material | None, generation: GenerationSettings) -> list[str]:
    faults = faults_of("generation", count_sets, flagged, generation)
    if material:
        faults += faults_of("generation.guessers_avoid", guessing_grammar, material, generation)
    return faults
