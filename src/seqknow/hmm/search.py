"""Searching a likelihood with many optima: from every start to its end, or quickly, by a race."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil

import numpy as np

from seqknow.errors import InputError, listing
from seqknow.hmm.criterion import THRESHOLD
from seqknow.hmm.em import LANES, PLAIN_STEPS, Optima, climb
from seqknow.hmm.layout import Layout
from seqknow.hmm.result import Candidates
from seqknow.hmm.runs import Runs
from seqknow.hmm.trie import Trie, build_trie
from seqknow.parallel import in_threads

MAX_ITERATIONS = 10_000
MAX_VALUES = 50_000_000  # starts x parameters: 0.4 GB
MAX_FORWARD = 50_000_000  # symbols x the states that can emit each: 3.2 GB a thread
_BATCH_WORK = 2_000_000  # starts x multiplications in a pass: about a second, after which Ctrl-C is heard

# The quick search. `python -m benchmarks search` sets it against the exhaustive one: run that after any change here.
_LITTLE_WORK = 6000  # multiplications in a pass. Up to this the exhaustive search is quick enough
_MUCH_WORK = 100_000  # beyond this fewer starts are raced, in proportion
_LEAST_SHARE = 0.1  # of the starts, however much work there is
_FEWEST_RACED = 16
_THIN = 25  # symbols for each parameter. With fewer there are very many optima, so all starts are raced
_RACE_TOLERANCE = 0.03
_LEADING_SHARE = 0.1  # of the raced starts are finished, but always enough to fill the lanes
_TOLERANCE_A_SYMBOL = 1e-9  # any looser, and fits to nearly random sequences stop on a plateau
_REFIT_TOLERANCE_A_SYMBOL = 1e-6
_LOOSEST_REFIT = 0.3  # what a refit has to gain does not grow with the data, so its tolerance must stop growing


@dataclass(frozen=True, eq=False)
class Search:
    """A model to fit to some runs, and when a start is to stop. Each method returns where its starts ended."""

    runs: Runs
    layout: Layout
    tol: float
    max_iter: int = MAX_ITERATIONS
    threshold: float = THRESHOLD
    threads: int = 1
    shows_bar: bool = False

    def exhaustive(self, starts: int, seed: int) -> Candidates:
        """Take so many random starts all the way."""
        check_values(self.layout, starts)
        return self.exhaustive_from(self.layout.random_starts(starts, seed))

    def exhaustive_from(self, vectors: np.ndarray) -> Candidates:
        """Take each of the `vectors` (starts x parameters) all the way."""
        return self._candidates(self._climb(vectors, self.tol, self.max_iter, PLAIN_STEPS))

    def quick(self, starts: int, seed: int) -> Candidates:
        """Race the starts until each has nearly stopped rising, and finish only the leaders.

        The race has no fixed number of steps, since a start's first steps hardly show how well it will end.
        """
        if self._work <= _LITTLE_WORK or self.max_iter < 2:
            return self.exhaustive(starts, seed)
        check_values(self.layout, starts)
        vectors = self.layout.random_starts(self._raced(starts), seed)
        steps_of_race = self.max_iter // 2
        reached = self._climb(vectors, max(self.tol, _RACE_TOLERANCE), steps_of_race, PLAIN_STEPS)
        likeliest_first = np.argsort(-reached.log_likelihood, kind="stable")
        leaders = reached.vectors[likeliest_first[: _filling_lanes(_LEADING_SHARE * len(vectors))]]
        tol = max(self.tol, _TOLERANCE_A_SYMBOL * self.runs.observations)
        return self._candidates(self._climb(leaders, tol, self.max_iter - steps_of_race, plain_steps=0))

    def quick_from(self, vectors: np.ndarray) -> Candidates:
        """Refit `vectors` that lie near the optima of similar runs, until a step gains little for so many symbols."""
        if self._work <= _LITTLE_WORK:
            return self.exhaustive_from(vectors)
        tol = max(self.tol, min(_REFIT_TOLERANCE_A_SYMBOL * self.runs.observations, _LOOSEST_REFIT))
        return self._candidates(self._climb(vectors, tol, self.max_iter, plain_steps=0))

    def _raced(self, starts: int) -> int:
        """How many of the starts are raced. With much data they mostly reach one optimum, so fewer will do."""
        if self.runs.observations < _THIN * self.layout.bounds[-1]:
            return starts
        share = max(_MUCH_WORK / self._work, _LEAST_SHARE)
        return min(starts, _filling_lanes(max(share * starts, _FEWEST_RACED)))

    @cached_property
    def _trie(self) -> Trie:
        _check_runs(self.runs, self.layout)
        return build_trie(self.runs, self.layout)

    @cached_property
    def _work(self) -> int:
        """The multiplications in one pass over the runs."""
        return int(self._trie.nodes["rows"].astype(np.int64) @ self._trie.nodes["columns"])

    def _climb(self, vectors: np.ndarray, tol: float, max_iter: int, plain_steps: int) -> Optima:
        # Lanes fall idle at the end of a batch, so batches are as large as the threads and the work allow.
        most = min(len(vectors) / self.threads, max(_BATCH_WORK / self._work, 4 * LANES))
        size = _filling_lanes(most)
        batches = [vectors[first : first + size] for first in range(0, len(vectors), size)]
        climb_batch = partial(climb, self._trie, self.layout, tol=tol, max_iter=max_iter, plain_steps=plain_steps)
        results: Iterator[Optima] = in_threads(climb_batch, batches, self.threads)
        if self.shows_bar:
            from tqdm import tqdm

            results = iter(tqdm(results, "Fitting", len(batches), unit="batch"))
        return Optima(*map(np.concatenate, zip(*list(results), strict=True)))

    def _candidates(self, optima: Optima) -> Candidates:
        """EM fits cues with their runs. Dividing by the cues' own probability leaves that of the runs given them."""
        if np.isnan(optima.log_likelihood).all():
            raise InputError(f"All {len(optima.vectors)} starts failed numerically. Try more starts, or fewer states.")
        runs = self.runs
        cues, counts = np.unique(runs.codes[runs.cued], return_counts=True)
        initial, _, emissions = self.layout.split(optima.vectors)
        of_cues = (counts * np.log(np.einsum("...i,...ij->...j", initial, emissions[..., cues]))).sum(axis=1)
        only_cues_begin = self.layout.emissions is not None and counts.sum() == runs.starts.sum()
        return Candidates(
            log_likelihood=optima.log_likelihood - of_cues,
            converged=optima.converged,
            iterations=optima.iterations,
            observations=runs.observations,
            threshold=self.threshold,
            layout=self.layout,
            vectors=optima.vectors,
            visits=optima.visits,
            cue_parameters=len(cues) - 1 if only_cues_begin else 0,
        )


def _filling_lanes(starts: float) -> int:
    """So many starts, rounded up: the kernel runs eight at once, in the time of one."""
    return LANES * ceil(starts / LANES)


def check_values(layout: Layout, starts: int) -> None:
    """Refuse more starts than there is memory for."""
    values = starts * int(layout.bounds[-1])
    if values > MAX_VALUES:
        raise InputError(f"Starts x parameters is {values:,}, and the limit is {MAX_VALUES:,}. Use fewer starts.")


def _check_runs(runs: Runs, layout: Layout) -> None:
    sizes = layout.emitters[1][runs.codes]
    if unemitted := [layout.symbols[code] for code in np.unique(runs.codes[sizes == 0])]:
        raise InputError(f"The sequences hold {listing(unemitted)}, which only arcs of probability 0 emit.")
    if runs.starts.all():
        raise InputError("No sequence has two symbols in a row, so there is nothing to fit. Give one sequence as [it].")
    if sizes.sum() > MAX_FORWARD:
        raise InputError(f"Symbols x states is {sizes.sum():,}, and the limit is {MAX_FORWARD:,}. Use fewer states.")
