from collections import defaultdict

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.design.settings import Group
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import train_networks
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.courses import draw_course, draw_streams, favouring
from seqknow.papers.cleeremans1997.scoring import (
    Scores,
    at_the_end,
    by_session,
    final_scores,
    probe_means,
    train_and_score,
)

OUTER = np.arange(3)


@pytest.fixture
def short(paper):
    return paper.design.model_copy(update={"sessions": 2, "blocks_per_session": 10})


def tails_by_hand(codes, block):
    """(trial, length, head) for each tail whose head is in its block."""
    for trial, code in enumerate(codes):
        if trial % block == 0:
            head = None
        if code < 3:
            if head is not None and trial - head - 1 <= 4:
                yield trial, trial - head - 1, codes[head]
            head = trial


def test_measure_without_the_average_matches_a_count_by_hand(paper, short):
    course = draw_course(paper.material, short, Group(size=1), 2, probe_trials=3000, seed=1)
    scores = by_session(train_and_score(course, NetworkSettings(), seed=2).plain).query("network == 1")
    codes = course.training[1].codes
    outputs = train_networks([stream.codes for stream in course.training], range(6), seed=2).outputs[1]
    ratios = defaultdict(list)
    for trial, length, head in tails_by_hand(codes, short.trials):
        kind = "likely" if codes[trial] == (head + 1) % 3 else "unlikely"
        ratios[trial // 1500 + 1, length, kind].append(outputs[trial - 1, codes[trial]] / outputs[trial - 1].sum())
    assert len(scores) == 8
    for row in scores.itertuples():
        expected = [100 * np.mean(ratios[row.session, row.embedding_length, kind]) for kind in ("likely", "unlikely")]
        assert [row.likely, row.unlikely] == pytest.approx(expected, rel=1e-5)


def test_probe_reads_the_tails_that_the_head_makes_likely_and_unlikely(paper, short):
    (stream,) = draw_streams(paper.material, short, Group(size=1), [3])
    outputs = np.zeros((len(stream.codes) - 1, 6))
    for trial, length, head in tails_by_hand(stream.codes, short.trials):
        outputs[trial - 1, [(head + 1) % 3, (head + 2) % 3, 5]] = length, 1, 9 - length
    assert probe_means(stream, outputs, OUTER) == pytest.approx(np.array([[1, 1], [2, 1], [3, 1], [4, 1]]) / 10)


def test_a_network_without_memory_gains_from_hints_in_training_but_not_on_the_probe(paper):
    course = draw_course(favouring(paper.material, 4), paper.design, Group(size=1), 16, probe_trials=3000, seed=1)
    scores = final_scores(course, NetworkSettings(), final_sessions=2, seed=1, memory_spans=(1,)).query(
        "embedding_length == 1"
    )
    means = scores.groupby("measure")["advantage"].mean()
    assert means["plain"] > 1.5
    assert abs(means["probe"]) < 0.3


def test_shuffling_reorders_only_the_early_blocks(paper):
    group = paper.design.groups["Incremental"]
    plain, mixed = (
        draw_streams(paper.material, paper.design, group, [1], shuffle)[0].codes.reshape(200, 150) for shuffle in (0, 8)
    )
    assert np.array_equal(plain[160:], mixed[160:])
    assert sorted(map(bytes, plain[:160])) == sorted(map(bytes, mixed[:160]))
    assert (plain[:160] != mixed[:160]).any(axis=1).mean() > 0.9


def test_networks_are_independent_of_how_many_there_are(paper, short):
    few, many = (draw_course(paper.material, short, Group(size=1), n, probe_trials=3000, seed=1) for n in (2, 20))
    assert len({stream.codes.tobytes() for stream in (*many.training, *many.probes)}) == 40
    first, second = train_and_score(few, NetworkSettings(), 1), train_and_score(many, NetworkSettings(), 1, threads=2)
    for of_few, of_many in zip(first, second, strict=True):
        np.testing.assert_array_equal(of_few, of_many[:2])


def test_the_end_is_the_mean_of_the_final_sessions_that_have_a_score():
    averaged, plain = np.random.default_rng(0).random((2, 3, 5, 4, 2))
    averaged[0, 4, 1, 0] = averaged[1, 3:, 2] = np.nan
    end = at_the_end(Scores(averaged, plain, plain[:, :1]), final_sessions=2).set_index(["measure"])
    for measure, ratios in {"averaged": averaged[:, 3:], "plain": plain[:, 3:], "probe": plain[:, :1]}.items():
        means = by_session(ratios).drop(columns="session").groupby(["network", "embedding_length"]).mean()
        pd.testing.assert_frame_equal(end.loc[measure].reset_index(drop=True), means.reset_index())


def test_final_scores_are_those_of_scoring_every_session(paper, short):
    course = draw_course(paper.material, short, Group(size=1), 2, probe_trials=300, seed=1)
    every_session = train_and_score(course, NetworkSettings(), seed=2)
    pd.testing.assert_frame_equal(final_scores(course, NetworkSettings(), 1, seed=2), at_the_end(every_session, 1))


def test_summary_has_the_t_interval_and_skips_empty_cells():
    values = [1.0, 4.0, 2.5, 7.0]
    frame = pd.DataFrame({"cell": list("aaaaab"), "likely": 0.0, "unlikely": 0.0, "advantage": [*values, np.nan, 1]})
    first, second = summarise(frame, ["cell"]).itertuples()
    assert first.advantage + first.half_width == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval().high)
    assert (first.n, second.n) == (4, 1)
    assert np.isnan(second.half_width)
