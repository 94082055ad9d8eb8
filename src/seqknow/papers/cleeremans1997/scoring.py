"""Training networks on embedded material, and scoring what they expect of each tail. Scores are Luce ratios x 100."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from seqknow.analysis.trial_labels import embeddings
from seqknow.design.settings import Design, Group
from seqknow.design.stimuli import Stimuli, grammar_of
from seqknow.errors import InputError
from seqknow.material import Embedded, Material
from seqknow.networks.probe import probe
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import train_networks
from seqknow.papers.cleeremans1997.settings import Scoring
from seqknow.seeds import derive
from seqknow.symbols import encode

LENGTHS = 4  # of embedding that are scored
MEASURES = ("averaged", "plain", "probe")  # the paper's; that without the running average; the frozen probe


@dataclass(frozen=True)
class Stream:
    """One learner's stimuli. The other arrays describe its tails, of up to LENGTHS embedded tokens."""

    codes: np.ndarray
    trial: np.ndarray
    session: np.ndarray  # from 0
    length: np.ndarray
    unlikely: np.ndarray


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
    return material.model_copy(update={"embedded": parts_of(material).model_copy(update={"favour": favour})})


def stream(codes: np.ndarray, starts: np.ndarray, session: np.ndarray, parts: Embedded, symbols: list[str]) -> Stream:
    found = embeddings(codes, starts, parts, symbols)
    length = np.asarray(found["embedding_length"])
    trial = np.flatnonzero((length >= 1) & (length <= LENGTHS))
    return Stream(codes, trial, session[trial], length[trial].astype(int), pd.Categorical(found["tail"]).codes[trial])


def draw_streams(material: Material, design: Design, group: Group, seeds: list[int], shuffle: int = 0) -> list[Stream]:
    """A stream for each seed, drawn as a participant's is. The blocks of the first `shuffle` sessions are shuffled."""
    stimuli, parts = Stimuli(material, design, group), parts_of(material)
    symbols = list(map(str, stimuli.symbols))
    block, trial = np.indices((design.blocks, design.block_length(group))).reshape(2, -1)
    starts = trial == 0
    session = design.session_of(block + 1) - 1  # both are counted from 0 here
    streams = []
    for seed in seeds:
        codes = stimuli.draw(seed)
        if shuffle:
            np.random.default_rng(derive(seed, "order")).shuffle(codes[: shuffle * design.blocks_per_session])
        streams.append(stream(codes.ravel(), starts, session, parts, symbols))
    return streams


def draw_course(
    material: Material,
    design: Design,
    group: Group,
    networks: int,
    probing: Scoring,
    seed: int,
    own: Sequence[Stream] = (),
    shuffle: int = 0,
) -> Course:
    """The streams in `own`, and further ones up to the number of `networks`."""
    further = [derive(seed, "training", network) for network in range(len(own), networks)]
    training = [*own, *draw_streams(material, design, group, further, shuffle)]
    plain = Group(size=1)
    block = Design(blocks_per_session=1, trials=probing.probe_trials, groups={"probe": plain})
    fresh = [derive(seed, "probe", network) for network in range(len(training))]
    return Course(material, design.sessions, training, draw_streams(favouring(material, 1), block, plain, fresh))


def train_and_score(course: Course, settings: NetworkSettings, seed: int, threads: int = 1) -> pd.DataFrame:
    """A row for each network, measure, session and length. The probe follows the last session, and stands under it."""
    symbols = grammar_of(course.material).symbols
    codes = [own.codes for own in course.training]
    trained = train_networks(
        codes, range(len(symbols)), seed=seed, keep="strengths", threads=threads, **settings.model_dump()
    )
    probed = probe(trained, [own.codes for own in course.probes], threads=threads)
    outer = encode(parts_of(course.material).outer, symbols)
    scores = np.array(
        [
            [
                *session_means(training, trained.strengths(network), course.sessions),
                *session_means(training, trained.strengths(network, averaged=False), course.sessions),
                probe_means(fresh, probed.outputs[network], outer),
            ]
            for network, (training, fresh) in enumerate(zip(course.training, course.probes, strict=True))
        ]
    )
    network, row, length = np.indices(scores.shape[:3]).reshape(3, -1)
    measure, session = np.divmod(row, course.sessions)
    likely, unlikely = 100 * scores.reshape(-1, 2).T
    return pd.DataFrame(
        {
            "network": network,
            "measure": pd.Categorical.from_codes(measure, MEASURES),
            "session": np.where(measure == MEASURES.index("probe"), course.sessions, session + 1),
            "embedding_length": length + 1,
            "likely": likely,
            "unlikely": unlikely,
            "advantage": likely - unlikely,
        }
    )


def at_the_end(scores: pd.DataFrame, probing: Scoring) -> pd.DataFrame:
    """Each network's scores, averaged over the final sessions."""
    final = scores[scores["session"] > scores["session"].max() - probing.final_sessions].drop(columns="session")
    return final.groupby(["network", "measure", "embedding_length"], observed=True, as_index=False).mean()


def final_scores(
    course: Course, settings: NetworkSettings, probing: Scoring, seed: int, **changes: Any
) -> pd.DataFrame:
    """`at_the_end` of training, for networks whose `settings` have these `changes`."""
    return at_the_end(train_and_score(course, settings.model_copy(update=changes), seed), probing)


def session_means(own: Stream, strengths: np.ndarray, sessions: int) -> np.ndarray:
    """The mean for the tails that came, as sessions x lengths x (likely, unlikely). `strengths` begins at trial 2."""
    cells = (own.session * LENGTHS + own.length - 1) * 2 + own.unlikely
    return _means(cells, strengths[own.trial - 1], sessions * LENGTHS * 2).reshape(sessions, LENGTHS, 2)


def probe_means(own: Stream, outputs: np.ndarray, outer: np.ndarray) -> np.ndarray:
    """The mean Luce ratios of the likely and of the unlikely tails wherever a tail was due, as lengths x 2.

    Both are read at the same moments, whichever came, which keeps the luck of the draw out of their difference.
    """
    due = outputs[own.trial - 1]
    ratios = due[:, outer] / due.sum(axis=1, keepdims=True)
    head = (own.codes[own.trial - own.length - 1, None] == outer).argmax(axis=1)
    tails = np.take_along_axis(ratios, (head[:, None] + np.arange(1, len(outer))) % len(outer), axis=1)
    return np.column_stack([_means(own.length - 1, x, LENGTHS) for x in (tails[:, 0], tails[:, 1:].mean(axis=1))])


def _means(cells: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    known = ~np.isnan(values)
    counts = np.bincount(cells[known], minlength=size)
    return np.bincount(cells[known], values[known], size) / np.where(counts, counts, np.nan)
