"""Reading sequences with a given model: their likelihood, and the likeliest states behind them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from seqknow.compiled import kernel
from seqknow.errors import InputError
from seqknow.hmm.model import HMM
from seqknow.hmm.runs import read_runs
from seqknow.symbols import MISSING

_IMPOSSIBLE = 1e-300


class _LogModel(NamedTuple):
    """A model in logarithms, with a list of the pairs of a symbol and a state that can emit it, symbol by symbol."""

    moves: np.ndarray  # (states + 1) x states: the transitions, and last the initial distribution
    emitter: np.ndarray  # pairs: the state
    emits: np.ndarray  # pairs: its emission of the symbol
    bounds: np.ndarray  # symbols + 1: where each symbol's pairs begin


class _Trellis(NamedTuple):
    """What the Viterbi algorithm fills in. A symbol's emitters are counted from its first."""

    scores: np.ndarray  # 2 x emitters: the best path to each, at this code and at the one before
    back: np.ndarray  # codes x emitters: the emitter before it on that path
    path: np.ndarray  # codes


def log_likelihood(model: HMM, sequences: Any, cues: Iterable[Any] | None = None) -> float:
    """The log of the probability of the sequences given their cues; -inf if the model cannot emit them.

    Args:
        model: An HMM, such as `fit.model`.
        sequences, cues: As for `fit_hmm`.

    Example:
        >>> model = HMM(("A", "B"), [1, 0], transitions=[[0.2, 0.8], [1, 0]], emissions=[[1, 0], [0, 1]])
        >>> round(log_likelihood(model, ["ABA"]), 3)  # log 0.8
        -0.223
    """
    runs = read_runs(sequences, model.symbols, cues)
    probabilities = _predict(model.initial, model.transitions, model.emissions, runs.codes, runs.starts)
    return float(np.log(probabilities[~runs.cued]).sum()) if probabilities.all() else -np.inf


def viterbi(model: HMM, codes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """The likeliest state behind each code, and -1 behind a missing one, which splits its run.

    A run that the model cannot emit still gets a path: the likeliest of those with the fewest impossible transitions.

    Args:
        model: An HMM, such as `fit.model`.
        codes: Places in `model.symbols`, as `symbols.encode` gives them.
        starts: For each code, whether it is the first of a run.

    Example:
        >>> model = HMM(("A", "B"), [1, 0], transitions=[[0.2, 0.8], [1, 0]], emissions=[[1, 0], [0, 1]])
        >>> viterbi(model, [0, 1, -1, 0], [True, False, False, False]).tolist()
        [0, 1, -1, 0]
    """
    codes, starts = _checked(model, codes, starts)
    # A symbol that no state emits says nothing about the state, so any state may stand behind it.
    emissions = np.where(model.emissions.any(axis=0), model.emissions, 1.0)
    symbol, emitter = np.nonzero(emissions.T)
    bounds = np.searchsorted(symbol, np.arange(len(model.symbols) + 1))
    moves = np.log(np.maximum(np.vstack([model.transitions, model.initial]), _IMPOSSIBLE))
    most = np.diff(bounds).max()
    logs = _LogModel(moves, emitter.copy(), np.log(emissions[emitter, symbol]), bounds)
    trellis = _Trellis(np.zeros((2, most)), np.zeros((len(codes), most), np.int16), np.full(len(codes), -1))
    _viterbi(logs, codes, starts, trellis)
    return trellis.path


def transition_probabilities(model: HMM, codes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """For each code, the probability of the Viterbi path's transition into it; NaN at a run's first and if missing.

    Args:
        model, codes, starts: As for `viterbi`.

    Example:
        >>> model = HMM(("A", "B"), [1, 0], transitions=[[0.2, 0.8], [1, 0]], emissions=[[1, 0], [0, 1]])
        >>> transition_probabilities(model, [0, 0, 1], [True, False, False]).tolist()
        [nan, 0.2, 0.8]
    """
    codes, starts = _checked(model, codes, starts)
    path = viterbi(model, codes, starts)
    return np.where(starts, np.nan, model.transitions[np.roll(path, 1), path])


def _checked(model: HMM, codes: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The codes, and where no transition leads to one: at the first, at `starts`, and at or after a missing one."""
    codes, starts = np.asarray(codes), np.array(starts, bool)
    if codes.ndim != 1 or codes.shape != starts.shape:
        raise InputError(f"codes and starts must be lists of one length, not of shapes {codes.shape}, {starts.shape}.")
    if codes.size and (codes.dtype.kind not in "iu" or codes.min() < MISSING or codes.max() >= len(model.symbols)):
        raise InputError(f"codes must be whole numbers from {MISSING} (missing) to {len(model.symbols) - 1}.")
    starts[:1] = True
    return codes.astype(np.int16), starts | (codes == MISSING) | np.roll(codes == MISSING, 1)


@kernel
def _predict(
    initial: np.ndarray, transitions: np.ndarray, emissions: np.ndarray, codes: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """The forward algorithm: each symbol's probability given those before it, up to the first that is impossible.

    The model's arrays are those of `HMM`. `codes`, `starts` and the result have a place for each observation.
    """
    states = len(initial)
    probabilities, belief, ahead = np.zeros(len(codes)), np.zeros(states), np.zeros(states)
    for t in range(len(codes)):
        for j in range(states):
            belief[j] = (initial[j] if starts[t] else ahead[j]) * emissions[j, codes[t]]
            probabilities[t] += belief[j]
            ahead[j] = 0
        if probabilities[t] == 0:
            break
        for i in range(states):
            share = belief[i] / probabilities[t]
            if share > 0:
                for j in range(states):
                    ahead[j] += share * transitions[i, j]
    return probabilities


@kernel
def _viterbi(model: _LogModel, codes: np.ndarray, starts: np.ndarray, trellis: _Trellis) -> None:
    """Leave in `trellis.path` the likeliest state behind each code."""
    moves, emitter, emits, bounds = model
    scores, back, path = trellis
    for t in range(len(codes)):
        if codes[t] == MISSING:
            continue
        first, top = bounds[codes[t]], -np.inf
        for j in range(bounds[codes[t] + 1] - first):
            best = moves[-1, emitter[first + j]] if starts[t] else -np.inf
            if not starts[t]:
                earlier = bounds[codes[t - 1]]
                for i in range(bounds[codes[t - 1] + 1] - earlier):
                    score = scores[1 - t % 2, i] + moves[emitter[earlier + i], emitter[first + j]]
                    if score > best:
                        best, back[t, j] = score, i
            scores[t % 2, j] = best = best + emits[first + j]
            if best > top:
                top, path[t] = best, j
    for t in range(len(codes) - 1, -1, -1):
        if not starts[t]:
            path[t - 1] = back[t, path[t]]
        if codes[t] != MISSING:
            path[t] = emitter[bounds[codes[t]] + path[t]]
