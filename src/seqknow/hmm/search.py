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
from seqknow.progress import counted
from seqknow.seeds import derive

MAX_ITERATIONS = 10_000
MAX_VALUES = 50_000_000  # starts x parameters: 0.4 GB
MAX_FORWARD = 50_000_000  # symbols x the states that can emit each: 3.2 GB a thread
_BATCH_WORK = 2_000_000  # starts x multiplications in a pass: about a second, after which Ctrl-C is heard

# The quick search. `python -m benchmarks search` sets it against the exhaustive one: run that after any change here.
LEADERS = 8  # the starts that stay in the race
_LITTLE_WORK = 6000  # multiplications in a pass. Up to this the exhaustive search is quick enough
_HEAT_WORK = 8000  # a heat has this, over the work of a pass, as its share of the starts
_HEAT_SHARES = 0.05, 0.5  # but no less and no more than these
_THIN = 25  # symbols for each parameter. With fewer, all starts run in one heat
_MOST_HEATS = 5
_HEAT_STEPS = 40
_HEAT_PLAIN_STEPS = 3
_AGREEMENT = 1.0  # leaders whose log-likelihoods are this close leave little to find
_AGREEMENT_A_SYMBOL = 1e-4
_TOLERANCE_A_SYMBOL = 1e-7
_REFIT_TOLERANCE_A_SYMBOL = 1e-5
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
        """Race at most so many starts, and take the leaders on until a step gains little for so many symbols."""
        if starts <= LEADERS or self.max_iter <= _HEAT_STEPS or self._work <= _LITTLE_WORK:
            return self.exhaustive(starts, seed)
        check_values(self.layout, starts)
        tol = max(self.tol, _TOLERANCE_A_SYMBOL * self.runs.observations)
        leaders = self._race(starts, seed, tol)
        return self._candidates(self._climb(leaders, tol, self.max_iter - _HEAT_STEPS, plain_steps=0))

    def quick_from(self, vectors: np.ndarray) -> Candidates:
        """Refit `vectors` that lie near the optima of similar runs, until a step gains little for so many symbols."""
        if self._work <= _LITTLE_WORK:
            return self.exhaustive_from(vectors)
        tol = max(self.tol, min(_REFIT_TOLERANCE_A_SYMBOL * self.runs.observations, _LOOSEST_REFIT))
        return self._candidates(self._climb(vectors, tol, self.max_iter, plain_steps=0))

    def _race(self, starts: int, seed: int, tol: float) -> np.ndarray:
        """The vectors of the likeliest starts, when each has had a few steps.

        Starts run in heats, until the leaders agree. After the first heat each begins halfway between a leader and a
        random model, which finds better optima than as many more random starts would. With thin data that leads to
        optima of another kind, whose distances are too high, so there every start is a random one.
        """
        if self.runs.observations < _THIN * self.layout.bounds[-1]:
            size = starts
        else:
            share = np.clip(_HEAT_WORK / self._work, *_HEAT_SHARES)
            size = min(LANES * max(int(starts * share / LANES), 2), starts)
        agreement = max(_AGREEMENT, _AGREEMENT_A_SYMBOL * self.runs.observations)
        leaders = np.empty((0, self.layout.bounds[-1]))
        likelihoods = np.empty(0)
        for heat in counted(range(min(starts // size, _MOST_HEATS))):
            vectors = self.layout.random_starts(size, derive(seed, "heat", heat))
            if heat > 0:
                vectors = (vectors + np.resize(leaders, vectors.shape)) / 2
            reached = self._climb(vectors, tol, _HEAT_STEPS, _HEAT_PLAIN_STEPS)
            leaders = np.concatenate([leaders, reached.vectors])
            likelihoods = np.concatenate([likelihoods, reached.log_likelihood])
            best = np.argsort(-likelihoods, kind="stable")[:LEADERS]
            leaders = leaders[best]
            likelihoods = likelihoods[best]
            if likelihoods[0] - likelihoods[-1] < agreement:
                break
        return leaders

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
        size = LANES * ceil(most / LANES)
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
