import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from seqknow.hmm.em import climb
from seqknow.hmm.fit import grammar_layout
from seqknow.hmm.layout import Layout
from seqknow.hmm.runs import read_runs
from seqknow.hmm.trie import build_trie
from tests.hmm import oracle
from tests.hmm.material import ASRT, NO_REVERSALS, REBER, SECOND_ORDER, VISSER, block

LAYOUTS = {
    "visser": grammar_layout(VISSER, 0.002),
    "high floors": grammar_layout(VISSER, 0.3),
    "reber": grammar_layout(REBER, 0),
    "asrt": grammar_layout(ASRT, 0.1),
    "second order": grammar_layout(SECOND_ORDER, 0.002),
    "30 nodes": grammar_layout(NO_REVERSALS, 0.03),
    **{f"{states} free": Layout(tuple("ABC"), np.zeros((states, states))) for states in (1, 2, 5, 10)},
}


def em(sequences, layout, starts, tol=0, steps=1, **options):
    return climb(build_trie(read_runs(sequences, layout.symbols), layout), layout, starts, tol, steps, **options)


def noise(layout, lengths, seed):
    random = np.random.default_rng(seed)
    return [random.choice(layout.symbols, length).tolist() for length in lengths]


@pytest.mark.parametrize("name", LAYOUTS)
def test_one_step_matches_the_textbook(name):
    layout = LAYOUTS[name]
    sequences = noise(layout, [1, 2, 2, 3, 3, 3, 7, 8, 9, 16, 17, 900], seed=0)
    sequences += [*sequences[:9], sequences[-1][:20]]  # repeated runs, and one that is a prefix
    runs, starts = oracle.coded(sequences, layout.symbols), layout.random_starts(3, seed=0)
    optima = em(sequences, layout, starts)
    for start, vector, log_likelihood in zip(starts, optima.vectors, optima.log_likelihood, strict=True):
        first, moves, emits, _ = oracle.expected_counts(*layout.split(start), runs)
        initial, transitions, emissions = layout.split(vector)
        np.testing.assert_allclose(initial, first / first.sum(), atol=1e-12)
        np.testing.assert_allclose(transitions, list(map(oracle.maximise, moves, layout.transition_floors)), atol=1e-12)
        np.testing.assert_allclose(emissions, emits / emits.sum(axis=1, keepdims=True), atol=1e-12)
        assert log_likelihood == pytest.approx(oracle.expected_counts(*layout.split(vector), runs)[3], rel=1e-13)


def test_the_floored_step_is_the_constrained_maximum():
    # Counts of 1, 21 and 78: raising the first to .2 pushes the second, which began above .2, below it.
    layout = Layout(tuple("ABC"), np.array([[0.2, 0.2, 0], [0, 0, 0], [0, 0, 0]]), np.eye(3))
    found = em(["AA"] + 21 * ["AB"] + 78 * ["AC"], layout, layout.random_starts(1, seed=0)).vectors[0, :3]
    best = minimize(
        lambda row: -np.log(row) @ [0.01, 0.21, 0.78],
        np.full(3, 1 / 3),
        bounds=[(0.2, 1), (0.2, 1), (0.01, 1)],
        constraints={"type": "eq", "fun": lambda row: row.sum() - 1},
        tol=1e-12,
    )
    np.testing.assert_allclose(found, best.x, atol=1e-6)
    np.testing.assert_allclose(found, [0.2, 0.2, 0.6], atol=1e-15)


@given(
    st.sampled_from(list(LAYOUTS)),
    st.lists(st.integers(1, 30), min_size=1, max_size=12),
    st.integers(0),
    st.sampled_from([0, 15, 40]),
)
def test_the_likelihood_never_falls_and_the_floors_hold(name, lengths, seed, plain_steps):
    layout = LAYOUTS[name]
    sequences, starts = noise(layout, lengths, seed), layout.random_starts(4, seed)
    history = [em(sequences, layout, starts, steps=steps, plain_steps=plain_steps) for steps in range(40)]
    assert np.diff([optima.log_likelihood for optima in history], axis=0).min() > -1e-10
    for optima in history:
        assert (optima.vectors >= layout.floors).all()
        np.testing.assert_allclose(layout.row_sums(optima.vectors), 1, atol=1e-12)


@pytest.mark.parametrize("knowledge", [0, 0.2, 0.45])
def test_momentum_finds_plain_ems_best_optimum_in_far_fewer_steps(knowledge):
    layout = LAYOUTS["visser"]
    arguments = block(VISSER, knowledge), layout, layout.random_starts(300, seed=0), 1e-6, 10**5
    quick, plain = em(*arguments), em(*arguments, plain_steps=10**5)
    assert quick.converged.all()
    assert quick.log_likelihood.max() > plain.log_likelihood.max() - 1e-3
    assert quick.iterations.sum() < plain.iterations.sum() / 4


@pytest.mark.parametrize("name", ["visser", "asrt", "5 free"])
def test_a_start_ends_in_the_same_place_whatever_its_lane_and_neighbours(name):
    layout = LAYOUTS[name]
    sequences, starts = noise(layout, [3, 7, 20] * 5, seed=1), layout.random_starts(21, seed=1)
    starts[4] = np.nan  # a failed start must leave nothing behind in its lane
    together = em(sequences, layout, starts, 1e-6, 80)
    alone = [em(sequences, layout, start[None], 1e-6, 80) for start in starts]
    assert np.flatnonzero(np.isnan(together.log_likelihood)).tolist() == [4]
    for ours, *theirs in zip(together, *alone, strict=True):
        np.testing.assert_array_equal(ours, np.concatenate(theirs))
