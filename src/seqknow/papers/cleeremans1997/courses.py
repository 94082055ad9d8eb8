"""The embedded material on which networks are trained and probed, with the place and the kind of each tail."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seqknow.analysis.trial_labels import embeddings
from seqknow.design.settings import Design, Group
from seqknow.design.stimuli import Stimuli
from seqknow.errors import InputError
from seqknow.material import Embedded, Material
from seqknow.seeds import derive

LONGEST = 4  # of the embeddings that are scored
STEADY = Group(size=1)  # no schedule: the material's own loop probability throughout


@dataclass(frozen=True)
class Stream:
    """One learner's stimuli. The other arrays have an element for each tail of up to LONGEST embedded tokens."""

    codes: np.ndarray
    trial: np.ndarray  # the tail's place in `codes`
    session: np.ndarray  # from 0
    length: np.ndarray
    unlikely: np.ndarray  # 1 or 0

    def from_session(self, first: int) -> "Stream":
        """The same stimuli, with only the tails of that session and the later ones."""
        kept = np.flatnonzero(self.session >= first)
        return Stream(self.codes, self.trial[kept], self.session[kept], self.length[kept], self.unlikely[kept])


@dataclass(frozen=True)
class Course:
    """The material of a set of networks: for each, one stream to learn from and a neutral one for the probe."""

    material: Material
    sessions: int
    training: Sequence[Stream]
    probes: Sequence[Stream]


def parts_of(material: Material) -> Embedded:
    if not material.embedded:
        raise InputError("Only `embedded` material has likely and unlikely tails.")
    return material.embedded


def favouring(material: Material, favour: float) -> Material:
    """The material with each head's own token `favour` times as likely as another. 1 makes embeddings neutral."""
    parts = parts_of(material).model_copy(update={"favour": favour})
    return material.model_copy(update={"embedded": parts})


def stream_of(
    codes: np.ndarray, starts: np.ndarray, session: np.ndarray, parts: Embedded, symbols: list[str]
) -> Stream:
    """`starts` marks the trials that begin a run, and `session` has each trial's session."""
    labels = embeddings(codes, starts, parts, symbols)
    length = np.asarray(labels["embedding_length"])
    unlikely = pd.Categorical(labels["tail"]).codes
    tails = np.flatnonzero((length >= 1) & (length <= LONGEST))
    return Stream(codes, tails, session[tails], length[tails].astype(int), unlikely[tails])


def draw_streams(
    material: Material, design: Design, group: Group, seeds: list[int], shuffled_sessions: int = 0
) -> list[Stream]:
    """A stream for each seed, drawn as a participant's is. The blocks of the first `shuffled_sessions` are mixed."""
    stimuli = Stimuli(material, design, group)
    symbols = list(map(str, stimuli.symbols))
    block, trial = np.indices((design.blocks, design.block_length(group))).reshape(2, -1)
    starts = trial == 0
    session = design.session_of(block + 1) - 1  # both are counted from 0 here
    streams = []
    for seed in seeds:
        blocks = stimuli.draw(seed)
        if shuffled_sessions:
            early_blocks = blocks[: shuffled_sessions * design.blocks_per_session]
            np.random.default_rng(derive(seed, "order")).shuffle(early_blocks)
        streams.append(stream_of(blocks.ravel(), starts, session, parts_of(material), symbols))
    return streams


def draw_course(
    material: Material,
    design: Design,
    group: Group,
    network_count: int,
    probe_trials: int,
    seed: int,
    given: Sequence[Stream] = (),
    shuffled_sessions: int = 0,
) -> Course:
    """The `given` streams, such as the participants', and further ones until every network has one."""
    training_seeds = [derive(seed, "training", network) for network in range(len(given), network_count)]
    training = [*given, *draw_streams(material, design, group, training_seeds, shuffled_sessions)]

    one_block = Design(blocks_per_session=1, trials=probe_trials, groups={"probe": STEADY})
    probe_seeds = [derive(seed, "probe", network) for network in range(len(training))]
    probes = draw_streams(favouring(material, 1), one_block, STEADY, probe_seeds)
    return Course(material, design.sessions, training, probes)
