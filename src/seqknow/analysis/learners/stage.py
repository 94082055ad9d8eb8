"""The stage that holds the contest of learners."""

import numpy as np
import pandas as pd

from seqknow.analysis.learners.contest import hold_contest
from seqknow.analysis.learners.contestants import contestants_of
from seqknow.analysis.learners.people import groups_of, people_of
from seqknow.analysis.learners.settings import REQUIRES, ContestSettings
from seqknow.analysis.left_out import Outcome, has
from seqknow.analysis.trial_labels import symbol_codes
from seqknow.errors import faults_of
from seqknow.material import Material, split_keys
from seqknow.symbols import label
from seqknow.tables import Tables

# Each table of the stage, and its name in `Contest`.
TABLES = {
    "learner_gains": "summary",
    "learner_pairs": "pairs",
    "learner_people": "by_person",
    "learner_blocks": "by_block",
    "learner_settings": "settings",
    "learner_fits": "fits",
    "learner_predictions": "predictions",
}


def run_contest(
    flagged: pd.DataFrame,
    learners: ContestSettings,
    seed: int,
    material: Material | None = None,
    require_all: bool = True,
) -> Tables:
    """The tables of `compare_learners`, which lists their columns."""
    outcome = Outcome("learners", TABLES, require_all)
    with outcome.attempt(REQUIRES.title):
        contest = hold_contest(*_with_own_keys(flagged, learners, material), seed)
        outcome.tables |= {table: getattr(contest, name) for table, name in TABLES.items()}
    return outcome.finished()


def check_contest(flagged: pd.DataFrame, learners: ContestSettings, material: Material | None) -> list[str]:
    """A line for each setting that names what the trials lack."""
    if not all(has(flagged, what) for what in REQUIRES.data):
        return []
    return [
        *faults_of("learners", contestants_of, flagged, learners),
        *faults_of("learners", groups_of, flagged, learners.by),
        *faults_of("learners", people_of, *_with_own_keys(flagged, learners, material)),
    ]


def _with_own_keys(
    flagged: pd.DataFrame, learners: ContestSettings, material: Material | None
) -> tuple[pd.DataFrame, ContestSettings]:
    """Under an assignment the stimuli have become the material's symbols, but fingers move between the real keys."""
    if material is None or learners.key or "stimulus" not in flagged:
        return flagged, learners
    assignment = material.assignment_column or "symbol_keys"
    if assignment not in flagged:
        return flagged, learners
    keys = np.empty(len(flagged), object)
    for listed, rows in flagged.groupby(assignment, observed=True).indices.items():
        stimuli = split_keys(label(listed))
        keys[rows] = np.array([*stimuli, None], object)[symbol_codes(flagged["stimulus"].iloc[rows], len(stimuli))]
    return flagged.assign(assigned_key=keys), learners.model_copy(update={"key": "assigned_key"})
