"""Laying practice, training and test end to end, as arrays and as a trial table."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.design.stimuli import PlannedTrials
from seqknow.symbols import MISSING, label

PHASES = ["practice", "training", "test"]


class Timeline(NamedTuple):
    """One participant's trials, in the order in which they happen."""

    blocks: np.ndarray  # blocks: the number of each. Practice is block 0
    lengths: np.ndarray  # blocks: the trials in each
    stimuli: np.ndarray  # trials: symbol codes, and MISSING in the test
    runs: np.ndarray  # trials: numbered from 1 in each block
    generating: np.ndarray  # trials


def timeline(plan: PlannedTrials, design: Design) -> Timeline:
    training_blocks, training_length = plan.stimuli.shape
    test_length = design.test.trials if design.test else 0
    lengths = np.repeat([design.practice, training_length, test_length], [1, training_blocks, len(plan.instructions)])
    blocks = np.flatnonzero(lengths)  # without practice there is no block 0
    test_trials = test_length * len(plan.instructions)

    def in_order(practice: object, training: np.ndarray, test: object) -> np.ndarray:
        before = np.full(design.practice, practice, training.dtype)
        after = np.full(test_trials, test, training.dtype)
        return np.concatenate([before, training.ravel(), after])

    return Timeline(
        blocks=blocks,
        lengths=lengths[blocks],
        stimuli=in_order(plan.practice, plan.stimuli, MISSING),
        runs=in_order(1, plan.runs, 1),
        generating=in_order(False, plan.generating, True),
    )


def avoiding(plan: PlannedTrials, design: Design, line: Timeline) -> np.ndarray | bool:
    """Whether the instruction is to avoid the sequence, on each trial of a person's timeline."""
    if not design.test:
        return False
    blocks = []
    for block, instruction in enumerate(plan.instructions, start=design.blocks + 1):
        if design.test.instructions[instruction] == "avoid":
            blocks.append(block)
    return np.repeat(np.isin(line.blocks, blocks), line.lengths)


def trial_table(people: list[PlannedTrials], lines: list[Timeline], design: Design, symbols: tuple) -> pd.DataFrame:
    """These people's timelines as a trial table without responses."""
    sizes = [len(line.stimuli) for line in lines]
    groups = list(design.groups)
    blocks = np.concatenate([line.blocks for line in lines], dtype=np.int32)
    lengths = np.concatenate([line.lengths for line in lines])
    sessions = design.session_of(blocks.clip(1, design.blocks))  # practice opens the first, and the test ends the last
    rows_before = np.cumsum(lengths, dtype=np.int32) - lengths.astype(np.int32)
    generating = np.concatenate([line.generating for line in lines])
    columns = {
        "subject": _categories(np.repeat(np.arange(len(people)), sizes), [plan.subject for plan in people]),
        "group": _categories(np.repeat([groups.index(plan.group) for plan in people], sizes), groups),
        "mapping": np.repeat(np.array([plan.mapping for plan in people], np.int16), sizes),
        "session": np.repeat(sessions, lengths),
        "block": np.repeat(blocks, lengths),
        "trial": np.arange(1, sum(sizes) + 1, dtype=np.int32) - np.repeat(rows_before, lengths),
        "task": _categories(generating.astype(np.int8), ["rt", "generation"]),
        "run": np.concatenate([line.runs for line in lines]),
        "stimulus": _categories(np.concatenate([line.stimuli for line in lines]), list(symbols)),
    }
    if design.practice or design.test:
        phases = np.digitize(blocks, [1, design.blocks + 1])
        columns["phase"] = _categories(np.repeat(phases, lengths), PHASES).remove_unused_categories()
    if design.test:
        names = list(design.test.instructions)
        instructions = np.full(len(blocks), MISSING)
        instructions[blocks > design.blocks] = [names.index(name) for plan in people for name in plan.instructions]
        firsts = [names.index(plan.instructions[0]) for plan in people]
        orders = [f"{order[0]} first" for order in design.test.orders]
        columns["instruction"] = _categories(np.repeat(instructions, lengths), names)
        columns["order"] = _categories(np.repeat(firsts, sizes), orders)
    return pd.DataFrame(columns, copy=False)


def _categories(codes: np.ndarray, names: list) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, [label(name) for name in names], validate=False)
