import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.learners.common.interface import watched
from seqknow.learners.common.run import learn, predict
from seqknow.learners.common.settings import LearnerSettings
from seqknow.study.pipeline import pipeline_of
from tests.study.samples import ARCS, design, study


def by_brute_force(trials, rate, forgetting, context):
    """Every count is summed afresh from the earlier trials, each faded by the stimuli that have come since."""
    expectations, past, recent = [], [], ()
    for stimulus, starts in zip(trials.stimuli, trials.starts, strict=True):
        recent = () if starts else recent
        p = np.full(trials.symbols, 1 / trials.symbols)
        for length in range(min(context, len(recent)) + 1):
            counts = np.zeros(trials.symbols)
            for age, (before, symbol) in enumerate(reversed(past), start=1):
                if before[:length] == recent[:length]:
                    counts[symbol] += rate * (1 - forgetting) ** age
            p = (counts + p) / (counts.sum() + 1)
        expectations.append(p)
        if stimulus >= 0:
            past.append((recent, stimulus))
        recent = (stimulus, *recent[:context]) if stimulus >= 0 else ()
    return np.array(expectations)


@settings(max_examples=25, deadline=None)
@given(
    st.lists(st.tuples(st.integers(-1, 2), st.sampled_from([False] * 6 + [True])), min_size=1, max_size=40),
    st.lists(st.tuples(st.floats(0, 1), st.floats(0, 0.5), st.integers(0, 3)), min_size=1, max_size=10),
)
def test_against_brute_force(rows, values):
    trials = watched(3, *np.array(rows).T)
    candidates = [LearnerSettings(learner="ngram", rate=r, forgetting=f, context=c) for r, f, c in values]
    [searched] = predict([trials], candidates, [0])
    for place, candidate in enumerate(candidates):
        learned = learn(trials, candidate, 0)
        np.testing.assert_allclose(learned.expectations, by_brute_force(trials, *values[place]), 1e-10)
        np.testing.assert_allclose(searched[:, place], learned.of_seen(), 1e-6)


def test_counts_survive_the_change_of_their_unit():
    """At this rate of forgetting the unit is brought back on trial 333, and would overflow on trial 1,024."""
    trials = watched(3, np.random.default_rng(0).integers(0, 3, 1100), np.zeros(1100))
    candidates = [LearnerSettings(learner="ngram", rate=1, forgetting=forgetting) for forgetting in (0.5, 0.01, 0)]
    plain = [learn(trials, candidate, 0).of_seen() for candidate in candidates]
    np.testing.assert_allclose(predict([trials], candidates, [0])[0].T, plain, 1e-6)


def test_too_many_ngrams_are_refused():
    with pytest.raises(InputError, match="Shorten its `context`"):
        learn(watched(101, [0, 1], [1, 0]), LearnerSettings(learner="ngram"), 0)


def test_as_a_participant_it_responds_and_generates_by_what_it_has_counted():
    config = study(material={"arcs": ARCS}, design=design(size=2), participants={"learner": "ngram", "rate": 0.5})
    trials = pipeline_of(config, ["flagged"]).run(["flagged"], seed=0)["flagged"].query("block > 1")
    assert trials.probability.corr(trials.rt) < -0.3
    assert (trials.query("task == 'generation'").probability > 0).mean() > 0.8
