"""How far a model is from a grammar: the relative entropy rate, in nats per symbol.

It is the limit, for long strings of the grammar, of [log P(string | grammar) - log P(string | model)] / length.
A walker is a node of the grammar, with the model's belief about its next state after the string that led there.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from seqknow.compiled import kernel
from seqknow.errors import InputError
from seqknow.grammar import ArcArrays, Grammar
from seqknow.hmm.model import HMM, from_grammar
from seqknow.symbols import label

# Following every string gives way to sampling beyond this many walkers, or this depth.
_MOST_WALKERS, _DEEPEST = 4096, 2000
_SETTLED = 1e-8  # the most that the surprise may vary over the last third of the levels
_NEGLIGIBLE = 1e-13  # the weight of a walker that is not followed
_CHAINS, _BURN_IN, _STEPS = 64, 300, 2000
_ROUGH_CHAINS, _ROUGH_STEPS = 16, 500


class _Model(NamedTuple):
    transitions: np.ndarray  # states x states
    emissions: np.ndarray  # the grammar's symbols x states


class _Walkers(NamedTuple):
    """Two levels of walkers, which take turns as the old level and the new."""

    nodes: np.ndarray  # 2 x walkers
    weights: np.ndarray  # 2 x walkers: the probability of the strings that lead to each
    beliefs: np.ndarray  # 2 x walkers x states
    surprises: np.ndarray  # walkers: each old walker's expected surprise at its next symbol
    seen: np.ndarray  # hashes: the last new walker that had each


def distance(grammar: Grammar, model: HMM) -> float:
    """The relative entropy rate from a grammar to a model, in nats per symbol.

    Args:
        grammar: The source of the strings.
        model: An HMM, such as `fit.model`.

    Returns:
        0 if the model predicts as the grammar does, and more the worse it does. It is inf if the model rules out a
        string of the grammar.

    Example:
        >>> coin = Grammar.from_arcs(["1H1", "1T1"])
        >>> biased = HMM(("H", "T"), initial=[1], transitions=[[1]], emissions=[[0.9, 0.1]])
        >>> round(distance(coin, biased), 3)  # 0.5 log(0.5 / 0.9) + 0.5 log(0.5 / 0.1)
        0.511
    """
    return distance_with_error(grammar, model)[0]


def distance_with_error(grammar: Grammar, model: HMM) -> tuple[float, float]:
    """As `distance`, with its standard error, which is 0 unless the grammar has too many strings to follow them all.

    Example:
        >>> coin = Grammar.from_arcs(["1H1", "1T1"])
        >>> distance_with_error(coin, from_grammar(coin))
        (0.0, 0.0)
    """
    if not isinstance(grammar, Grammar) or not isinstance(model, HMM):
        raise InputError("distance takes a Grammar and then a model, such as fit.model.")
    (surprise, error), (entropy, entropy_error) = _cross_entropy(grammar, model), _entropy(grammar)
    return max(surprise - entropy, 0.0), float(np.hypot(error, entropy_error))


def rough_surprise(grammar: Grammar, model: HMM) -> float:
    """The model's mean surprise along a few walks through the grammar, which is its distance plus the entropy rate.

    The walks are the same for every model. So the difference between two similar models is far more exact than either.
    """
    return _along_walks(grammar, _arrays(grammar, model), _ROUGH_CHAINS, _ROUGH_STEPS)[0]


def entropy_rate(grammar: Grammar) -> float:
    """The grammar's own uncertainty, in nats per symbol.

    Example:
        >>> round(entropy_rate(Grammar.from_arcs(["1H1", "1T1"])), 3)  # log 2
        0.693
    """
    return _entropy(grammar)[0]


@lru_cache(maxsize=16)
def _entropy(grammar: Grammar) -> tuple[float, float]:
    source, symbol, _, probability = grammar.arrays
    if len(set(zip(source, symbol, strict=True))) < len(source):  # a string may have several paths
        return _cross_entropy(grammar, from_grammar(grammar))
    return float((grammar.stationary[source] * probability * np.log(1 / probability)).sum()), 0.0


def _cross_entropy(grammar: Grammar, model: HMM) -> tuple[float, float]:
    """The model's long-run surprise at the grammar's next symbol, and its standard error."""
    arrays = _arrays(grammar, model)
    visited = np.flatnonzero(grammar.stationary)
    walkers = _walkers_at(visited, grammar.stationary[visited], len(model.initial))
    count = len(visited)
    every_arc = np.zeros(0)
    levels: list[float] = []
    while len(levels) < _DEEPEST:
        old = len(levels) % 2
        surprise, count = _advance(grammar.arrays, grammar.first_arcs, arrays, walkers, old, count, every_arc)
        if np.isnan(surprise):  # there is no room for the walkers
            break
        levels.append(surprise)
        recent = levels[-len(levels) // 3 - 6 :]
        if surprise == np.inf or (len(levels) > 8 and max(recent) - min(recent) < _SETTLED):
            return surprise, 0.0
    return _along_walks(grammar, arrays, _CHAINS, _STEPS)


def _along_walks(grammar: Grammar, model: _Model, chains: int, steps: int) -> tuple[float, float]:
    """The model's mean surprise along so many seeded walks, and its standard error."""
    random = np.random.default_rng(0)
    nodes = random.choice(len(grammar.nodes), chains, p=grammar.stationary)
    walkers = _walkers_at(nodes, np.ones(chains), len(model.transitions))
    sums = np.zeros(chains)
    if not _sample(grammar.arrays, grammar.first_arcs, model, walkers, random.random((_BURN_IN + steps, chains)), sums):
        return np.inf, 0.0
    return float(sums.mean() / steps), float(sums.std(ddof=1) / steps / np.sqrt(chains))


def _arrays(grammar: Grammar, model: HMM) -> _Model:
    columns = dict(zip(map(label, model.symbols), model.emissions.T, strict=True))
    never = np.zeros(len(model.initial))
    return _Model(model.transitions, np.array([columns.get(label(symbol), never) for symbol in grammar.symbols]))


def _walkers_at(nodes: np.ndarray, weights: np.ndarray, states: int) -> _Walkers:
    walkers = _Walkers(
        nodes=np.zeros((2, _MOST_WALKERS), np.int64),
        weights=np.zeros((2, _MOST_WALKERS)),
        beliefs=np.empty((2, _MOST_WALKERS, states)),
        surprises=np.zeros(_MOST_WALKERS),
        seen=np.zeros(_MOST_WALKERS * 2 + 1, np.int64),
    )
    walkers.nodes[0, : len(nodes)] = nodes
    walkers.weights[0, : len(nodes)] = weights
    # A rate does not depend on how a string begins, so the model may begin in any state.
    walkers.beliefs[0, : len(nodes)] = 1 / states
    return walkers


@kernel
def _advance(
    arcs: ArcArrays, first: np.ndarray, model: _Model, walkers: _Walkers, old: int, count: int, draws: np.ndarray
) -> tuple[float, int]:
    """Move the `count` walkers of level `old` along every arc, merging equal ones, or with `draws` each along one arc.

    `first` is the grammar's `first_arcs`, and `draws` is empty or has a uniform number for each walker. Returns their
    mean surprise and their new number, or NaN and 0 if there is no room for them.
    """
    _, symbol, target, probability = arcs
    transitions, emissions = model
    nodes, weights, beliefs, surprises, seen = walkers
    states = len(transitions)
    new = 1 - old
    made = 0
    mean = 0.0
    for walker in range(count):
        node, surprise, reached = nodes[old, walker], 0.0, 0.0
        for arc in range(first[node], first[node + 1]):
            code, chance = symbol[arc], 0.0
            for i in range(states):
                chance += beliefs[old, walker, i] * emissions[code, i]
            if chance == 0:
                return np.inf, 0
            surprise -= probability[arc] * np.log(chance)
            weight = weights[old, walker] * probability[arc]
            if len(draws):
                reached += probability[arc]
                if made > walker or (reached <= draws[walker] and arc + 1 < first[node + 1]):
                    continue
                weight = 1.0
            elif weight < _NEGLIGIBLE:
                continue
            if made == nodes.shape[1]:
                return np.nan, 0

            for j in range(states):
                beliefs[new, made, j] = 0
            for i in range(states):
                share = beliefs[old, walker, i] * emissions[code, i]
                if share > 0:
                    share /= chance
                    for j in range(states):
                        beliefs[new, made, j] += share * transitions[i, j]
            nodes[new, made], weights[new, made] = target[arc], weight
            made += 1
            if not len(draws):
                # `seen` keeps the last walker with each hash. A twin that it has forgotten only costs time.
                key = target[arc]
                for j in range(states):
                    key = key * 31 + int(beliefs[new, made - 1, j] * 1234567.89)
                twin = seen[key % len(seen)]
                same = twin < made - 1 and nodes[new, twin] == target[arc]
                for j in range(states):
                    ours, theirs = beliefs[new, made - 1, j], beliefs[new, twin, j]
                    same &= abs(ours - theirs) <= 1e-9 * ours
                if same:
                    weights[new, twin] += weight
                    made -= 1
                else:
                    seen[key % len(seen)] = made - 1
        surprises[walker] = surprise
        mean += weights[old, walker] * surprise
    return mean, made


@kernel
def _sample(
    arcs: ArcArrays, first: np.ndarray, model: _Model, walkers: _Walkers, draws: np.ndarray, sums: np.ndarray
) -> bool:
    """Walk by `draws` (levels x chains), and add each chain's surprises after the burn-in to `sums` (chains).

    Returns False if the model rules out a string on the way.
    """
    for level in range(len(draws)):
        surprise, _ = _advance(arcs, first, model, walkers, level % 2, len(sums), draws[level])
        if surprise == np.inf:
            return False
        if level >= _BURN_IN:
            for chain in range(len(sums)):
                sums[chain] += walkers.surprises[chain]
    return True
