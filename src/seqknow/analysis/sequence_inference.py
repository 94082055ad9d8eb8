"""Finding each person's own sequence from their stimuli.

Whatever the kind of material, the stimuli are counted at each step of the sequence, and the commonest is the one that
was due. A step is the last symbol or two for a rule, and a place in the round for a cycle or an ASRT.
"""

from itertools import cycle, permutations

import numpy as np
import pandas as pd

from seqknow.analysis.moves import last_two
from seqknow.analysis.trial_materials import Part, rows_by_number, sequence_text
from seqknow.design.exceptions import exceptions_in_force
from seqknow.errors import InputError
from seqknow.material import ORDERS, Material
from seqknow.symbols import MISSING, encode
from seqknow.trials.schema import is_generation

DECISIVE = 1000  # the odds by which each step's commonest stimulus must beat the next

Codes = tuple[int, ...]  # one round of a sequence


def inferred_sequences(
    trials: pd.DataFrame, material: Material, symbols: list[str], codes: np.ndarray, starts: np.ndarray
) -> pd.Categorical:
    """Each trial's sequence, where its material is inferred. It is missing where the stimuli do not decide.

    A person has one under the study's material, and another under each exception with a sequence or an assignment of
    its own. Someone who had nothing but random order borrows another's.
    """
    in_force = exceptions_in_force(trials, material)
    stands_alone = [False, *(bool(exception.kinds or exception.assignment) for exception in material.exceptions)]
    sources = np.where(np.array(stands_alone)[in_force.rule], in_force.rule, 0)
    people = pd.factorize(trials["subject"])[0]
    shown = ~is_generation(trials)

    numbers: dict[str, int] = {}
    column = np.full(len(trials), -1)
    for source, rows_of_source in rows_by_number(sources):
        rule = material.rule(source)
        if not rule.is_inferred:
            continue
        rows_of_each = [rows_of_source[chosen] for _, chosen in rows_by_number(people[rows_of_source])]
        stimuli = [rows[shown[rows]] for rows in rows_of_each]
        if rule.assignment == "closest":
            found = _closest_of_each(rule, stimuli, symbols, codes, starts)
        else:
            found = _decided_of_each(rule, stimuli, in_force.random > 0, symbols, codes, starts)
        for rows, sequence in zip(rows_of_each, found, strict=True):
            if sequence:
                text = sequence_text([symbols[code] for code in _first_rotation(sequence)])
                column[rows] = numbers.setdefault(text, len(numbers))
    return pd.Categorical.from_codes(column, pd.Index(list(numbers), dtype=str))


def _closest_of_each(
    rule: Material, people: list[np.ndarray], symbols: list[str], codes: np.ndarray, starts: np.ndarray
) -> list[Codes | None]:
    """`people` has the rows of each person's stimuli."""
    candidates = _relabellings(rule, symbols)
    return [closest_sequence(rule, candidates, codes[rows], Part(rule, rows).starts(starts)) for rows in people]


def _decided_of_each(
    rule: Material,
    people: list[np.ndarray],
    is_random: np.ndarray,
    symbols: list[str],
    codes: np.ndarray,
    starts: np.ndarray,
) -> list[Codes | None]:
    """Each member of a control group is yoked to the next person whose sequence was found, and takes theirs.

    Under one sequence for them all, whatever makes its transitions easy for the fingers would pass for learning.
    """
    found: list[Codes | None] = []
    controls = []
    for person, rows in enumerate(people):
        if len(rows) and is_random[rows].all():
            controls.append(person)
        rows = rows[~is_random[rows]]
        found.append(decided_sequence(rule, codes[rows], Part(rule, rows).starts(starts)))
    trained = [sequence for sequence in found if sequence] or [tuple(encode(rule.sequence, symbols).tolist())]
    for person, sequence in zip(controls, cycle(trained)):
        found[person] = sequence
    return found


def decided_sequence(material: Material, codes: np.ndarray, starts: np.ndarray) -> Codes | None:
    """The sequence behind one person's stimuli, of the kind, the length and the symbols of `material`, or None.

    Example:
        >>> decided_sequence(Material(first_order="ABC"), np.array([0, 2, 1] * 8), np.arange(24) == 0)
        (2, 1, 0)
    """
    length = len(material.sequence)
    symbols = len(set(material.sequence))
    if material.kind in ORDERS:
        steps = _steps_of_rule(_transitions(codes, starts, ORDERS[material.kind], symbols), length)
    elif material.asrt:
        places = _places_in_round(codes, starts, 2 * length, symbols)
        steps = max(places[::2], places[1::2], key=lambda counts: counts.max(axis=1).sum())
    else:
        steps = _places_in_round(codes, starts, length, symbols)
    if steps is None or not _is_decisive(steps):
        return None
    sequence = tuple(steps.argmax(axis=1).tolist())
    return sequence if len(set(sequence)) == symbols else None


def closest_sequence(material: Material, candidates: np.ndarray, codes: np.ndarray, starts: np.ndarray) -> Codes | None:
    """The row of `candidates` whose rule the stimuli followed most often. Of equally close ones, it is the last."""
    order = ORDERS[material.kind]
    counts = _transitions(codes, starts, order, len(set(material.sequence)))
    if not counts.any():
        return None
    ngrams = tuple(np.roll(candidates, -lag, axis=1) for lag in range(order + 1))
    followed = counts[ngrams].sum(axis=1)
    return tuple(candidates[followed == followed.max()][-1].tolist())


def _relabellings(material: Material, symbols: list[str]) -> np.ndarray:
    """The different sequences that come of exchanging the symbols, as sorted rows. Each has what it is `including`."""
    written = encode(material.sequence, symbols)
    exchanges = np.array(list(permutations(range(len(symbols)))))
    sequences = {_first_rotation(tuple(sequence)) for sequence in exchanges[:, written].tolist()}
    if material.including:
        wanted = tuple(encode(material.including, symbols).tolist())
        sequences = {sequence for sequence in sequences if _includes(sequence, wanted)}
    if not sequences:
        raise InputError(f"material.including: no sequence of this form has {' '.join(material.including or [])}.")
    return np.array(sorted(sequences))


def rotations(sequence: Codes) -> list[Codes]:
    return [sequence[place:] + sequence[:place] for place in range(len(sequence))]


def _first_rotation(sequence: Codes) -> Codes:
    """A round can begin anywhere. So that equal sequences look equal, each begins where it sorts first."""
    return min(rotations(sequence))


def _includes(sequence: Codes, wanted: Codes) -> bool:
    return any(rotation[: len(wanted)] == wanted for rotation in rotations(sequence))


def _transitions(codes: np.ndarray, starts: np.ndarray, order: int, symbols: int) -> np.ndarray:
    """How often each symbol followed each `order` symbols, with an axis for each of these in the order shown."""
    last, before_last = last_two(codes, starts)
    ngrams = np.array([before_last, last, codes][-(order + 1) :])
    counts = np.zeros((symbols,) * (order + 1), int)
    np.add.at(counts, tuple(ngrams[:, (ngrams != MISSING).all(axis=0)]), 1)
    return counts


def _steps_of_rule(transitions: np.ndarray, length: int) -> np.ndarray | None:
    """The counts at each step of the round that the commonest successors make, or None if it has another length."""
    first = tuple(np.unravel_index(transitions.argmax(), transitions.shape)[:-1])
    contexts = [first]
    for _ in range(length):
        context = contexts[-1]
        contexts.append((*context[1:], transitions[context].argmax()))
    if contexts.pop() != first or len(set(contexts)) < length:
        return None
    return np.array([transitions[context] for context in contexts])


def _places_in_round(codes: np.ndarray, starts: np.ndarray, length: int, symbols: int) -> np.ndarray:
    """The counts at each place of a round, as places x symbols.

    A run may begin anywhere in the round, so each is turned to agree best with all the others. The second pass mends
    the runs that were turned while there was little to go by.
    """
    runs = []
    for run in np.split(codes, np.flatnonzero(starts)[1:]):
        counts = np.zeros((length, symbols), int)
        trials = np.flatnonzero(run != MISSING)
        np.add.at(counts, (trials % length, run[trials]), 1)
        runs.append(counts)
    runs.sort(key=lambda counts: counts.max(axis=1).sum(), reverse=True)  # the longest and most orderly lead the way

    turns = (np.arange(length)[:, None] + np.arange(length)) % length
    total = np.zeros((length, symbols), int)
    turned = [np.zeros_like(total) for _ in runs]
    for _ in range(2):
        for number, counts in enumerate(runs):
            total -= turned[number]
            options = counts[turns]
            turned[number] = options[(options * total).sum(axis=(1, 2)).argmax()]
            total += turned[number]
    return total


def _is_decisive(steps: np.ndarray) -> bool:
    """Whether, at every step, the commonest symbol is far likelier than the next to be the one that was due.

    Each trial by which it leads multiplies its odds by how much more common the leaders are than the runners-up.
    """
    ranked = np.sort(steps, axis=1)
    leaders = ranked[:, -1]
    runners_up = ranked[:, -2]
    odds_of_a_trial = (leaders.sum() + 1) / (runners_up.sum() + 1)
    return bool((leaders - runners_up).min() * np.log(odds_of_a_trial) >= np.log(DECISIVE))
