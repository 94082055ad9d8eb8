"""What a fit holds: every start's optimum, and the one selected."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from seqknow.errors import InputError, suggestion
from seqknow.hmm.criterion import adjusted_bic, fraction, free_parameters
from seqknow.hmm.layout import Layout
from seqknow.hmm.model import HMM
from seqknow.hmm.runs import whole_number

RULES = ("bic", "likelihood")
SAME_OPTIMUM = 1e-3  # two starts whose log-likelihoods are this close have reached the same fit
_UNVISITED = 1e-9  # expected observations


@dataclass(frozen=True, eq=False)
class Candidates:
    """Every start's result, as arrays in the order of the starts. A failed start's log-likelihood and BIC are NaN."""

    log_likelihood: np.ndarray
    converged: np.ndarray
    iterations: np.ndarray
    observations: int
    threshold: float
    layout: Layout = field(repr=False)
    vectors: np.ndarray = field(repr=False)
    visits: np.ndarray = field(repr=False)
    cue_parameters: int = field(repr=False)  # those that describe only the cues, which are not scored

    def __len__(self) -> int:
        return len(self.vectors)

    @cached_property
    def parameters(self) -> np.ndarray:
        nonzero = self.layout.row_sums(self.vectors > self.threshold) * (self.visits > _UNVISITED)
        return np.maximum(free_parameters(nonzero) - self.cue_parameters, 0)

    @cached_property
    def bic(self) -> np.ndarray:
        return adjusted_bic(self.log_likelihood, self.parameters, self.observations)

    def model(self, start: int) -> HMM:
        if np.isnan(self.log_likelihood[start]):
            raise InputError(f"Start {start} failed, so it has no model.")
        return HMM(self.layout.symbols, *self.layout.split(self.vectors[start]))


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The best of the candidates by the rule `select`, as `fit_hmm` returns it.

    `model`, `log_likelihood`, `bic`, `parameters` (the free ones that are not zero), `converged` and `iterations` are
    those of the selected start. `observations` is the number of symbols scored.
    """

    candidates: Candidates
    select: str

    @cached_property
    def ranking(self) -> np.ndarray:
        """The starts that did not fail, best first."""
        scores = self.candidates.bic if self.select == "bic" else -self.candidates.log_likelihood
        return np.argsort(scores, kind="stable")[: len(scores) - self.failed]

    @cached_property
    def model(self) -> HMM:
        return self.candidates.model(self.ranking[0])

    @property
    def log_likelihood(self) -> float:
        return float(self.candidates.log_likelihood[self.ranking[0]])

    @property
    def bic(self) -> float:
        return float(self.candidates.bic[self.ranking[0]])

    @property
    def parameters(self) -> int:
        return int(self.candidates.parameters[self.ranking[0]])

    @property
    def converged(self) -> bool:
        return bool(self.candidates.converged[self.ranking[0]])

    @property
    def iterations(self) -> int:
        return int(self.candidates.iterations[self.ranking[0]])

    @property
    def observations(self) -> int:
        return self.candidates.observations

    @property
    def failed(self) -> int:
        """How many starts broke down numerically."""
        return int(np.isnan(self.candidates.log_likelihood).sum())

    @property
    def share_best(self) -> float:
        """The share of starts that reached the highest log-likelihood found."""
        reached = self.candidates.log_likelihood
        return float(np.mean(reached >= np.nanmax(reached) - SAME_OPTIMUM))

    @property
    def unestimated(self) -> tuple[int, ...]:
        """The states that the data never leave. Their transitions say nothing, and the BIC does not count them."""
        departures = self.candidates.visits[self.ranking[0], : self.candidates.layout.states]
        return tuple(np.flatnonzero(departures <= _UNVISITED).tolist())

    def best(self, n: int) -> list[HMM]:
        """The models of the `n` best starts."""
        return [self.candidates.model(start) for start in self.ranking[: whole_number("n", n, 1)]]

    def reselect(self, select: str | None = None, threshold: float | None = None) -> Self:
        """The choice among the same starts by another rule, or with another threshold for a non-zero parameter."""
        candidates = self.candidates
        if threshold is not None:
            candidates = replace(candidates, threshold=fraction("threshold", threshold))
        return replace(self, candidates=candidates, select=self.select if select is None else rule(select))

    def __repr__(self) -> str:
        return (
            f"Fit(log_likelihood={self.log_likelihood:.2f}, bic={self.bic:.2f}, parameters={self.parameters}, "
            f"observations={self.observations}, converged={self.converged})"
        )


def rule(select: str) -> str:
    if select not in RULES:
        raise InputError(f"select cannot be {select!r}. {suggestion(select, RULES)}")
    return select
