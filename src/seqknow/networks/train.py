"""Train networks to predict the next symbol, one sequence a network."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from seqknow.errors import InputError, listing
from seqknow.networks.lanes import Weights, by_layer, checked_seed, initial_weights, weight_count, wiring_for
from seqknow.networks.sequences import MAX_KEPT, Keep, Responses, encode_all, respond
from seqknow.networks.settings import NetworkSettings
from seqknow.seeds import derive
from seqknow.settings import validated
from seqknow.symbols import MAX_SYMBOLS, label, listed_symbols


@dataclass(frozen=True, eq=False)
class Trained(Responses):
    """Networks after training, with their responses on the way."""

    symbols: tuple[Any, ...]
    settings: NetworkSettings
    weights: Weights = field(repr=False)

    def __len__(self) -> int:
        return len(self.weights.hidden)


def train_networks(
    sequences: Iterable[Any],
    symbols: Iterable[Any],
    architecture: str = "srn",
    hidden: int = 15,
    seed: int | Sequence[int] | np.ndarray = 0,
    *,
    keep: Keep = "outputs",
    threads: int = 1,
    progress: bool = False,
    **settings: Any,
) -> Trained:
    """Train one network on each sequence to predict its next symbol, a trial at a time.

    A network's result depends on nothing but its seed, its sequence and the settings.

    Args:
        sequences: A list of strings, lists or arrays, of any lengths, or a 2-d array. None or NaN is a missing symbol.
        symbols: The alphabet, in the order of the networks' units.
        architecture: "srn", "aarn", "jordan" or "buffer".
        hidden: The number of hidden units.
        seed: One number, and network i starts from `derive(seed, i)`; or a seed for each network.
        keep: "outputs" keeps everything. To save memory, "strengths" drops the outputs, and "weights" both.
        threads: The number of cores to use.
        progress: Whether to show a bar.
        **settings: The other fields of `NetworkSettings`, such as `rate`.

    Returns:
        The trained networks. `outputs[i]` is (trials - 1) x symbols, and its row t predicts symbol t + 1.
        `strengths(i)` has the Luce ratio of each symbol but the first. `weights.hidden` and `weights.output` are the
        slow weights, as networks x units x sources.

    Example:
        >>> trained = train_networks(["ABC" * 500], symbols="ABC")
        >>> trained.outputs[0].shape
        (1499, 3)
        >>> int(trained.outputs[0][-1].argmax())  # after a B, it expects the C
        2
    """
    chosen = validated(NetworkSettings, {"architecture": architecture, "hidden": hidden, **settings})
    alphabet = _checked_symbols(symbols)
    wiring = wiring_for(len(alphabet), chosen)
    codes = encode_all(sequences, alphabet)
    if (count := len(codes) * weight_count(wiring)) > MAX_KEPT:
        raise InputError(f"The networks have {count:,} weights, and the limit is {MAX_KEPT:,}. Train fewer at a time.")
    slow = initial_weights(wiring, chosen.initial_weights, _seeds(seed, len(codes)))
    responses = respond(
        wiring, chosen.memory_spans, slow, codes, learn=True, keep=keep, threads=threads, progress=progress
    )
    return Trained(**vars(responses), symbols=alphabet, settings=chosen, weights=by_layer(wiring, slow))


def _checked_symbols(symbols: Iterable[Any]) -> tuple[Any, ...]:
    if not np.iterable(symbols) or isinstance(symbols, set | frozenset):  # a set's order changes from run to run
        raise InputError(f"List the symbols in order, such as 'ABCD' or range(6) (given: {symbols!r}).")
    alphabet = tuple(islice(listed_symbols(symbols), MAX_SYMBOLS + 1))  # enough to see that there are too many
    if len(set(map(label, alphabet))) < len(alphabet):
        raise InputError(f"A symbol is listed twice: {listing(alphabet, 30)}.")
    return alphabet


def _seeds(seed: Any, networks: int) -> list[int]:
    if isinstance(seed, str) or not np.iterable(seed):
        return [derive(checked_seed(seed), network) for network in range(networks)]
    if len(seeds := list(seed)) != networks:
        raise InputError(f"There are {len(seeds)} seeds for {networks} sequences. Give one seed, or one a sequence.")
    return seeds
