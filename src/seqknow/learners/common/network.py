"""A network of `seqknow.networks` as a learner. The learner's name is that of the architecture."""

import numpy as np

from seqknow.learners.common.choice import generate
from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings
from seqknow.networks.network import Network
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import Trained, train_networks
from seqknow.settings import validated
from seqknow.symbols import MISSING

SEARCH = {
    "rate": [0.05, 0.15, 0.5],
    "loss": ["squared", "cross_entropy"],
    "initial_weights": [0.5, 2],
    "average": [0, 0.5],
}


def learn(trials: Trials, settings: LearnerSettings, seed: int) -> Learned:
    """The expectations are the Luce ratios of the outputs, with no running average. The context outlasts a break."""
    network = Network(trials.symbols, _network(settings), seed)
    seen = trials.stimuli.copy()
    outputs = np.ones((len(seen) + 1, trials.symbols))  # row t is from before trial t
    fed = 0
    for trial in np.flatnonzero(trials.generating).tolist():
        if trial > fed:
            outputs[fed + 1 : trial + 1] = network.feed(seen[fed:trial], learn=True)
        seen[trial] = generate(outputs[trial], trials, seen, trial)
        fed = trial + 1
        outputs[fed] = network.feed_unchecked(seen[trial:fed], learn=False)[0]
    outputs[fed + 1 :] = network.feed(seen[fed:], learn=True)
    return Learned(outputs[:-1] / outputs[:-1].sum(axis=1, keepdims=True), seen)


def predict(people: list[Trials], candidates: list[LearnerSettings], seeds: list[int]) -> list[np.ndarray]:
    """Each stimulus's Luce ratio after the running average, which is the networks' model of RT. NaN after a break.

    The people's networks are trained side by side. A missing symbol stands for each break, so that none learns a
    transition that nobody saw.
    """
    sequences = [np.insert(trials.stimuli, np.flatnonzero(trials.starts), MISSING) for trials in people]
    symbols = range(people[0].symbols)
    strengths = [np.full((len(candidates), len(sequence)), np.nan, np.float32) for sequence in sequences]
    networks = [_network(settings) for settings in candidates]
    # The running average has no bearing on learning, so a network without one can share the training of one with it.
    last_trained: dict[NetworkSettings, Trained] = {}
    for place in np.argsort([-network.average for network in networks], kind="stable"):
        network = networks[place]
        plain = network.model_copy(update={"average": 0.0})
        is_averaged = network.average > 0
        if is_averaged or plain not in last_trained:
            last_trained[plain] = train_networks(sequences, symbols, seed=seeds, keep="strengths", **dict(network))
        for person in range(len(people)):
            # Nothing predicts the first symbol.
            strengths[person][place, 1:] = last_trained[plain].strengths(person, averaged=is_averaged)
    predictions = []
    for trials, of_person in zip(people, strengths, strict=True):
        places = np.arange(len(trials.stimuli)) + np.cumsum(trials.starts)
        predictions.append(np.where(trials.starts, np.nan, of_person[:, places]).T)
    return predictions


def _network(settings: LearnerSettings) -> NetworkSettings:
    return validated(NetworkSettings, settings.network.model_dump() | {"architecture": settings.learner})
