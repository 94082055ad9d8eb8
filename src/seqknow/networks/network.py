"""One network that is given its symbols as they come, as a simulated participant is."""

from collections.abc import Sequence

import numpy as np

from seqknow.errors import InputError
from seqknow.networks.kernel import Streams
from seqknow.networks.lanes import Lanes, initial_weights, wiring_for
from seqknow.networks.sequences import checked_codes
from seqknow.networks.settings import NetworkSettings

_FIRST_LANE = np.zeros(1, np.int64)
_NO_STRENGTHS = np.empty((0, 2), np.float32)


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
        self._lanes = Lanes(wiring, settings.memory_spans, initial_weights(wiring, settings.initial_weights, [seed]))

    def feed(self, codes: Sequence[int] | np.ndarray, learn: bool = True) -> np.ndarray:
        """The output activations after each code (codes x symbols), which predict the next. State carries over.

        With `learn`, each code is also the target of the prediction before it, even one from the last call. Without,
        no weight changes: the fast ones do not decay either.
        """
        given, symbols = np.asarray(codes), self._lanes.wiring.symbols
        if given.ndim != 1 or (len(given) and given.dtype.kind not in "iu"):
            raise InputError(f"Codes must be a row of whole numbers (given: {given.dtype} of shape {given.shape}).")
        return self.feed_unchecked(checked_codes(given, symbols).astype(np.int16), bool(learn))

    def feed_unchecked(self, codes: np.ndarray, learn: bool) -> np.ndarray:
        """As `feed`, for int16 codes that are known to be valid. Checking one code takes longer than feeding it."""
        outputs = np.empty((len(codes), self._lanes.wiring.symbols), np.float32)
        self._lanes.advance(Streams(codes, _FIRST_LANE, outputs, _NO_STRENGTHS), len(codes), learn)
        return outputs
