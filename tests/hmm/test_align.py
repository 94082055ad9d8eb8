from itertools import permutations

import numpy as np
import pytest

from seqknow.hmm.align import aligned
from seqknow.hmm.distance import distance
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.model import HMM, from_grammar
from tests.hmm.material import ASRT, VISSER, block, learner

TRUE = from_grammar(VISSER)
# Of all 5,040 orders of the seven states, those that leave each state's symbol alone.
ORDERS = [list(order) for order in permutations(range(7)) if (TRUE.emissions[list(order)] == TRUE.emissions).all()]


def renumbered(model, order):
    return HMM(model.symbols, model.initial[order], model.transitions[order][:, order], model.emissions[order])


@pytest.mark.parametrize("seed", range(20))
def test_the_numbering_is_the_nearest_by_brute_force(seed):
    rows = np.random.default_rng(seed).dirichlet(np.full(7, 0.5), 8)
    model = HMM(TRUE.symbols, rows[0], rows[1:], TRUE.emissions)
    candidates = [renumbered(model, order) for order in ORDERS]
    nearest = min(candidates, key=lambda candidate: ((candidate.transitions - TRUE.transitions) ** 2).sum())
    found = aligned(model, TRUE)
    np.testing.assert_array_equal(found.transitions, nearest.transitions)
    np.testing.assert_array_equal(found.initial, nearest.initial)


def test_a_fit_is_aligned_alike_however_it_is_numbered_and_keeps_its_distance():
    model = fit_hmm(block(VISSER, 0.5), VISSER, starts=8).model
    expected = aligned(model, TRUE)
    assert len(ORDERS) == 8
    for order in ORDERS:
        np.testing.assert_array_equal(aligned(renumbered(model, order), TRUE).transitions, expected.transitions)
    assert distance(VISSER, expected) == pytest.approx(distance(VISSER, model))


def test_a_renumbered_learner_gets_the_grammars_numbers_back():
    model = learner(VISSER, 0.2)
    np.testing.assert_array_equal(aligned(renumbered(model, ORDERS[-1]), TRUE).transitions, model.transitions)


def test_a_model_with_too_many_numberings_is_left_as_it_is():
    model = learner(ASRT, 0.5)
    assert aligned(model, from_grammar(ASRT)) is model
