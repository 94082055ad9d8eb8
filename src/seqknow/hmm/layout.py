"""The parameters of an HMM as one flat vector, which is how EM sees them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seqknow.errors import InputError
from seqknow.hmm.model import HMM
from seqknow.symbols import encode, label

# EM multiplies, so a parameter near zero recovers very slowly. A given model gets this much of a uniform one.
_BLEND = 1e-3


@dataclass(frozen=True, eq=False)
class Layout:
    """Rows that each sum to 1: the transitions, the initial distribution, and then the emissions if they are free."""

    symbols: tuple[Hashable, ...]
    transition_floors: np.ndarray  # states x states
    emissions: np.ndarray | None = None  # if fixed: one symbol a state, the states in the order of their symbols

    @property
    def states(self) -> int:
        return len(self.transition_floors)

    @cached_property
    def widths(self) -> np.ndarray:
        """The length of each row."""
        emission_rows = self.states if self.emissions is None else 0
        return np.repeat([self.states, len(self.symbols)], [self.states + 1, emission_rows])

    @cached_property
    def bounds(self) -> np.ndarray:
        """Where each row begins, and where the last one ends."""
        return np.append(0, np.cumsum(self.widths))

    @cached_property
    def floors(self) -> np.ndarray:
        return np.append(self.transition_floors, np.zeros(self.bounds[-1] - self.states**2))

    @cached_property
    def emitters(self) -> tuple[np.ndarray, np.ndarray]:
        """For each symbol, the first state that can emit it and the number that can."""
        if self.emissions is None:
            return np.zeros(len(self.symbols), np.int64), np.full(len(self.symbols), self.states)
        sizes = np.count_nonzero(self.emissions, axis=0)
        return np.cumsum(sizes) - sizes, sizes

    def row_sums(self, vectors: np.ndarray) -> np.ndarray:
        return np.add.reduceat(vectors, self.bounds[:-1], axis=-1, dtype=np.float64)

    def random_starts(self, count: int, seed: int) -> np.ndarray:
        """Vectors whose rows are uniform over all that the floors allow. Asking for more changes no earlier one."""
        return self._feasible(np.random.default_rng(seed).standard_exponential((count, self.bounds[-1])))

    def starts_near(self, models: Sequence[HMM]) -> np.ndarray:
        """Vectors beside these models, with no parameter at zero."""
        vectors = np.array([self._flatten(model) for model in models])
        return self._feasible(vectors + _BLEND / np.repeat(self.widths, self.widths))

    def split(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The initial distribution, transitions and emissions of a vector, or of each in a stack."""
        transitions, initial, emissions = np.split(vectors, self.bounds[self.states : self.states + 2], axis=-1)
        shape, fixed = (*vectors.shape[:-1], self.states, -1), self.emissions
        return initial, transitions.reshape(shape), emissions.reshape(shape) if fixed is None else fixed

    def _flatten(self, model: HMM) -> np.ndarray:
        if len(model.initial) != self.states or set(map(label, model.symbols)) != set(map(label, self.symbols)):
            raise InputError(f"Each model in start_from must have {self.states} states and the symbols being fitted.")
        emissions = model.emissions[:, encode(self.symbols, model.symbols)]
        if self.emissions is not None and not np.array_equal(emissions, self.emissions):
            raise InputError("Each model in start_from must have the grammar's emissions.")
        return np.concatenate([model.transitions, model.initial, emissions], axis=None)[: self.bounds[-1]]

    def _feasible(self, weights: np.ndarray) -> np.ndarray:
        """Share out by `weights` what the floors leave of each row."""
        scale = (1 - self.row_sums(self.floors)) / self.row_sums(weights)
        return self.floors + weights * np.repeat(scale, self.widths, axis=-1)


def free_layout(symbols: tuple[Hashable, ...], states: int) -> Layout:
    """The parameters of an HMM in which any state may emit any symbol."""
    return Layout(symbols, np.zeros((states, states)))
