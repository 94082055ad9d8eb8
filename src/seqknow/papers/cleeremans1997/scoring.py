"""Training networks on embedded material, and scoring what they expect of each tail. Scores are Luce ratios x 100."""

from typing import Any

import numpy as np
import pandas as pd

from seqknow.design.stimuli import grammar_of
from seqknow.networks.probe import probe
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import train_networks
from seqknow.papers.cleeremans1997.courses import LONGEST, Course, Stream, parts_of
from seqknow.symbols import encode

MEASURES = ("averaged", "plain", "probe")  # the paper's; that without the running average; the frozen probe


def train_and_score(course: Course, settings: NetworkSettings, seed: int, threads: int = 1) -> pd.DataFrame:
    """A row for each network, measure, session and length. The probe follows the last session, and stands under it."""
    symbols = grammar_of(course.material).symbols
    outer = encode(parts_of(course.material).outer, symbols)
    sequences = [stream.codes for stream in course.training]
    trained = train_networks(
        sequences, range(len(symbols)), seed=seed, keep="strengths", threads=threads, **settings.model_dump()
    )
    probed = probe(trained, [stream.codes for stream in course.probes], threads=threads)

    scores = []
    for network, stream in enumerate(course.training):
        averaged = session_means(stream, trained.strengths(network), course.sessions)
        plain = session_means(stream, trained.strengths(network, averaged=False), course.sessions)
        frozen = probe_means(course.probes[network], probed.outputs[network], outer)
        scores.append([*averaged, *plain, frozen])
    return _as_table(np.array(scores), course.sessions)


def at_the_end(scores: pd.DataFrame, final_sessions: int) -> pd.DataFrame:
    """Each network's scores, averaged over the final sessions."""
    is_final = scores["session"] > scores["session"].max() - final_sessions
    final = scores[is_final].drop(columns="session")
    return final.groupby(["network", "measure", "embedding_length"], observed=True, as_index=False).mean()


def final_scores(
    course: Course, settings: NetworkSettings, final_sessions: int, seed: int, **changes: Any
) -> pd.DataFrame:
    """The scores at the end of training, for networks whose `settings` have these `changes`."""
    scores = train_and_score(course, settings.model_copy(update=changes), seed)
    return at_the_end(scores, final_sessions)


def session_means(stream: Stream, values: np.ndarray, sessions: int) -> np.ndarray:
    """The mean for the tails that came, as sessions x lengths x (likely, unlikely). `values` begins at trial 2."""
    shape = (sessions, LONGEST, 2)
    cells = np.ravel_multi_index((stream.session, stream.length - 1, stream.unlikely), shape)
    return _cell_means(cells, values[stream.trial - 1], sessions * LONGEST * 2).reshape(shape)


def probe_means(stream: Stream, outputs: np.ndarray, outer: np.ndarray) -> np.ndarray:
    """The mean Luce ratios of the likely and of the unlikely tails wherever a tail was due, as lengths x 2.

    Both are read at the same moments, whichever came, which keeps the luck of the draw out of their difference.
    `outer` has the codes of the heads and tails, in which a head's likely tail is the next one.
    """
    before_tails = outputs[stream.trial - 1]
    luce_ratios = before_tails[:, outer] / before_tails.sum(axis=1, keepdims=True)

    head_codes = stream.codes[stream.trial - stream.length - 1]
    heads = (head_codes[:, None] == outer).argmax(axis=1)  # as places in `outer`
    possible_tails = (heads[:, None] + np.arange(1, len(outer))) % len(outer)  # the likely one first
    ratios = np.take_along_axis(luce_ratios, possible_tails, axis=1)

    likely = _cell_means(stream.length - 1, ratios[:, 0], LONGEST)
    unlikely = _cell_means(stream.length - 1, ratios[:, 1:].mean(axis=1), LONGEST)
    return np.column_stack([likely, unlikely])


def _cell_means(cells: np.ndarray, values: np.ndarray, cell_count: int) -> np.ndarray:
    """The mean of the values in each cell, or NaN where it has none."""
    known = ~np.isnan(values)
    sums = np.bincount(cells[known], values[known], cell_count)
    counts = np.bincount(cells[known], minlength=cell_count)
    return sums / np.where(counts > 0, counts, np.nan)


def _as_table(scores: np.ndarray, sessions: int) -> pd.DataFrame:
    """`scores` is networks x rows x lengths x 2. The rows are the sessions of two measures, and then the probe."""
    network, row, length = np.indices(scores.shape[:3]).reshape(3, -1)
    measure, session = np.divmod(row, sessions)
    likely, unlikely = 100 * scores.reshape(-1, 2).T
    return pd.DataFrame(
        {
            "network": network,
            "measure": pd.Categorical.from_codes(measure, MEASURES),
            "session": np.where(measure == MEASURES.index("probe"), sessions, session + 1),
            "embedding_length": length + 1,
            "likely": likely,
            "unlikely": unlikely,
            "advantage": likely - unlikely,
        }
    )
