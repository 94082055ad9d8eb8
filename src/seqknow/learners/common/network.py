"""A network of `seqknow.networks` as a learner. The learner's name is that of the architecture."""

import numpy as np

from seqknow.compiled import kernel
from seqknow.learners.common.choice import generate
from seqknow.learners.common.interface import Learned, Trials
from seqknow.learners.common.settings import LearnerSettings
from seqknow.networks.kernel import Memory, Streams, Wiring, run
from seqknow.networks.lanes import streams_for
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
    lanes = Network(trials.symbols, _network(settings), seed).lanes
    streams = streams_for(lanes.wiring, [trials.stimuli], outputs=True, strengths=False)
    seen = trials.stimuli.copy()
    _watch_and_generate(lanes.wiring, lanes.memory, streams, trials, seen)
    outputs = np.ones((len(seen), trials.symbols))  # row t is from before trial t
    outputs[1:] = streams.outputs[:-1, :, 0]
    return Learned(outputs / outputs.sum(axis=1, keepdims=True), seen)


@kernel
def _watch_and_generate(wiring: Wiring, memory: Memory, streams: Streams, trials: Trials, seen: np.ndarray) -> None:
    """Run the network in the first lane through all the trials. What it generates goes into `seen` and its stream."""
    expectation = np.empty(trials.symbols)
    first = 0  # of the trials that it has not had yet
    for end in range(1, len(seen) + 1):
        is_generated = trials.generating[first]
        if is_generated:
            for symbol in range(trials.symbols):
                expectation[symbol] = streams.outputs[first - 1, symbol, 0]
            seen[first] = generate(expectation, trials, seen, first)
            streams.codes[first, 0] = seen[first]
        if is_generated or end == len(seen) or trials.generating[end]:  # stimuli are given a stretch at a time
            run(wiring, memory, streams, first, end, not is_generated)
            first = end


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
