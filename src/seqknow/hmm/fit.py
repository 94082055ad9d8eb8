"""Fitting an HMM to sequences from many starts."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Literal

import numba

from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.hmm.criterion import THRESHOLD, fraction
from seqknow.hmm.layout import Layout, free_layout
from seqknow.hmm.model import HMM, MAX_STATES, from_grammar
from seqknow.hmm.result import Fit, rule
from seqknow.hmm.runs import read_runs, whole_number
from seqknow.hmm.search import MAX_ITERATIONS, Search, check_values


def fit_hmm(
    sequences: Any,
    grammar: Grammar | None = None,
    *,
    states: int | None = None,
    symbols: Iterable[Hashable] | None = None,
    starts: int = 300,
    floor: float = 0.002,
    tol: float = 1e-6,
    max_iter: int = MAX_ITERATIONS,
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
        layout = free_layout(runs.symbols, states)
    elif states is not None or symbols is not None:
        raise InputError("A grammar fixes the states and the symbols, so give either it or them.")
    else:
        layout = grammar_layout(grammar, floor)
        runs = read_runs(sequences, layout.symbols, cues)

    search = Search(runs, layout, tol, max_iter, threshold, threads, progress)
    if start_from:
        check_values(layout, len(start_from))
        return Fit(search.exhaustive_from(layout.starts_near(start_from)), select)
    return Fit(search.exhaustive(whole_number("starts", starts, 1), whole_number("seed", seed, 0)), select)


def grammar_layout(grammar: Grammar, floor: float) -> Layout:
    """The parameters of the grammar's HMM, with a floor under each transition that the grammar allows."""
    model = from_grammar(grammar)
    legal = model.transitions > 0
    if floor * (most := legal.sum(axis=1).max()) > 0.999:
        raise InputError(f"A floor of {floor:g} leaves nothing to fit: {most} arcs leave one node. Lower it.")
    return Layout(model.symbols, floor * legal, model.emissions)
