"""The frozen probe: what trained networks know, free of the priming by recent trials."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from seqknow.errors import InputError
from seqknow.networks.lanes import wiring_for
from seqknow.networks.sequences import Keep, Responses, encode_all, respond
from seqknow.networks.train import Trained


def probe(trained: Trained, sequences: Iterable[Any], *, keep: Keep = "outputs", threads: int = 1) -> Responses:
    """Responses from the slow weights alone, from a fresh context, with no learning and no running average.

    A network whose memory was limited keeps the last of its `memory_spans`.

    Args:
        trained: What `train_networks` returned.
        sequences: A list of one sequence for all the networks, or of one for each.
        keep, threads: As for `train_networks`.

    Returns:
        `outputs[i]` and `strengths(i)` for each network, as `train_networks` gives them.

    Example:
        >>> from seqknow.networks.train import train_networks
        >>> trained = train_networks(["ABC" * 500], symbols="ABC")
        >>> (probe(trained, ["ABCAC"]).strengths(0) > 0.5).tolist()  # the last C is a surprise
        [True, True, True, False]
    """
    codes = encode_all(sequences, trained.symbols)
    if len(codes) not in (1, len(trained)):
        raise InputError(f"There are {len(codes)} sequences for {len(trained)} networks. Give one, or one a network.")
    settings = trained.settings.model_copy(update={"average": 0.0, "momentum": 0.0})
    wiring = wiring_for(len(trained.symbols), settings)
    slow = np.hstack([layer.reshape(len(trained), -1) for layer in trained.weights])
    each = codes * (len(trained) // len(codes))
    return respond(wiring, settings.memory_spans[-1:], slow, each, learn=False, keep=keep, threads=threads)
