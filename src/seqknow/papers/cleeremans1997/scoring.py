"""Training networks on embedded material, and scoring what they expect of each tail. Tables have Luce ratios x 100."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from seqknow.design.stimuli import grammar_of
from seqknow.networks.probe import probe
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import train_networks
from seqknow.papers.cleeremans1997.courses import LONGEST, Course, Stream, parts_of
from seqknow.symbols import encode

MEASURES = ("averaged", "plain", "probe")  # the paper's; that without the running average; the frozen probe
_MEASURE_LEVELS = pd.Categorical(MEASURES, categories=MEASURES)


class Scores(NamedTuple):
    """Each network's mean Luce ratio, or NaN where it met no such tail. The last axis is (likely, unlikely)."""

    averaged: np.ndarray  # networks x sessions x lengths x 2
    plain: np.ndarray  # likewise
    probe: np.ndarray  # networks x 1 x lengths x 2: it follows the last session


def train_and_score(course: Course, settings: NetworkSettings, seed: int, threads: int = 1) -> Scores:
    symbols = grammar_of(course.material).symbols
    outer = encode(parts_of(course.material).outer, symbols)
    sequences = [stream.codes for stream in course.training]
    trained = train_networks(
        sequences, range(len(symbols)), seed=seed, keep="strengths", threads=threads, **settings.model_dump()
    )
    probed = probe(trained, [stream.codes for stream in course.probes], threads=threads)

    averaged = []
    plain = []
    frozen = []
    for network, stream in enumerate(course.training):
        averaged.append(session_means(stream, trained.strengths(network), course.sessions))
        plain.append(session_means(stream, trained.strengths(network, averaged=False), course.sessions))
        frozen.append([probe_means(course.probes[network], probed.outputs[network], outer)])
    return Scores(np.array(averaged), np.array(plain), np.array(frozen))


def by_session(ratios: np.ndarray) -> pd.DataFrame:
    """One measure of `Scores`, with a row for each network, session and length."""
    return _as_table(_in_points(ratios), "session", np.arange(1, ratios.shape[1] + 1))


def at_the_end(scores: Scores, final_sessions: int) -> pd.DataFrame:
    """The means over the final sessions, with a row for each network, measure and length."""
    means = []
    for ratios in scores:
        final = _in_points(ratios[:, -final_sessions:])
        means.append(_mean(np.nansum(final, axis=1), np.isfinite(final).sum(axis=1)))
    return _as_table(np.stack(means, axis=1), "measure", _MEASURE_LEVELS)


def final_scores(
    course: Course, settings: NetworkSettings, final_sessions: int, seed: int, **changes: Any
) -> pd.DataFrame:
    """The scores at the end of training, for networks whose `settings` have these `changes`."""
    final_tails = [stream.from_session(course.sessions - final_sessions) for stream in course.training]
    scores = train_and_score(replace(course, training=final_tails), settings.model_copy(update=changes), seed)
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
    return _mean(sums, np.bincount(cells[known], minlength=cell_count))


def _mean(sums: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return sums / np.where(counts > 0, counts, np.nan)


def _in_points(ratios: np.ndarray) -> np.ndarray:
    """The ratios x 100, with the advantage added on the last axis."""
    likely = 100 * ratios[..., 0]
    unlikely = 100 * ratios[..., 1]
    return np.stack([likely, unlikely, likely - unlikely], axis=-1)


def _as_table(points: np.ndarray, factor: str, levels: np.ndarray | pd.Categorical) -> pd.DataFrame:
    """`points` is networks x the levels of the factor x lengths x (likely, unlikely, advantage)."""
    network, level, length = np.indices(points.shape[:3]).reshape(3, -1)
    likely, unlikely, advantage = points.reshape(-1, 3).T
    return pd.DataFrame(
        {
            "network": network,
            factor: levels[level],
            "embedding_length": length + 1,
            "likely": likely,
            "unlikely": unlikely,
            "advantage": advantage,
        }
    )
