"""Checking a config's analyses against the columns of its trials."""

import math
from collections.abc import Callable

import pandas as pd

from seqknow.analysis.ngrams import Ngrams, check_count
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, listing, located
from seqknow.hmm.fit import grammar_layout
from seqknow.material import Material
from seqknow.stats.cells import MAX_CELLS
from seqknow.study.config import Study
from seqknow.study.generation import check_sets, guessing_grammar
from seqknow.study.parts.left_out import has
from seqknow.study.selection import COLUMNS, matching, removed_since, require
from seqknow.study.settings import NgramSettings, Selection
from seqknow.symbols import label
from seqknow.trials.schema import is_generation

OUTCOMES = ("rt", "correct", "response")
NOTHING_MAPPED = (
    "there is nothing to analyse. Map `rt`, `correct` or `response`, such as the numbers that were generated."
)


def validate(flagged: pd.DataFrame, study: Study) -> None:
    """Raise one InputError with a line for each analysis that names what the trials lack, or is past a limit."""
    faults = []
    if flagged.columns.intersection(OUTCOMES).empty and not (study.curves or study.anovas):
        faults.append(f"data.columns: {NOTHING_MAPPED}")

    def check(place: str, function: Callable[..., object], *arguments: object) -> None:
        try:
            with located(place):
                function(*arguments)
        except InputError as error:
            faults.append(str(error))

    for section, analyses in ("curves", study.curves), ("anovas", study.anovas):
        for name, selection in analyses.items():
            check(f"{section}.{name}", _check_selection, flagged, selection)
    if study.material:
        check("material", _check_symbols, flagged, study.material)
    if study.generation:
        check("generation", check_sets, flagged, study.generation)
        check("generation_accuracy", matching, flagged, study.generation_accuracy.where)
        if study.material:
            check("generation.guessers_avoid", guessing_grammar, study.material, study.generation)
            check("generation", grammar_layout, grammar_of(study.material), study.generation.floor)
    if study.ngrams:
        check("ngrams", _check_ngrams, flagged, study.ngrams, study.material)
    if faults:
        raise InputError("\n".join(faults))


def _check_selection(flagged: pd.DataFrame, selection: Selection) -> None:
    factors = [*selection.between, *selection.within]
    require(flagged, factors)
    if selection.measure not in COLUMNS:
        require(pd.DataFrame(columns=[*COLUMNS, *flagged.columns]), [selection.measure])
        if not pd.api.types.is_numeric_dtype(flagged[selection.measure]):
            raise InputError(f"the measure {selection.measure!r} must hold numbers.")
    if selection.before and "rt" in flagged:
        removed_since(flagged, selection.before)
    chosen = matching(flagged, selection.where) & (is_generation(flagged) == (selection.task == "generation"))
    levels = flagged.loc[chosen, factors].nunique()
    if (cells := math.prod(levels.tolist())) > MAX_CELLS:
        shape = " x ".join(f"{count} ({name})" for name, count in levels.items())
        raise InputError(f"the design has {cells:,} cells, {shape}, and the limit is {MAX_CELLS:,}.")


def _check_symbols(flagged: pd.DataFrame, material: Material) -> None:
    column = "stimulus" if has(flagged, "stimulus") else "response"
    found = list(flagged[column].dropna().unique()) if column in flagged else []
    symbols = list(map(label, grammar_of(material).symbols))
    if found and set(found).isdisjoint(symbols):
        raise InputError(
            f"its symbols are {listing(symbols)}, but the column {column} holds {listing(sorted(found))}. Write the "
            "material in the files' symbols, or name each person's `assignment`."
        )


def _check_ngrams(flagged: pd.DataFrame, ngrams: NgramSettings, material: Material | None) -> None:
    require(flagged, ngrams.by)
    matching(flagged, ngrams.where)
    if not material:
        return
    grammar = grammar_of(material)
    check_count(grammar, max(ngrams.lengths))
    known = {name for length in ngrams.lengths if ngrams.omit for name in Ngrams.of(grammar, length).names}
    if unknown := [name for name in ngrams.omit if name not in known]:
        raise InputError(f"omit lists {listing(unknown)}, and no legal n-gram of these lengths is written so.")
