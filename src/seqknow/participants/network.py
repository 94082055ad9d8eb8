"""A participant whose learner is a recurrent network."""

import numpy as np

from seqknow.networks.network import Network
from seqknow.participants.generation import generate
from seqknow.participants.settings import Participants


def network_learner(
    stimuli: np.ndarray, sharpness: np.ndarray, draws: np.ndarray, symbols: int, people: Participants, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """As `lag_buffer`, with the Luce ratios of the network's outputs as the expectation."""
    network = Network(symbols, people.network.model_copy(update={"architecture": people.learner}), seed)
    seen, sharp, draw = stimuli.flatten(), sharpness.ravel(), draws.ravel()
    outputs = np.ones((len(seen) + 1, symbols))
    fed = 0
    for trial in np.flatnonzero(~np.isnan(sharp)).tolist():
        if trial > fed:
            outputs[fed + 1 : trial + 1] = network.feed(seen[fed:trial], learn=True)
        seen[trial] = generate(outputs[trial], int(seen[trial - 1]), sharp[trial], draw[trial])
        fed = trial + 1
        outputs[fed] = network.feed(seen[trial:fed], learn=False)[0]
    outputs[fed + 1 :] = network.feed(seen[fed:], learn=True)
    expectations = outputs[:-1] / outputs[:-1].sum(axis=1, keepdims=True)
    return expectations.reshape(*stimuli.shape, symbols), seen.reshape(stimuli.shape)
