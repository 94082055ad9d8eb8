"""Whether the stimuli decide each person's sequence, where the config has it inferred."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from seqknow.analysis.trial_materials import INFERRED, trial_materials
from seqknow.material import Material
from seqknow.study.cross_examination.evidence import Doubt, Evidence, Remark


def examine_sequences(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt | Remark]:
    if not (evidence.material and evidence.material.has_inferred):
        return
    undecided = examined & is_undecided(evidence.trials, evidence.material)
    if undecided.any():
        yield Doubt(
            evidence.blocks.total(undecided) > 0,
            "The stimuli do not decide which sequence these people had.",
            "They had too few trials, more than one sequence, or none. Exclude them, or list the groups and blocks "
            "that had another sequence or random order under `material.exceptions`. If nobody's is decided, the "
            "material has the wrong kind, length or symbols.",
        )
    found = found_sequences(evidence.trials, evidence.material)
    if len(found):
        people = found["subject"].nunique()
        sequences = found[INFERRED].nunique()
        whose = "1 participant" if people == 1 else f"{people:,} participants"
        how_many = "All have the same one." if sequences == 1 else f"There are {sequences:,} different ones."
        yield Remark(f"The sequence was found from the stimuli for {whose}. {how_many}")


def is_undecided(flagged: pd.DataFrame, material: Material) -> np.ndarray:
    """Whether each trial's sequence was to be inferred, and could not be."""
    undecided = np.ones(len(flagged), bool)
    for part in trial_materials(flagged, material).rules:
        undecided[part.rows] = False
    return undecided


def found_sequences(flagged: pd.DataFrame, material: Material) -> pd.DataFrame:
    """A row for each `subject` and `inferred_sequence`. A control group, which borrows its sequences, has none."""
    materials = trial_materials(flagged, material)
    was_found = np.zeros(len(flagged), bool)
    for rule, rows in materials.rules:
        if rule.is_inferred:
            was_found[rows] = True if rule.assignment == "closest" else ~materials.is_random[rows]
    return flagged.loc[was_found, ["subject", INFERRED]].drop_duplicates()
