"""Whether a symbol is the one that the material's rule calls for."""

from functools import lru_cache

import numpy as np

from seqknow.analysis.cycle_places import was_due
from seqknow.compiled import kernel
from seqknow.design.stimuli import grammar_of
from seqknow.grammar import ArcArrays, Grammar
from seqknow.material import Material
from seqknow.symbols import MISSING, encode
from seqknow.trials.schema import positions

TIE = 1e-9  # probabilities that are closer than this are equal
LONG_CONTEXT = 10  # symbols. A grammar whose node is still open after so many is one that hides its nodes


def regularity_of(
    material: Material,
    codes: np.ndarray,
    starts: np.ndarray,
    generation: np.ndarray,
    is_random: np.ndarray | bool = False,
) -> np.ndarray:
    """`is_regular` for the rows of a trial table, of which `generation` marks the generation trials.

    The stimuli of an ASRT are regular on pattern trials. Those of a noisy cycle are regular unless they are deviants,
    and go by the last symbols only where a run is in random order. The first trial of a run has no regularity.
    `is_random` marks the trials that are known to be in random order, which take no place in a cycle.
    """
    regular = is_regular(material, codes, starts)
    if material.asrt or (material.cycle and material.noise):
        due = was_due(material, np.where(is_random, MISSING, codes), starts)
        if material.asrt:
            due[np.isnan(due) & (codes != MISSING)] = 0  # off the pattern, every trial is a random one
        regular = np.where(generation | np.isnan(due), regular, due)
    regular[starts] = np.nan
    return regular


def is_regular(material: Material, codes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Whether each symbol is the one that the last symbols call for, whatever came before those.

    The last symbols are as few as settle which symbols are likeliest next: two for a second-order rule, and one for a
    first-order rule or a graph. A material's noise plays no part. For an ASRT, a symbol is regular if it ends a
    high-frequency triplet.

    Args:
        material: The rule.
        codes: Each symbol's place among `grammar_of(material).symbols`, or MISSING.
        starts: Whether each symbol begins a run. The last symbols reach back past no start, and past no missing symbol.

    Returns:
        1 for a regular symbol and 0 for an irregular one. NaN where the symbol is missing, or where the last symbols
        settle nothing, because they are too few or the material never has them in that order.

    Example:
        >>> codes = encode("1213123", "123")
        >>> is_regular(Material(second_order="121323"), codes, np.arange(7) == 0).tolist()
        [nan, nan, 1.0, 1.0, 0.0, 1.0, 0.0]
    """
    if material.asrt:
        return ends_frequent_triplet(material, codes, starts)
    grammar = grammar_of(material.model_copy(update={"noise": 0.0}))
    arcs, first_arcs = _arcs_by_symbol(grammar)
    likeliest, kinds = _likeliest_symbols(grammar)
    regular, context = _follow(arcs, first_arcs, likeliest, kinds, codes.astype(np.int16), np.array(starts))
    hidden = np.isnan(regular) & (context >= LONG_CONTEXT) & (codes != MISSING)
    if hidden.any():
        of_shown, of_likeliest = grammar.predict(codes, starts)
        regular[hidden] = of_shown[hidden] >= of_likeliest[hidden] - TIE
    return regular


def ends_frequent_triplet(material: Material, codes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """`is_regular` for an ASRT: whether the pattern leads to each symbol from the one two trials before it."""
    symbols = grammar_of(material).symbols
    pattern = encode(material.pattern, symbols)
    frequent = np.zeros((len(symbols), len(symbols)))
    frequent[pattern, np.roll(pattern, -1)] = 1
    two_back = np.roll(codes, 2)
    known = (positions(starts) >= 2) & (codes != MISSING) & (two_back != MISSING)
    return np.where(known, frequent[two_back, codes], np.nan)


@lru_cache
def _arcs_by_symbol(grammar: Grammar) -> tuple[ArcArrays, np.ndarray]:
    """The arcs in the order of their symbols, and where each symbol's begin."""
    order = np.argsort(grammar.arrays.symbol, kind="stable")
    arcs = ArcArrays(*(column[order] for column in grammar.arrays))
    return arcs, np.searchsorted(arcs.symbol, np.arange(len(grammar.symbols) + 1))


@lru_cache
def _likeliest_symbols(grammar: Grammar) -> tuple[np.ndarray, np.ndarray]:
    """Each different set of likeliest symbols, as sets x symbols, and the number of each node's set."""
    source, symbol, _, probability = grammar.arrays
    odds = np.zeros((len(grammar.nodes), len(grammar.symbols)))
    np.add.at(odds, (source, symbol), probability)
    return np.unique(odds >= odds.max(axis=1, keepdims=True) - TIE, axis=0, return_inverse=True)


@kernel
def _follow(
    arcs: ArcArrays,
    first_arcs: np.ndarray,
    likeliest: np.ndarray,
    kinds: np.ndarray,
    codes: np.ndarray,
    starts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """For each trial, `is_regular`, and how many of the symbols before it the grammar can emit in a row.

    That longest stretch leaves the fewest nodes open. If they agree on the likeliest symbols, these are settled. A
    shorter stretch that settled them would give the same answer, since its nodes include those of the longest.
    """
    regular = np.full(len(codes), np.nan)
    context = np.zeros(len(codes), np.int32)
    reach = np.zeros(len(kinds), np.int32)  # for each node, how many of the last symbols can lead to it
    reach_after = np.zeros(len(kinds), np.int32)
    longest = 0
    for trial in range(len(codes)):
        code = codes[trial]
        if starts[trial] or code == MISSING:
            reach.fill(0)
            longest = 0
        if code == MISSING:
            continue
        context[trial] = longest

        kind = -1
        is_settled = True
        for node in range(len(kinds)):
            if reach[node] == longest:
                is_settled &= kind == -1 or kind == kinds[node]
                kind = kinds[node]
        if is_settled:
            regular[trial] = likeliest[kind, code]

        reach_after.fill(0)
        longest = 0
        for arc in range(first_arcs[code], first_arcs[code + 1]):
            length = reach[arcs.source[arc]] + 1
            reach_after[arcs.target[arc]] = max(reach_after[arcs.target[arc]], length)
            longest = max(longest, length)
        for node in range(len(kinds)):
            reach[node] = reach_after[node]
    return regular, context
