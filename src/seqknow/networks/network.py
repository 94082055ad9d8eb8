"""One network that is given its symbols as they come, as a simulated participant is."""

from collections.abc import Sequence

import numpy as np

from seqknow.errors import InputError
from seqknow.networks.kernel import run
from seqknow.networks.lanes import Lanes, initial_weights, streams_for, wiring_for
from seqknow.networks.sequences import checked_codes
from seqknow.networks.settings import NetworkSettings


class Network:
    """The network that `train_networks` makes from `seed=[seed]`, for the codes 0 to `symbols` - 1.

    Args:
        symbols: The number of symbols.
        settings: The architecture and all else that defines the network.
        seed: Of its first weights.

    Example:
        >>> network = Network(3, NetworkSettings(), seed=0)
        >>> outputs = network.feed([0, 1, 2] * 500)
        >>> outputs.shape, int(outputs[-1].argmax())
        ((1500, 3), 0)
    """

    def __init__(self, symbols: int, settings: NetworkSettings, seed: int) -> None:
        wiring = wiring_for(symbols, settings)
        self.lanes = Lanes(wiring, settings.memory_spans, initial_weights(wiring, settings.initial_weights, [seed]))

    def feed(self, codes: Sequence[int] | np.ndarray, learn: bool = True) -> np.ndarray:
        """The output activations after each code (codes x symbols), which predict the next. State carries over.

        With `learn`, each code is also the target of the prediction before it, even one from the last call. Without,
        no weight changes: the fast ones do not decay either.
        """
        given = np.asarray(codes)
        wiring = self.lanes.wiring
        if given.ndim != 1 or (len(given) and given.dtype.kind not in "iu"):
            raise InputError(f"Codes must be a row of whole numbers (given: {given.dtype} of shape {given.shape}).")
        streams = streams_for(wiring, [checked_codes(given, wiring.symbols)], outputs=True, strengths=False)
        run(wiring, self.lanes.memory, streams, 0, len(given), bool(learn))
        return streams.outputs[:, :, 0]
