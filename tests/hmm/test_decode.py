import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from hypothesis import given
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.hmm.decode import log_likelihood, transition_probabilities, viterbi
from seqknow.hmm.model import HMM, from_grammar
from seqknow.symbols import encode
from tests.hmm import oracle
from tests.hmm.material import ASRT, VISSER, learner, random_model, sample


def firsts(*lengths):
    return np.concatenate([np.arange(length) == 0 for length in lengths])


@given(st.integers(1, 3), st.lists(st.text("ABC", min_size=1, max_size=5), min_size=1, max_size=3), st.integers(0))
def test_likelihood_and_path_match_brute_force(states, runs, seed):
    model = random_model(states, "ABC", seed)
    every = [oracle.paths(model, codes) for codes in oracle.coded(runs, model.symbols)]
    assert log_likelihood(model, runs) == pytest.approx(sum(np.log(sum(paths.values())) for paths in every))
    found = viterbi(model, encode("".join(runs), model.symbols), firsts(*map(len, runs)))
    for path, paths in zip(np.split(found, np.cumsum(list(map(len, runs)))[:-1]), every, strict=True):
        assert paths[tuple(path)] == pytest.approx(max(paths.values()), rel=1e-12)


@pytest.mark.parametrize("model", [random_model(6, "ABCD", 0), learner(VISSER, 0.37), learner(ASRT, 0.71)])
def test_likelihood_and_path_match_hmmlearn(model):
    lengths = [1, 40, 3000]
    runs = sample(model, lengths)
    codes = np.concatenate(oracle.coded(runs, model.symbols))
    peer = CategoricalHMM(len(model.initial))
    peer.startprob_, peer.transmat_, peer.emissionprob_ = model.initial, model.transitions, model.emissions
    assert log_likelihood(model, runs) == pytest.approx(peer.score(codes[:, None], lengths), rel=1e-12)

    # Paths may tie, so compare their probabilities.
    starts = firsts(*lengths)
    path = viterbi(model, codes, starts)
    moves = np.where(starts, model.initial[path], transition_probabilities(model, codes, starts))
    best = peer.decode(codes[:, None], lengths)[0]
    assert np.log(moves * model.emissions[path, codes]).sum() == pytest.approx(best, rel=1e-12)


def test_a_missing_symbol_splits_its_run():
    model, codes = from_grammar(VISSER), encode([*"ADB", None, *"BC", *"CA"], "ABCD")
    assert viterbi(model, codes, firsts(6, 2)).tolist() in ([0, 6, 3, -1, b, 4, 4, 1] for b in (2, 3))
    found = transition_probabilities(model, codes[:5], np.zeros(5, bool))
    np.testing.assert_array_equal(found, [np.nan, 1, 1, np.nan, np.nan])


def test_an_impossible_string_has_no_likelihood_but_still_a_path():
    model = from_grammar(VISSER)
    assert log_likelihood(model, ["ADB", "BAC"]) == -np.inf
    found = transition_probabilities(model, encode("ADBBCA", "ABCD"), firsts(6))
    np.testing.assert_array_equal(found, [np.nan, 1, 1, 0, 1, 0.5])
    assert viterbi(HMM("AB", [1], [[1]], [[1, 0]]), [0, 1, 0], firsts(3)).tolist() == [0, 0, 0]


def test_a_cue_is_context_and_is_not_scored():
    model = random_model(3, "ABC", 0)
    expected = log_likelihood(model, ["CAB", "BB"]) - log_likelihood(model, ["C"])
    assert log_likelihood(model, ["AB", "BB"], cues=["C", None]) == pytest.approx(expected)


def test_nothing_decodes_to_nothing():
    assert transition_probabilities(from_grammar(VISSER), [], []).shape == (0,)


@pytest.mark.parametrize(
    ("codes", "starts"), [([0, 4], [1, 0]), ([-2], [1]), ([0.5], [1]), (["A"], [1]), ([0, 1], [1])]
)
def test_bad_codes_are_refused(codes, starts):
    with pytest.raises(InputError, match="codes"):
        viterbi(from_grammar(VISSER), codes, starts)
