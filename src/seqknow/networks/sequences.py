"""Run many networks, each on its own sequence, and collect their responses."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, get_args

import numpy as np
from tqdm import tqdm

from seqknow.errors import InputError, suggestion
from seqknow.networks.kernel import Wiring, run
from seqknow.networks.lanes import LANES, Lanes, streams_for
from seqknow.symbols import MISSING, encode, read_strings

Keep = Literal["outputs", "strengths", "weights"]  # each keeps those after it too
MAX_KEPT = 2**32  # numbers, which is 16 GB


@dataclass(frozen=True, eq=False)
class Responses:
    """What each network expected on each trial but the first, before it learned from that trial."""

    _outputs: list[np.ndarray] | None = field(repr=False)
    _strengths: list[np.ndarray] | None = field(repr=False)

    @property
    def outputs(self) -> list[np.ndarray]:
        """For each network, (trials - 1) x symbols activations: row t predicts symbol t + 1."""
        if self._outputs is None:
            raise InputError("The outputs were not kept. Ask for keep='outputs'.")
        return self._outputs

    def strengths(self, network: int, *, averaged: bool = True) -> np.ndarray:
        """The Luce ratio of each symbol but the first (NaN where it is missing), after the running average or not."""
        if self._strengths is None:
            raise InputError("The strengths were not kept. Ask for keep='strengths'.")
        return self._strengths[network][:, 0 if averaged else 1]


def encode_all(sequences: Iterable[Any], symbols: Sequence[Any]) -> list[np.ndarray]:
    """Each sequence as codes. Where the symbols are 0, 1, 2, ... an integer array is its own codes, -1 for missing."""
    if not np.iterable(sequences) or hasattr(sequences, "keys"):
        raise InputError(f"Give the sequences as a list or a 2-d array, not as {type(sequences).__name__}.")
    numbered = list(symbols) == list(range(len(symbols)))
    encoded = []
    for index, sequence in enumerate(read_strings(list(sequences), symbols)):
        if not np.iterable(sequence) or getattr(sequence, "ndim", 1) != 1:
            raise InputError(f"Sequence {index} is not a row of symbols. Give a list with one sequence a network.")
        try:
            if numbered and isinstance(sequence, np.ndarray) and sequence.dtype.kind in "iu":
                encoded.append(checked_codes(sequence, len(symbols)))
            else:
                encoded.append(encode(sequence, symbols))
        except (InputError, TypeError) as error:  # a TypeError is a symbol that is itself a list
            raise InputError(f"Sequence {index}: {error}") from None
    if not any(len(codes) > 1 for codes in encoded):
        raise InputError("No sequence has two symbols, so there is nothing to predict. Give a list of sequences.")
    return encoded


def checked_codes(codes: np.ndarray, symbols: int) -> np.ndarray:
    if len(codes) and (codes.min() < MISSING or codes.max() >= symbols):
        unknown = codes[(codes < MISSING) | (codes >= symbols)][0]
        raise InputError(f"Unknown symbol {unknown}: the symbols are 0 to {symbols - 1}.")
    return codes


def respond(
    wiring: Wiring,
    spans: tuple[int, ...],
    slow: np.ndarray,
    sequences: list[np.ndarray],
    *,
    learn: bool,
    keep: Keep,
    threads: int,
    progress: bool = False,
) -> Responses:
    """Give sequence i to a fresh network with the weights slow[i], and leave its final weights there."""
    if keep not in get_args(Keep):
        raise InputError(f"keep cannot be {keep!r}. {suggestion(keep, get_args(Keep))}")
    if not isinstance(threads, int | np.integer) or threads < 1:
        raise InputError(f"threads must be a whole number from 1 up (given: {threads!r}).")
    lengths = np.array([len(codes) for codes in sequences])
    has_outputs = keep == "outputs"
    has_strengths = keep != "weights"
    numbers_a_trial = {"outputs": wiring.symbols + 2, "strengths": 2, "weights": 0}[keep]
    order = np.argsort(-lengths, kind="stable")  # neighbours of like length leave few lanes idle
    batches = [order[first : first + LANES] for first in range(0, len(order), LANES)]
    kept = sum(int(lengths[batch[0]]) for batch in batches) * LANES * numbers_a_trial
    if kept > MAX_KEPT:
        raise InputError(
            f"keep={keep!r} would hold {kept:,} numbers, and the limit is {MAX_KEPT:,}. "
            "Keep less, or run fewer networks at a time."
        )
    outputs, strengths = [np.empty(0)] * len(sequences), [np.empty(0)] * len(sequences)

    def run_batch(batch: np.ndarray) -> int:
        lanes = Lanes(wiring, spans, slow[batch])
        streams = streams_for(wiring, [sequences[network] for network in batch], has_outputs, has_strengths)
        ends = sorted(set(lengths[batch].tolist()))
        for first, end in pairwise([0, *ends]):  # a network's weights are read when its sequence ends
            run(wiring, lanes.memory, streams, first, end, learn)
            ended = np.flatnonzero(lengths[batch] == end)
            slow[batch[ended]] = lanes.slow()[ended]
        for lane, network in enumerate(batch):
            outputs[network] = streams.outputs[: lengths[network], :, lane][:-1]
            strengths[network] = streams.strengths[: lengths[network], :, lane][1:]
        return len(batch)

    with ThreadPoolExecutor(threads) as pool, tqdm(total=len(order), unit="network", disable=not progress) as bar:
        for done in (pool.map if threads > 1 else map)(run_batch, batches):
            bar.update(done)
    if len(broken := np.flatnonzero(~np.isfinite(slow).all(axis=1))):
        raise InputError(f"The weights of network {broken[0]} are not finite. Lower the rates or the momentum.")
    return Responses(outputs if has_outputs else None, strengths if has_strengths else None)
