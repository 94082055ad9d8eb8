"""Fitting an HMM to sequences from many starts."""

from collections.abc import Hashable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from typing import Any, Literal

import numba
import numpy as np

from seqknow.errors import InputError, listing
from seqknow.grammar import Grammar
from seqknow.hmm.criterion import THRESHOLD, fraction
from seqknow.hmm.em import LANES, Optima, climb
from seqknow.hmm.layout import Layout
from seqknow.hmm.model import HMM, MAX_STATES, from_grammar
from seqknow.hmm.result import Candidates, Fit, rule
from seqknow.hmm.runs import Runs, read_runs, whole_number
from seqknow.hmm.trie import Trie, build_trie

MAX_VALUES = 50_000_000  # starts x parameters: 0.4 GB
MAX_FORWARD = 50_000_000  # symbols x the states that can emit each: 3.2 GB a thread
_BATCH_WORK = 2_000_000  # starts x multiplications in a pass: about a second, after which Ctrl-C is heard


def fit_hmm(
    sequences: Any,
    grammar: Grammar | None = None,
    *,
    states: int | None = None,
    symbols: Iterable[Hashable] | None = None,
    starts: int = 300,
    floor: float = 0.002,
    tol: float = 1e-6,
    max_iter: int = 10_000,
    select: str = "bic",
    threshold: float = THRESHOLD,
    cues: Iterable[Any] | None = None,
    seed: int = 0,
    start_from: Sequence[HMM] | None = None,
    threads: int | Literal["all"] = 1,
    progress: bool = False,
) -> Fit:
    """Fit a hidden Markov model by EM from many starts, and select the best.

    Args:
        sequences: A list of strings, lists or arrays. None or NaN splits a sequence.
        grammar: Fixes the states, the symbols and the emissions, so that only the transitions are fitted.
        states: In place of a grammar, the number of states of a model whose emissions are fitted too.
        symbols: With `states`, the alphabet. By default it is what occurs.
        starts: The number of random starts.
        floor: The least probability of a transition that the grammar allows.
        tol: A start has converged when a plain EM step gains less than this in log-likelihood.
        max_iter: The most steps that a start may take.
        select: "bic" takes the start with the lowest adjusted BIC, and "likelihood" the likeliest.
        threshold: The adjusted BIC counts a parameter above this as non-zero.
        cues: For each sequence, the symbol shown before it, or None. A cue is context, and is not scored.
        seed: Of the random starts.
        start_from: Models to start from in place of random values, such as `fit.best(8)`.
        threads: A number of cores, or "all". It changes no result.
        progress: Whether to show a bar.

    Returns:
        A `Fit`, with the selected start's `model`, `log_likelihood`, `bic`, `parameters`, `observations`, `converged`
        and `iterations`. Its `candidates` have the same for every start.

    Example:
        >>> grammar = Grammar.from_arcs(["1A2", "2B1", "2C1"])
        >>> fit = fit_hmm(["ABABAC", "ABAC"], grammar, starts=8)
        >>> fit.model.symbols, fit.observations, fit.converged
        (('A', 'B', 'C'), 10, True)
        >>> fit.model.transitions[0].round(2).tolist()  # from the state that emits A
        [0.0, 0.6, 0.4]
    """
    select, threshold, floor = rule(select), fraction("threshold", threshold), fraction("floor", floor)
    tol, max_iter = fraction("tol", tol), whole_number("max_iter", max_iter, 1, 10**9)
    cores = numba.config.NUMBA_DEFAULT_NUM_THREADS  # type: ignore[attr-defined]
    threads = cores if threads == "all" else min(whole_number("threads", threads, 1), cores)
    if start_from is not None and not (
        isinstance(start_from, Sequence) and start_from and all(isinstance(model, HMM) for model in start_from)
    ):
        raise InputError("start_from must be a list of one or more models, such as fit.best(8).")

    if grammar is None:
        if start_from:
            states = len(start_from[0].initial) if states is None else states
            symbols = start_from[0].symbols if symbols is None else symbols
        if states is None:
            raise InputError("Give a grammar, or the number of states of a model with free emissions.")
        states = whole_number("states", states, 1, MAX_STATES)
        runs = read_runs(sequences, symbols, cues)
        layout = Layout(runs.symbols, np.zeros((states, states)))
    elif states is not None or symbols is not None:
        raise InputError("A grammar fixes the states and the symbols, so give either it or them.")
    else:
        layout = grammar_layout(grammar, floor)
        runs = read_runs(sequences, layout.symbols, cues)

    count = len(start_from) if start_from else whole_number("starts", starts, 1)
    _check_size(runs, layout, count)
    vectors = (
        layout.starts_near(start_from) if start_from else layout.random_starts(count, whole_number("seed", seed, 0))
    )
    optima = _climb_in_batches(build_trie(runs, layout), layout, vectors, tol, max_iter, threads, progress)
    if np.isnan(optima.log_likelihood).all():
        raise InputError(f"All {count} starts failed numerically. Try more starts, or fewer states.")
    return Fit(_candidates(optima, runs, layout, threshold), select)


def grammar_layout(grammar: Grammar, floor: float) -> Layout:
    """The parameters of the grammar's HMM, with a floor under each transition that the grammar allows."""
    model = from_grammar(grammar)
    legal = model.transitions > 0
    if floor * (most := legal.sum(axis=1).max()) > 0.999:
        raise InputError(f"A floor of {floor:g} leaves nothing to fit: {most} arcs leave one node. Lower it.")
    return Layout(model.symbols, floor * legal, model.emissions)


def check_values(layout: Layout, starts: int) -> None:
    """Refuse more starts than there is memory for."""
    values = starts * int(layout.bounds[-1])
    if values > MAX_VALUES:
        raise InputError(f"Starts x parameters is {values:,}, and the limit is {MAX_VALUES:,}. Use fewer starts.")


def _check_size(runs: Runs, layout: Layout, starts: int) -> None:
    sizes = layout.emitters[1][runs.codes]
    if unemitted := [layout.symbols[code] for code in np.unique(runs.codes[sizes == 0])]:
        raise InputError(f"The sequences hold {listing(unemitted)}, which only arcs of probability 0 emit.")
    if runs.starts.all():
        raise InputError("No sequence has two symbols in a row, so there is nothing to fit. Give one sequence as [it].")
    check_values(layout, starts)
    if sizes.sum() > MAX_FORWARD:
        raise InputError(f"Symbols x states is {sizes.sum():,}, and the limit is {MAX_FORWARD:,}. Use fewer states.")


def _climb_in_batches(
    trie: Trie, layout: Layout, vectors: np.ndarray, tol: float, max_iter: int, threads: int, progress: bool
) -> Optima:
    # Lanes fall idle at the end of a batch, so batches are as large as the threads and the work allow.
    work = int(trie.nodes["rows"].astype(np.int64) @ trie.nodes["columns"])
    most = min(len(vectors) / threads, max(_BATCH_WORK / work, 4 * LANES))
    size = LANES * ceil(most / LANES)
    batches = [vectors[first : first + size] for first in range(0, len(vectors), size)]
    with ThreadPoolExecutor(threads) as pool:
        results = (pool.map if threads > 1 else map)(lambda batch: climb(trie, layout, batch, tol, max_iter), batches)
        if progress:
            from tqdm import tqdm

            results = tqdm(results, "Fitting", len(batches), unit="batch")
        return Optima(*map(np.concatenate, zip(*list(results), strict=True)))


def _candidates(optima: Optima, runs: Runs, layout: Layout, threshold: float) -> Candidates:
    """EM fits the cues with their runs. Dividing by the cues' own probability leaves that of the runs given them."""
    cues, counts = np.unique(runs.codes[runs.cued], return_counts=True)
    initial, _, emissions = layout.split(optima.vectors)
    of_cues = (counts * np.log(np.einsum("...i,...ij->...j", initial, emissions[..., cues]))).sum(axis=1)
    only_cues_begin = layout.emissions is not None and counts.sum() == runs.starts.sum()
    return Candidates(
        log_likelihood=optima.log_likelihood - of_cues,
        converged=optima.converged,
        iterations=optima.iterations,
        observations=runs.observations,
        threshold=threshold,
        layout=layout,
        vectors=optima.vectors,
        visits=optima.visits,
        cue_parameters=len(cues) - 1 if only_cues_begin else 0,
    )
