"""A hidden Markov model, and a grammar written as one."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.symbols import label

MAX_STATES = 1000


@dataclass(frozen=True, eq=False)
class HMM:
    """A Markov chain over states, each of which emits a symbol. Every row is a probability distribution."""

    symbols: tuple[Hashable, ...]
    initial: np.ndarray  # states
    transitions: np.ndarray  # from state x to state
    emissions: np.ndarray  # states x symbols

    def __post_init__(self) -> None:
        object.__setattr__(self, "symbols", tuple(self.symbols))
        if len(set(map(label, self.symbols))) < len(self.symbols):
            raise InputError("The model lists a symbol twice.")
        states = np.size(self.initial)
        shapes = {"initial": (states,), "transitions": (states, states), "emissions": (states, len(self.symbols))}
        # The kernels check no bounds, so a model is checked once, here.
        for name, shape in shapes.items():
            try:
                values = np.array(getattr(self, name), np.float64, order="C")
            except (TypeError, ValueError):
                raise InputError(f"The model's {name} must be an array of numbers.") from None
            if values.shape != shape:
                raise InputError(f"The model's {name} must have the shape {shape}, not {values.shape}.")
            if not ((values >= 0).all() and (abs(values.sum(axis=-1) - 1) < 1e-6).all()):
                raise InputError(f"Each row of the model's {name} must hold probabilities that sum to 1.")
            object.__setattr__(self, name, values)


def grammar_states(grammar: Grammar) -> list[tuple[Hashable, Hashable]]:
    """The (symbol, target node) of each state of the grammar's HMM, in the order of symbols and then of nodes.

    Example:
        >>> grammar_states(Grammar.from_arcs(["1A2", "2B1", "2A1"]))
        [('A', '1'), ('A', '2'), ('B', '1')]
    """
    symbols, targets, _ = _states(grammar)
    return [(grammar.symbols[symbol], grammar.nodes[target]) for symbol, target in zip(symbols, targets, strict=True)]


def from_grammar(grammar: Grammar) -> HMM:
    """The HMM that emits the grammar's strings, starting at a random point of a long walk.

    Its states are those of `grammar_states`, and each emits one symbol.

    Example:
        >>> from_grammar(Grammar.from_arcs(["1A2", "2B1", "2C1"])).transitions.tolist()
        [[0.0, 0.5, 0.5], [1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]
    """
    if not isinstance(grammar, Grammar):
        raise InputError(f"The grammar must come from Grammar.from_arcs (given: {type(grammar).__name__}).")
    symbols, targets, state_of_arc = _states(grammar)
    if len(symbols) > MAX_STATES:
        raise InputError(f"The grammar's HMM has {len(symbols)} states, and the limit is {MAX_STATES}.")
    entering = np.zeros((len(grammar.nodes), len(symbols)))
    entering[grammar.arrays.source, state_of_arc] = grammar.arrays.probability
    return HMM(grammar.symbols, grammar.stationary @ entering, entering[targets], np.eye(len(grammar.symbols))[symbols])


def _states(grammar: Grammar) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each state's symbol and target node, and the state that each arc enters."""
    nodes = len(grammar.nodes)
    pairs, state_of_arc = np.unique(grammar.arrays.symbol * nodes + grammar.arrays.target, return_inverse=True)
    return pairs // nodes, pairs % nodes, state_of_arc
