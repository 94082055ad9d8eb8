"""What the analyses of generation share: the data sets, and what counts as guessing."""

import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.generation.runs import Generated, generated_sets
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.selection import matching, require
from seqknow.analysis.trial_labels import as_symbols
from seqknow.design.stimuli import grammar_of, random_grammar
from seqknow.errors import InputError, faults_of, listing
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.symbols import alphabet, label
from seqknow.trials.schema import is_generation

MAX_SETS = 1000


def data_sets(flagged: pd.DataFrame, symbols: int, generation: GenerationSettings) -> dict[tuple, Generated]:
    """The data sets to fit, by their levels. In tables a set goes by its number, counted from 1 in this order."""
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
    return random_grammar(material, avoid=guessers_avoid(material, generation))


def runs_and_cues(data: Generated, symbols: tuple, generation: GenerationSettings) -> tuple[list, list | None]:
    return data.runs(symbols), data.cue_symbols(symbols) if generation.cue else None


def in_symbols(flagged: pd.DataFrame, material: Material | None) -> tuple[pd.DataFrame, tuple]:
    """Without a material, the symbols are whatever was scheduled or given on generation trials."""
    if material:
        return flagged, grammar_of(material).symbols
    names, generation = flagged.columns.intersection(["stimulus", "response"]), is_generation(flagged)
    symbols = list(map(label, alphabet(symbol for name in names for symbol in flagged[name][generation].unique())))
    return flagged.assign(**{name: as_symbols(flagged[name], symbols) for name in names}), tuple(symbols)


def check_data_sets(flagged: pd.DataFrame, material: Material | None, generation: GenerationSettings) -> list[str]:
    faults = faults_of("generation", check_sets, flagged, generation)
    if material:
        faults += faults_of("generation.guessers_avoid", guessing_grammar, material, generation)
    return faults
