"""Each trial's own material, which can differ by group, by block, by session and by person."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.design.exceptions import exceptions_in_force
from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.trials.levels import level_codes
from seqknow.trials.schema import BLOCK_COLUMNS, changes, follows_a_gap, is_generation, positions

INFERRED = "inferred_sequence"  # the column with each person's own sequence


class Part(NamedTuple):
    """The rows that have one material."""

    material: Material
    rows: np.ndarray

    def starts(self, run_starts: np.ndarray) -> np.ndarray:
        """Whether each of the rows begins a run, or follows a row of another material."""
        if len(self.rows) == len(run_starts):
            return run_starts
        return run_starts[self.rows] | follows_a_gap(self.rows)


class TrialMaterials(NamedTuple):
    """A row whose sequence could not be inferred is in none of the `rules`."""

    rules: list[Part]  # by which the trials are regular or not
    shown: list[Part]  # from which their stimuli were drawn. These are the rules, but for trials in random order
    is_random: np.ndarray  # for each row, whether an exception or a warm-up puts it in random order


def trial_materials(trials: pd.DataFrame, material: Material, design: Design | None = None) -> TrialMaterials:
    in_force = exceptions_in_force(trials, material)
    rules = []
    for number, rows in rows_by_number(in_force.rule):
        rule = material.rule(number)
        parts = _scheduled(trials, rule, rows, design) if design and number == 0 else [Part(rule, rows)]
        for part in parts:
            rules += _by_sequence(trials, part) if rule.is_inferred else [part]

    in_random_order = []
    is_random = in_force.random > 0
    random_rows = np.flatnonzero(is_random)
    for number, chosen in rows_by_number(in_force.random[random_rows]):
        in_random_order.append(Part(material.random_order(number), random_rows[chosen]))
    warming_up = _is_warm_up(trials, rules) & ~is_random
    if warming_up.any():
        pattern = next(part.material.pattern for part in rules if part.material.warm_up)
        in_random_order.append(Part(Material(random=pattern, avoid=[]), np.flatnonzero(warming_up)))
        is_random |= warming_up
    if not in_random_order:
        return TrialMaterials(rules, rules, is_random)
    in_sequence = [Part(rule, rows[~is_random[rows]]) for rule, rows in rules if not is_random[rows].all()]
    return TrialMaterials(rules, in_sequence + in_random_order, is_random)


def rows_by_number(numbers: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Each number that occurs, in order, with its rows."""
    if len(numbers) and (numbers == numbers[0]).all():  # as in most studies
        yield int(numbers[0]), np.arange(len(numbers))
        return
    order = np.argsort(numbers, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1):
        if len(rows):
            yield int(numbers[rows[0]]), rows


def sequence_text(sequence: list[str]) -> str:
    """A sequence as the column INFERRED has it."""
    separator = "|" if any(" " in symbol for symbol in sequence) else " "
    return separator.join(sequence)


def sequence_in(text: str) -> list[str]:
    return text.split("|" if "|" in text else " ")


def _scheduled(trials: pd.DataFrame, material: Material, rows: np.ndarray, design: Design) -> list[Part]:
    """A group's schedule changes the material from session to session."""
    parts = []
    unscheduled = np.ones(len(rows), bool)
    if "group" in trials and "session" in trials:
        for name, group in design.groups.items():
            if not group.schedule:
                continue
            in_group = np.flatnonzero((trials["group"] == name).to_numpy()[rows])
            sessions = trials["session"].to_numpy()[rows[in_group]]
            for session in range(design.sessions):
                chosen = in_group[sessions == session + 1]
                unscheduled[chosen] = False
                parts.append(Part(group.material(material, session), rows[chosen]))
    return [*parts, Part(material, rows[unscheduled])]


def _by_sequence(trials: pd.DataFrame, part: Part) -> list[Part]:
    codes, texts = level_codes(trials[INFERRED])
    parts = []
    for code, chosen in rows_by_number(codes[part.rows]):
        if code >= 0:
            parts.append(Part(part.material.with_sequence(sequence_in(texts[code])), part.rows[chosen]))
    return parts


def _is_warm_up(trials: pd.DataFrame, rules: list[Part]) -> np.ndarray:
    is_warm_up = np.zeros(len(trials), bool)
    if any(rule.warm_up for rule, _ in rules):
        in_block = positions(changes(trials, BLOCK_COLUMNS))
        for rule, rows in rules:
            is_warm_up[rows] = in_block[rows] < rule.warm_up
    return is_warm_up & ~is_generation(trials)
