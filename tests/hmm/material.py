"""Grammars and sequences to fit, for the tests and the benchmarks."""

from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd

from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM, from_grammar

VISSER = Grammar.from_arcs(["1A3", "1B2", "2C5", "3D4", "4B6", "5A4", "5D1", "6C5", "6D1"])
REBER = Grammar.from_arcs(["0B1", "1T2", "1P3", "2S2", "2X4", "3T3", "3V5", "4X3", "4S6", "5P4", "5V6", "6E0"])
# The pattern 1 3 2 4, with a random symbol after each.
ASRT = Grammar.from_arcs(
    [(2 * place, symbol, 2 * place + 1) for place, symbol in enumerate([1, 3, 2, 4])]
    + [(2 * place + 1, symbol, (2 * place + 2) % 8) for place in range(4) for symbol in range(1, 5)]
)
# A second-order sequence of four keys, each of which has three states.
SECOND_ORDER = Grammar.from_arcs((place, key, (place + 1) % 12) for place, key in enumerate("121342314324"))
# Six symbols that never repeat or reverse: a node for each pair.
NO_REVERSALS = Grammar.from_arcs(((a, b), c, (b, c)) for a, b, c in permutations(range(1, 7), 3))


def learner(grammar: Grammar, knowledge: float) -> HMM:
    """Follows the grammar with probability `knowledge`, and otherwise guesses any symbol but the last."""
    model = from_grammar(grammar)
    other = (1 - model.emissions @ model.emissions.T) / (model.emissions @ model.emissions.sum(axis=0))
    guess = other / other.sum(axis=1, keepdims=True)
    return HMM(model.symbols, model.initial, knowledge * model.transitions + (1 - knowledge) * guess, model.emissions)


def random_model(states: int, symbols: str, seed: int) -> HMM:
    draw = np.random.default_rng(seed).dirichlet
    rows = draw(np.ones(states), states + 1)
    return HMM(tuple(symbols), rows[0], rows[1:], draw(np.ones(len(symbols)), states))


def sample(model: HMM, lengths: list[int], seed: int = 0) -> list[list]:
    random, runs = np.random.default_rng(seed), []
    moves, emits = np.vstack([model.transitions, model.initial]).cumsum(axis=1), model.emissions.cumsum(axis=1)
    for length in lengths:
        state, run = -1, []
        for move, emit in random.random((length, 2)):
            state = moves[state].searchsorted(move)
            run.append(model.symbols[emits[state].searchsorted(emit)])
        runs.append(run)
    return runs


def block(grammar: Grammar, knowledge: float, seed: int = 0) -> list[list]:
    """As much as eight people generate in one block of Visser et al. (2007): 840 symbols in 152 runs of 3 to 7."""
    extra = np.random.default_rng([seed, 1]).multivariate_hypergeometric([4] * 152, 840 - 3 * 152)
    return sample(learner(grammar, knowledge), (3 + extra).tolist(), seed)


def free_generation(shared: Path, people: int = 30) -> list[np.ndarray]:
    """What the first people of Stahl, Barth and Haider (2015) generated freely under inclusion instructions."""
    rows = pd.read_csv(shared / "data" / "stahl2015_generation.csv.gz")
    rows = rows.query("included_participant and generation == 'Free' and PD_instruction == 'Inclusion'")
    return [run.to_numpy() for _, run in rows.groupby("id")["R"]][:people]
