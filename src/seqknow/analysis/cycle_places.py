"""Which stimuli were due, where that goes by their place in a cycle and not by the stimuli before them.

In an ASRT a random trial may look like a pattern trial, and in a noisy cycle the trial after a deviant may look like
another deviant. Only the place tells them apart. It is found from the whole run, which may begin anywhere in the cycle,
begin it again, or leave it for a stretch in random order.
"""

import numpy as np

from seqknow.compiled import kernel
from seqknow.design.stimuli import grammar_of
from seqknow.material import Material
from seqknow.symbols import MISSING, encode
from seqknow.trials.schema import positions

ANY = -2  # the place of an ASRT's random trial
OFF_CYCLE = -1
SWITCH = np.log(1e-4)  # the log probability, on each trial, that a run enters or leaves the cycle, or jumps within it


def was_due(material: Material, codes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """For an ASRT or a noisy cycle: 1 for a stimulus that was due, 0 for any other, and NaN off the cycle.

    `codes` and `starts` are as for `regularity.is_regular`.

    Example:
        >>> was_due(Material(asrt="ArBrCr"), encode("AABBCCAABBCA", "ABC"), np.arange(12) == 0)[-4:].tolist()
        [1.0, 0.0, 1.0, 0.0]
    """
    symbols = grammar_of(material).symbols
    if material.asrt:
        cycle = np.full(2 * len(material.pattern), ANY)
        cycle[::2] = encode(material.pattern, symbols)
    else:
        cycle = encode(material.cycle or [], symbols).astype(np.int64)
    # How much likelier the cycle makes a stimulus than random order does, as logarithms.
    if_due = np.log((1 - material.noise) * len(symbols))
    if_not = np.log(material.noise / (len(symbols) - 1) * len(symbols)) if material.noise else -np.inf
    places = _places(cycle, if_due, if_not, codes.astype(np.int16), positions(starts))
    return np.where((places == OFF_CYCLE) | (codes == MISSING), np.nan, cycle[places] == codes)


@kernel
def _places(cycle: np.ndarray, if_due: float, if_not: float, codes: np.ndarray, in_run: np.ndarray) -> np.ndarray:
    """Each trial's likeliest place in `cycle`, or OFF_CYCLE, by Viterbi's algorithm.

    `in_run` counts each run's trials from 0. A state is a shift: a trial is at place `in_run` + shift, modulo the
    cycle's length. One more state is off the cycle.
    """
    length = len(cycle)
    score = np.zeros(length + 1)  # of the best path that ends in each state
    entered = np.zeros(length + 1, np.int64)  # the trial on which that path entered the state
    best_state = np.empty(len(codes), np.int64)
    best_entered = np.empty(len(codes), np.int64)
    best = 0.0
    for trial in range(len(codes)):
        for state in range(length + 1):
            if in_run[trial] == 0 or score[state] < best + SWITCH:
                score[state] = 0.0 if in_run[trial] == 0 else best + SWITCH
                entered[state] = trial
        winner = length
        for shift in range(length):
            due = cycle[(in_run[trial] + shift) % length]
            if due != ANY and codes[trial] != MISSING:
                score[shift] += if_due if codes[trial] == due else if_not
            if score[shift] > score[winner]:
                winner = shift
        best = score[winner]
        best_state[trial] = winner
        best_entered[trial] = entered[winner]

    places = np.empty(len(codes), np.int64)
    last = len(codes) - 1
    while last >= 0:
        state = best_state[last]
        for trial in range(best_entered[last], last + 1):
            places[trial] = OFF_CYCLE if state == length else (in_run[trial] + state) % length
        last = best_entered[last] - 1
    return places
