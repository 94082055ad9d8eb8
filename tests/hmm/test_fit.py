import pickle

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM

from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.hmm.decode import log_likelihood
from seqknow.hmm.distance import distance, distance_with_error
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.layout import Layout
from seqknow.hmm.markov import fit_markov
from seqknow.hmm.model import HMM, from_grammar
from tests.hmm import oracle
from tests.hmm.material import NO_REVERSALS, VISSER, block, free_generation, learner, random_model, sample

RUNS = block(VISSER, 0.4)
TRUE = from_grammar(VISSER)
A, B, C, D = TRUE.emissions.T > 0  # the states of each symbol


@pytest.fixture(scope="module")
def fit():
    return fit_hmm(RUNS, VISSER)


def test_the_grammar_is_recovered_from_its_own_strings():
    fit = fit_hmm(sample(TRUE, [50] * 100), VISSER, starts=40)
    assert fit.converged
    assert distance(VISSER, fit.model) < 0.005


def test_a_fit_reports_its_own_model(fit):
    nonzero = (fit.model.transitions > 1e-3).sum() + (fit.model.initial > 1e-3).sum()
    assert (fit.parameters, fit.observations, fit.failed, fit.unestimated) == (nonzero - 8, 840, 0, ())
    assert fit.log_likelihood == pytest.approx(log_likelihood(fit.model, RUNS), rel=1e-13)
    assert fit.bic == pytest.approx(-2 * fit.log_likelihood + np.log(840) * fit.parameters)
    assert fit.model.transitions[TRUE.transitions > 0].min() >= 0.002
    assert pickle.loads(pickle.dumps(fit)).bic == fit.bic


def test_one_fit_serves_both_rules_and_any_threshold(fit):
    likeliest, reached = fit.reselect(select="likelihood"), fit.candidates.log_likelihood
    assert (fit.bic, likeliest.log_likelihood) == (fit.candidates.bic.min(), reached.max())
    assert fit.share_best == np.mean(reached > reached.max() - 1e-3) < 0.5
    assert [log_likelihood(model, RUNS) for model in likeliest.best(40)] == pytest.approx(np.sort(reached)[:-41:-1])
    assert fit.reselect(threshold=0.05).bic == fit_hmm(RUNS, VISSER, threshold=0.05).bic < fit.bic


@pytest.mark.parametrize("options", [{"threads": 2}, {"threads": "all", "progress": True}, {"starts": 11}])
def test_a_start_depends_only_on_the_seed_and_its_number(fit, options, capsys):
    other = fit_hmm(RUNS, VISSER, **options).candidates
    np.testing.assert_array_equal(other.vectors, fit.candidates.vectors[: len(other)])
    np.testing.assert_array_equal(other.log_likelihood, fit.candidates.log_likelihood[: len(other)])
    assert ("Fitting" in capsys.readouterr().err) == ("progress" in options)


def test_all_128_bits_of_a_seed_count():
    assert len({fit_hmm(RUNS, VISSER, starts=1, max_iter=1, seed=seed).bic for seed in (1, 2**127 + 1)}) == 2


def test_free_emissions_end_at_an_optimum_of_hmmlearn():
    runs = sample(random_model(3, "ABCD", 3), [300, 200])
    fit = fit_hmm(runs, states=3, starts=8)
    peer = CategoricalHMM(3, n_iter=2, init_params="")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = fit.model.initial, fit.model.transitions, fit.model.emissions
    peer.fit(np.concatenate(oracle.coded(runs, fit.model.symbols))[:, None], [300, 200])
    assert list(peer.monitor_.history) == pytest.approx([fit.log_likelihood] * 2, abs=1e-5)
    assert fit_hmm(runs, states=1).bic == pytest.approx(fit_markov(runs, 0).bic)


@pytest.mark.parametrize("options", [{"grammar": VISSER}, {"states": 3}])
@pytest.mark.parametrize("uncued", [0, 30])
def test_cues_are_context_and_are_not_scored(options, uncued):
    runs, cues = [run[1:] for run in RUNS], [None] * uncued + [run[0] for run in RUNS[uncued:]]
    fit = fit_hmm(runs, starts=8, cues=cues, **options)
    assert fit.observations == 840 - 152
    assert fit.log_likelihood == pytest.approx(log_likelihood(fit.model, runs, cues))


def test_a_refit_stays_at_its_optimum(fit):
    again = fit_hmm(RUNS, VISSER, start_from=fit.best(3))
    np.testing.assert_allclose(
        again.candidates.log_likelihood, fit.candidates.log_likelihood[fit.ranking[:3]], atol=1e-3
    )


def test_a_refit_recovers_parameters_that_were_zero():
    truth = learner(VISSER, 0.7)
    runs = [*sample(truth, [20] * 200), "AA"]
    refit = fit_hmm(runs, VISSER, start_from=[TRUE])
    assert refit.log_likelihood > log_likelihood(truth, runs[:-1]) - 10
    assert distance(VISSER, refit.model) == pytest.approx(distance(VISSER, truth), abs=0.03)


def test_a_free_model_is_refitted_in_any_order_of_symbols():
    fit = fit_hmm(RUNS, states=2, starts=8)
    for symbols in None, "DBCA":
        assert fit_hmm(RUNS, symbols=symbols, start_from=[fit.model]).bic == pytest.approx(fit.bic, abs=1e-3)


def test_real_free_generation_under_the_30_node_grammar(shared):
    people = free_generation(shared)
    fit = fit_hmm(people, NO_REVERSALS, starts=8, select="likelihood")
    assert (fit.converged, fit.failed, fit.observations, len(fit.model.initial)) == (True, 0, 3600, 30)
    assert fit.log_likelihood == pytest.approx(log_likelihood(fit.model, people))
    assert fit.log_likelihood > fit_markov(people, 1).log_likelihood
    value, error = distance_with_error(NO_REVERSALS, fit.model)
    assert 0 < 20 * error < value < 1


def test_a_state_that_is_only_ever_last():
    fit = fit_hmm(["ABC", "BAC"], VISSER)
    assert set(np.flatnonzero(C | D)) <= set(fit.unestimated)
    np.testing.assert_allclose(fit.model.transitions[C], 1 / 7)
    assert np.isfinite(distance(VISSER, fit.model))


def test_a_block_in_which_a_symbol_never_occurs():
    model = fit_hmm(["ABCA", "BCAB"], VISSER).model
    assert model.symbols == tuple("ABCD")
    assert np.isfinite(distance(VISSER, model))


def test_keys_with_a_gap_are_four_symbols():
    model = fit_hmm([[1, 2, 4, 5, 2, 1]], states=2, starts=2).model
    assert (model.symbols, model.emissions.shape) == ((1, 2, 4, 5), (2, 4))


def test_no_transition_is_counted_between_runs_and_twice_the_runs_give_the_same_model():
    once, twice = (fit_hmm(["AB", "CD", "BD"] * times, VISSER, floor=0, starts=1, tol=1e-12) for times in (1, 2))
    assert not once.model.transitions[B][:, C].any()
    assert twice.log_likelihood == pytest.approx(2 * once.log_likelihood)
    np.testing.assert_allclose(twice.model.transitions, once.model.transitions)
    assert set(np.flatnonzero(B)) <= set(fit_hmm(["AB", "CD"], VISSER).unestimated)


def test_runs_of_any_length_are_used():
    fit = fit_hmm(["C", "ADB", "BCABCDA"], VISSER)
    assert fit.observations == 11
    assert fit.model.initial[C] == pytest.approx(1 / 3)


@pytest.mark.parametrize("missing", [None, np.nan])
def test_a_missing_symbol_splits_its_run(missing):
    fit = fit_hmm([["A", "B", "A", missing, "C", "A"]], VISSER, starts=4)
    assert fit.bic == fit_hmm(["ABA", "CA"], VISSER, starts=4).bic
    assert not fit.candidates.layout.split(fit.candidates.vectors)[1][:, A][..., C].max() > 1 / 7 + 1e-9


def test_a_forbidden_repeat_is_fitted():
    fit = fit_hmm([*RUNS, "AA"], VISSER, starts=8)
    assert np.isfinite(fit.log_likelihood)
    assert fit.model.transitions[A][:, A].any()


def test_reaching_the_cap_is_not_converging():
    fit = fit_hmm(RUNS, VISSER, starts=9, max_iter=5)
    assert (fit.converged, fit.iterations, fit.candidates.converged.any()) == (False, 5, False)
    assert fit.log_likelihood == pytest.approx(log_likelihood(fit.model, RUNS))


@pytest.mark.parametrize("select", ["bic", "likelihood"])
def test_a_failed_start_is_counted_and_never_selected(monkeypatch, select):
    draw = Layout.random_starts
    monkeypatch.setattr(
        Layout, "random_starts", lambda *given: np.vstack([np.nan * draw(*given)[:1], draw(*given)[1:]])
    )
    fit = fit_hmm(RUNS, VISSER, starts=3, select=select)
    assert (fit.failed, len(fit.best(3)), fit.converged, fit.candidates.converged[0]) == (1, 2, True, False)
    with pytest.raises(InputError, match="Start 0 failed"):
        fit.candidates.model(0)
    with pytest.raises(InputError, match="All 1 starts failed"):
        fit_hmm(RUNS, VISSER, starts=1)


def test_the_grammars_emissions_are_neither_fitted_nor_counted(fit):
    np.testing.assert_array_equal(fit.model.emissions, TRUE.emissions)
    assert fit.reselect(threshold=0).candidates.parameters.max() <= 48


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grammar": None}, "Give a grammar"),
        ({"grammar": [("1", "A", "1")]}, "Grammar.from_arcs"),
        ({"states": 3}, "either it or them"),
        ({"grammar": None, "states": 0}, "states must be a whole number from 1 to 1,000"),
        ({"grammar": None, "states": 1001}, "states must be a whole number from 1 to 1,000"),
        ({"grammar": None, "states": 1000, "starts": 1, "sequences": ["AB" * 30_000]}, "Symbols x states"),
        ({"starts": 0}, "starts must be"),
        ({"starts": 2.5}, "starts must be"),
        ({"starts": 10**9}, "Use fewer starts"),
        ({"floor": -0.1}, "floor must be"),
        ({"floor": 0.5}, "leaves nothing to fit"),
        ({"tol": np.nan}, "tol must be"),
        ({"max_iter": 0}, "max_iter must be"),
        ({"select": "BIC"}, "Did you mean 'bic'"),
        ({"threshold": "0.1"}, "threshold must be"),
        ({"seed": -1}, "seed must be"),
        ({"threads": "many"}, "threads must be"),
        ({"start_from": []}, "one or more models"),
        ({"start_from": TRUE}, "one or more models"),
        ({"start_from": [random_model(3, "ABCD", 0)]}, "must have 7 states"),
        ({"start_from": [HMM("BACD", TRUE.initial, TRUE.transitions, TRUE.emissions)]}, "the grammar's emissions"),
        ({"sequences": ["A", "D", "B"]}, "two symbols in a row"),
        ({"grammar": Grammar.from_arcs(["1A1", "1B1", ("1", "D", "1", 0)])}, "arcs of probability 0"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        fit_hmm(**{"sequences": ["ADB"], "grammar": VISSER, **options})
