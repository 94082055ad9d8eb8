"""Pooling the generation of people who each had their own sequence, by writing it in terms of the config's.

Where every sequence is the config's with its symbols exchanged, the symbols are exchanged back. Second-order rules can
differ by more than that. Each response is then replaced by the one that has the same role under the config's rule: the
symbol that is due, a repeat, a reversal, or the first, second or third of the others. That keeps how regular a run is,
and it loses which keys were pressed.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd

from seqknow.analysis.generation.data_sets import data_sets
from seqknow.analysis.generation.runs import Generated
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.sequence_inference import Codes, rotations
from seqknow.analysis.trial_materials import INFERRED, rows_by_number, sequence_in
from seqknow.compiled import kernel
from seqknow.design.exceptions import exceptions_in_force
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, listing
from seqknow.grammar import Grammar
from seqknow.material import Material
from seqknow.symbols import MISSING, encode, label
from seqknow.trials.levels import level_codes


@dataclass(frozen=True)
class Sequences:
    """The sequences of some rows of a trial table, beside the one that the config has `written`."""

    written: Codes
    distinct: list[Codes]
    of_row: np.ndarray  # each row's place among `distinct`

    @cached_property
    def exchanges(self) -> np.ndarray | None:
        """As sequences x symbols, the written symbol that each stands for. None if a sequence has another form."""
        found = [_exchange(sequence, self.written) for sequence in self.distinct]
        return None if None in found else np.array(found, np.int16)

    def exchanged(self, codes: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """The symbols of the `rows`, as the written ones that they stand for."""
        if self.exchanges is None:
            raise InputError("People's sequences differ by more than an exchange of symbols, so they share no n-grams.")
        return np.where(codes == MISSING, codes, self.exchanges[self.of_row[rows], codes])

    @cached_property
    def roles(self) -> np.ndarray:
        """The number of each symbol's role, as sequences x the symbol before last x the last x symbols."""
        return np.argsort([_by_role(sequence) for sequence in self.distinct], axis=-1)


@dataclass(frozen=True)
class Pool:
    """A data set, and the grammar that it is measured against."""

    data: Generated  # in the symbols of the trial table
    exception: int  # the one whose material this is, or 0
    material: Material
    sequences: Sequences | None  # of the data's rows, unless they all have the written one

    @cached_property
    def grammar(self) -> Grammar:
        return grammar_of(self.material)

    @cached_property
    def pooled(self) -> Generated:
        """The data in terms of the grammar."""
        return self.rewritten(self.data)

    def rewritten(self, data: Generated) -> Generated:
        """Runs in the place of this set's own, such as a guesser's, in terms of the grammar."""
        sequences = self.sequences
        if sequences is None:
            return data
        if sequences.exchanges is not None:
            cues = sequences.exchanged(data.cues, data.starts)
            return replace(data, codes=sequences.exchanged(data.codes), cues=cues)
        last, before_last = data.preceding(2).T
        roles = sequences.roles[sequences.of_row, before_last, last, data.codes]
        return replace(data, codes=_play(roles, _by_role(sequences.written), data.codes, last, before_last))


def pools(flagged: pd.DataFrame, material: Material, generation: GenerationSettings) -> dict[tuple, Pool]:
    """`data_sets`, each with its grammar."""
    numbers = exceptions_in_force(flagged, material).rule
    found = {}
    for levels, data in data_sets(flagged, len(grammar_of(material).symbols), generation).items():
        rules = {number: material.rule(number) for number, _ in rows_by_number(numbers[data.rows])}
        if len({grammar_of(rule) for rule in rules.values()}) > 1:
            name = f"The data set {listing(map(label, levels))}" if levels else "The data set"
            raise InputError(f"{name} pools different materials. Add what tells them apart to `generation.by`.")
        number = min(rules)
        sequences = sequences_of(flagged, material, numbers, data.rows)
        if sequences and sequences.exchanges is None and not _can_go_by_role(rules[number], sequences):
            raise InputError(
                "People's sequences differ by more than an exchange of symbols, so their generation cannot be pooled. "
                "List each form under `material.exceptions`, and tell them apart in `generation.by`."
            )
        found[levels] = Pool(data, number, rules[number], sequences)
    return found


def sequences_of(flagged: pd.DataFrame, material: Material, numbers: np.ndarray, rows: np.ndarray) -> Sequences | None:
    """Those of some `rows` with one grammar, or None if none is inferred. `numbers` has every row's exception."""
    if not material.has_inferred:
        return None
    rules = [(material.rule(number), chosen) for number, chosen in rows_by_number(numbers[rows])]
    if not any(rule.is_inferred for rule, _ in rules):
        return None
    written = rules[0][0].sequence
    codes, texts = level_codes(flagged[INFERRED])
    sequences = [written, *map(sequence_in, texts)]
    places = np.zeros(len(rows), int)
    for rule, chosen in rules:
        if rule.is_inferred:
            undecided = flagged["subject"].take(rows[chosen][codes[rows[chosen]] < 0]).unique()
            if len(undecided):
                raise InputError(f"The sequence of subject {listing(map(label, undecided))} is unknown. Exclude them.")
            places[chosen] = codes[rows[chosen]].astype(int) + 1
    used, of_row = np.unique(places, return_inverse=True)
    symbols = grammar_of(material).symbols
    distinct = [tuple(encode(sequences[place], symbols).tolist()) for place in used]
    return Sequences(tuple(encode(written, symbols).tolist()), distinct, of_row)


def _exchange(sequence: Codes, written: Codes) -> Codes | None:
    """For each symbol, the one that it must become for `sequence` to be `written`. It is no change if that will do."""
    exchanges = []
    for rotation in rotations(sequence):
        pairs = set(zip(rotation, written, strict=True))
        if len(pairs) == len(set(written)):
            exchanges.append(tuple(becomes for _, becomes in sorted(pairs)))
    return min(exchanges, default=None)


def _can_go_by_role(material: Material, sequences: Sequences) -> bool:
    """Whether every rule calls for a symbol after the same pairs: those of two different symbols."""
    symbols = range(len(set(sequences.written)))
    pairs = {(first, second) for first, second in product(symbols, symbols) if first != second}
    every_rule = [sequences.written, *sequences.distinct]
    return bool(material.second_order) and all(set(_due_after(sequence)) == pairs for sequence in every_rule)


def _due_after(sequence: Codes) -> dict[Codes, int]:
    return {rotation[-2:]: rotation[0] for rotation in rotations(sequence)}


def _by_role(sequence: Codes) -> np.ndarray:
    """The symbols in the order of their roles, as the symbol before last x the last x roles."""
    symbols = range(len(set(sequence)))
    due = _due_after(sequence)
    table = np.empty((len(symbols),) * 3, np.int16)
    for before_last, last in product(symbols, symbols):
        first = due.get((before_last, last), last)
        table[before_last, last] = list(dict.fromkeys([first, last, before_last, *symbols]))
    return table


@kernel
def _play(
    roles: np.ndarray, by_role: np.ndarray, codes: np.ndarray, last: np.ndarray, before_last: np.ndarray
) -> np.ndarray:
    """The symbols that play the `roles`. Those that open a run have none, and stay as they are in `codes`."""
    played = codes.copy()
    played_last = MISSING
    played_before = MISSING
    for trial in range(len(codes)):
        if before_last[trial] == MISSING:
            played_last = last[trial]
        else:
            played[trial] = by_role[played_before, played_last, roles[trial]]
        played_before = played_last
        played_last = played[trial]
    return played
