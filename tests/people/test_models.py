from itertools import product

import numpy as np
import pytest

from seqknow.analysis.generation.runs import Generated
from seqknow.hmm.model import HMM
from seqknow.people.models import hmm_quadruples, smoothed_chain
from seqknow.people.samples import habit_marks


def person(*codes):
    return Generated(np.arange(len(codes)), np.array(codes), np.arange(len(codes)) == 0, np.array([-1]))


def test_an_hmms_quadruples_against_every_path_through_it():
    rng = np.random.default_rng(0)
    model = HMM((0, 1, 2), rng.dirichlet([1, 1]), rng.dirichlet([1, 1], 2), rng.dirichlet([1, 1, 1], 2))
    expected_counts = np.zeros([3] * 4)
    for keys in product(range(3), repeat=5):
        for path in product(range(2), repeat=5):
            steps = model.transitions[path[:-1], path[1:]].prod()
            probability = model.initial[path[0]] * steps * model.emissions[path, keys].prod()
            expected_counts[keys[:4]] += probability
            expected_counts[keys[1:]] += probability
    expected = expected_counts / expected_counts.sum(axis=-1, keepdims=True)
    assert hmm_quadruples(model, run_length=5) == pytest.approx(expected)


def test_a_context_leans_on_the_shorter_one_and_none_spans_two_people():
    chain = smoothed_chain([person(0, 1, 0, 1), person(1, 0)], 3, symbols=2, smoothing=3)
    after_1 = np.array([2.5, 0.5]) / 3
    assert chain[1, 1] == pytest.approx(after_1)
    assert chain[0, 1] == pytest.approx((np.array([1, 0]) + 3 * after_1) / 4)


def test_the_marks_of_a_quadruple():
    quadruple = np.ravel_multi_index(([1], [3], [0], [3]), [4] * 4)
    assert habit_marks(quadruple, 4).tolist() == [[0, 0, 0, 1, 0, 0, 0, 1, 1, 0]]
