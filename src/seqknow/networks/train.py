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
from seqknow.symbols import MAX_SYMBOLS, label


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
    """Train one network on each sequence, a trial at a time. `settings` are the other fields of `NetworkSettings`.

    Network i starts from `derive(seed, i)`, or from `seed[i]`, and its result depends on nothing but that seed, its
    sequence and the settings. To save memory, `keep` "strengths" (and weights) or "weights" alone.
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
    alphabet = tuple(islice(symbols, MAX_SYMBOLS + 1))  # enough to see that there are too many
    if len(set(map(label, alphabet))) < len(alphabet):
        raise InputError(f"A symbol is listed twice: {listing(alphabet, 30)}.")
    return alphabet


def _seeds(seed: Any, networks: int) -> list[int]:
    if isinstance(seed, str) or not np.iterable(seed):
        return [derive(checked_seed(seed), network) for network in range(networks)]
    if len(seeds := list(seed)) != networks:
        raise InputError(f"There are {len(seeds)} seeds for {networks} sequences. Give one seed, or one a sequence.")
    return seeds
