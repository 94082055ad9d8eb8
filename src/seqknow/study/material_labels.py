"""The columns that a study's material gives its trials."""

import numpy as np
import pandas as pd

from seqknow.analysis import trial_labels
from seqknow.analysis.regularity import ends_frequent_triplet, regularity_of
from seqknow.analysis.sequence_inference import inferred_sequences
from seqknow.analysis.trial_materials import INFERRED, TrialMaterials, trial_materials
from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.material import Material
from seqknow.symbols import alphabet, label
from seqknow.trials.schema import is_generation, no_such_column


def with_material(trials: pd.DataFrame, starts: np.ndarray, material: Material, design: Design | None) -> pd.DataFrame:
    """The trials in the material's symbols, with its columns. One that the table already has is left as it is."""
    symbols = [label(symbol) for symbol in grammar_of(material).symbols]
    trials = _in_symbols(trials, material, symbols)
    codes = trial_labels.seen_codes(trials, len(symbols))
    if material.has_inferred:
        trials[INFERRED] = inferred_sequences(trials, material, symbols, codes, starts)
    materials = trial_materials(trials, material, design)
    generation = is_generation(trials)

    probability = np.full(len(trials), np.nan)
    for part in materials.shown:
        probability[part.rows], _ = grammar_of(part.material).predict(codes[part.rows], part.starts(starts))
    regular = np.full(len(trials), np.nan)
    for part in materials.rules:
        rows = part.rows
        is_random = materials.is_random[rows]
        regular[rows] = regularity_of(part.material, codes[rows], part.starts(starts), generation[rows], is_random)

    columns: dict[str, object] = {
        "probability": probability,
        "regularity": trial_labels.two_levels(regular, ["regular", "irregular"]),
    }
    if any(part.material.asrt for part in materials.rules) or material.asrt:
        columns |= _asrt_columns(materials, codes, starts, np.where(generation, np.nan, regular))
    if material.embedded:
        columns |= trial_labels.embeddings(codes, starts, material.embedded, symbols)
    return trials.assign(**{name: values for name, values in columns.items() if name not in trials})


def _asrt_columns(
    materials: TrialMaterials, codes: np.ndarray, starts: np.ndarray, on_pattern: np.ndarray
) -> dict[str, pd.Categorical]:
    frequent = np.full(len(codes), np.nan)
    is_asrt = np.zeros(len(codes), bool)
    for part in materials.rules:
        if part.material.asrt:
            frequent[part.rows] = ends_frequent_triplet(part.material, codes[part.rows], part.starts(starts))
            is_asrt[part.rows] = True
    kinds = {
        "pattern": is_asrt & (on_pattern == 1),
        "random-high": (on_pattern == 0) & (frequent == 1),
        "random-low": (on_pattern == 0) & (frequent == 0),
    }
    return {
        "triplet": trial_labels.two_levels(frequent, ["high", "low"]),
        "asrt_trial": pd.Categorical.from_codes(np.select(list(kinds.values()), range(len(kinds)), -1), list(kinds)),
    }


def _in_symbols(trials: pd.DataFrame, material: Material, symbols: list[str]) -> pd.DataFrame:
    """The trials with their stimuli and responses as the material's symbols."""
    assignment = material.assignment_column
    if assignment and assignment not in trials:
        lacking = no_such_column(assignment, trials.columns)
        raise InputError(
            f"material.assignment: {lacking} To find each person's sequence from the stimuli, write `infer`."
        )
    if material.is_inferred and "symbol_keys" not in trials:
        trials = _with_sorted_keys(trials, symbols)
    if not assignment and "symbol_keys" in trials:  # the lists of `seqknow stimuli` read back without a setting
        assignment = "symbol_keys"
    columns = {}
    for name in trials.columns.intersection(["stimulus", "response"]):
        column = trial_labels.assigned(trials, name, assignment, symbols) if assignment else trials[name]
        columns[name] = trial_labels.as_symbols(column, symbols)
    return trials.assign(**columns)


def _with_sorted_keys(trials: pd.DataFrame, symbols: list[str]) -> pd.DataFrame:
    """Where a form such as ArBrCrDr has symbols of its own, they stand for the files' stimuli in sorted order."""
    if "stimulus" not in trials:
        raise InputError("material.assignment: the data have no stimuli to find a sequence in.")
    stimuli = [label(stimulus) for stimulus in alphabet(trials["stimulus"].unique())]
    in_both = {stimulus.casefold() for stimulus in stimuli} & {symbol.casefold() for symbol in symbols}
    if len(stimuli) != len(symbols) or len(in_both) == len(symbols):
        return trials
    return trials.assign(symbol_keys=pd.Categorical.from_codes(np.zeros(len(trials), int), ["|".join(stimuli)]))
