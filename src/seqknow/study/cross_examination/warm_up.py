"""Whether the trials that an ASRT's `warm_up` calls random are so. If the files lack them, others take their place."""

from collections.abc import Iterator

import numpy as np

from seqknow.analysis.cycle_places import was_due
from seqknow.analysis.trial_labels import seen_codes
from seqknow.analysis.trial_materials import trial_materials
from seqknow.design.stimuli import grammar_of
from seqknow.study.cross_examination.evidence import Doubt, Evidence
from seqknow.trials.schema import BLOCK_COLUMNS, changes, positions, run_starts

MOST_BLOCKS = 0.85  # the share of blocks in which the pattern may begin early before that is a fault


def examine_warm_up(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt]:
    """One of a warm-up's last two trials lies where a pattern trial would, and should fit only by chance."""
    material = evidence.material
    if not material or not (material.warm_up or any(exception.warm_up for exception in material.exceptions)):
        return
    trials = evidence.trials
    symbols = len(grammar_of(material).symbols)
    codes = seen_codes(trials, symbols)
    starts = run_starts(trials)
    in_block = positions(changes(trials, BLOCK_COLUMNS))

    due = np.full(len(trials), np.nan)  # as if there were no warm-up
    ends_warm_up = np.zeros(len(trials), bool)
    for part in trial_materials(trials, material, evidence.design).rules:
        if part.material.warm_up >= 2:  # a run's first trial has no label that could be wrong
            due[part.rows] = was_due(part.material, codes[part.rows], part.starts(starts))
            ends_warm_up[part.rows] = in_block[part.rows] == part.material.warm_up - 1
    pattern_follows = ~np.isnan(np.roll(due, -2))
    judged = examined & ends_warm_up & pattern_follows & ~evidence.generation
    fits_pattern = (due == 1) | (np.roll(due, 1) == 1)

    doubtful = evidence.blocks.mostly(fits_pattern, judged, limit=MOST_BLOCKS, ordinary=1 / symbols)
    if doubtful.any():
        yield Doubt(
            doubtful,
            "The trials that `warm_up` counts as random already follow the pattern, so they would be mislabelled.",
            "The files lack those random trials, or `data.where` drops them, or they were fewer. Let `warm_up` count "
            "only the ones that are read, and leave it out if there are none.",
        )
