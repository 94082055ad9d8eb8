import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from seqknow.networks.kernel import run
from seqknow.networks.network import Network
from seqknow.networks.probe import probe
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import train_networks
from tests.networks import oracle

ARCHITECTURES = ["srn", "aarn", "jordan", "buffer"]
LOSSES = ["squared", "cross_entropy"]
SETTINGS = st.builds(
    NetworkSettings,
    hidden=st.integers(1, 20),
    initial_weights=st.sampled_from([0.5, 0.1, 1.0]),
    rate=st.sampled_from([0.15, 0.05, 0]),
    fast_rate=st.sampled_from([0.2, 0]),
    fast_decay=st.sampled_from([0.5, 0.8, 0]),
    momentum=st.sampled_from([0, 0.6, 0.5]),
    loss=st.sampled_from(LOSSES),
    average=st.sampled_from([0.5, 0.3, 0]),
    input_reconstruction=st.sampled_from([1, 0.4, 0]),
    context_reconstruction=st.sampled_from([1, 0.7, 0]),
    jordan_decay=st.sampled_from([0.5, 0.2]),
    teacher_forcing=st.booleans(),
    buffer_length=st.integers(1, 4),
    memory_spans=st.sampled_from([(0,), (1,), (2, 5, 0), (0, 3)]),
    memory_phase=st.integers(1, 20),
)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
@given(settings=SETTINGS, symbols=st.integers(1, 9), seed=st.integers(0, 2**128 - 1))
def test_matches_the_oracle(architecture, settings, symbols, seed):
    settings = settings.model_copy(update={"architecture": architecture})
    codes = np.random.default_rng(seed).integers(-1, symbols, 60)
    trained = train_networks([codes], range(symbols), seed=[seed], **settings.model_dump())
    outputs, slow = oracle.train(codes, symbols, settings, oracle.initial(symbols, settings, seed))
    assert_allclose(trained.outputs[0], outputs, atol=2e-5)
    for ours, theirs in zip(trained.weights, slow, strict=True):
        assert_allclose(ours[0], theirs, atol=2e-5)
    assert_allclose(trained.strengths(0), oracle.strengths(outputs, codes, settings.average), atol=2e-5)
    assert_allclose(trained.strengths(0, averaged=False), oracle.strengths(outputs, codes, 0), atol=2e-5)


def test_stays_with_the_oracle_over_a_long_run():
    codes = np.random.default_rng(0).integers(1, 3, 5000).cumsum() % 6
    settings = NetworkSettings()
    outputs, _ = oracle.train(codes, 6, settings, oracle.initial(6, settings, 1))
    assert_allclose(train_networks([codes], range(6), seed=[1]).outputs[0], outputs, atol=1e-4)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_an_update_is_the_finite_difference_gradient(architecture, loss):
    settings = NetworkSettings(
        architecture=architecture,
        loss=loss,
        hidden=4,
        rate=1,
        fast_rate=0,
        input_reconstruction=0.7,
        context_reconstruction=0.4,
    )
    # The second update, since only then does every architecture's context hold something.
    codes, units = np.array([2, 0, 1]), np.eye(3)
    trained = train_networks([codes[:2], codes], range(3), seed=[5, 5], **settings.model_dump())
    context = oracle.fresh_context(3, settings)
    first = oracle.forward(oracle.initial(3, settings, 5), units[2], context)
    context = oracle.next_context(settings, units[2], context, *first, units[0])
    weights = [layer[0].astype(float) for layer in trained.weights]
    for layer, (before, after) in zip(weights, trained.weights, strict=True):
        gradient = np.empty(layer.shape)
        for place in np.ndindex(layer.shape):
            losses = []
            for nudge in 1e-6, -1e-6:
                layer[place] = float(before[place]) + nudge
                losses.append(oracle.loss(weights, settings, units[0], context, units[1]))
            layer[place] = before[place]
            gradient[place] = (losses[0] - losses[1]) / 2e-6
        assert np.abs(gradient).max() > 1e-3
        assert_allclose(before - after, gradient, atol=5e-7)


def test_the_logistic_is_accurate_over_its_whole_range():
    trained = train_networks([[0, 0]] * 2001, [0], hidden=1, initial_weights=0, rate=0, fast_rate=0)
    nets = np.linspace(-100, 100, 2001, dtype=np.float32)
    trained.weights.output[:, 0, 0] = nets
    outputs = np.ravel(probe(trained, [[0, 0]]).outputs)
    assert_allclose(outputs, oracle.logistic(nets.astype(float)), rtol=0, atol=2e-7)
    assert outputs.min() > 1e-9


def test_running_average_and_luce_ratio_by_hand():
    # With no weights every output is 1/2, so a trace r becomes 1/2 + r/4.
    trained = train_networks(["ABAA"], "ABC", initial_weights=0, rate=0, fast_rate=0)
    traces = np.array([[3 / 4, 1 / 2, 1 / 2], [11 / 16, 3 / 4, 5 / 8], [3 / 4, 11 / 16, 21 / 32]])
    assert_allclose(trained.strengths(0), traces[[0, 1, 2], [1, 0, 0]] / traces.sum(axis=1), rtol=1e-6)
    assert_allclose(trained.strengths(0, averaged=False), 1 / 3, rtol=1e-6)


def test_an_aarn_that_reconstructs_nothing_is_the_srn():
    codes = np.random.default_rng(0).integers(0, 4, (1, 300))
    aarn = train_networks(codes, range(4), "aarn", input_reconstruction=0, context_reconstruction=0)
    assert_array_equal(aarn.outputs, train_networks(codes, range(4)).outputs)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_learns_what_needs_memory_unless_it_has_none(architecture):
    def strength(**settings):
        settings["teacher_forcing"] = True  # a Jordan network that is fed its own predictions does not learn this
        trained = train_networks(["AAB" * 2000], "AB", architecture, loss="cross_entropy", fast_rate=0, **settings)
        return trained.strengths(0, averaged=False)[-300:].reshape(-1, 3)[:, 1:].mean()  # of what follows an A

    assert strength() > 0.9
    assert strength(memory_spans=[1]) < 0.55


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_wildest_settings_give_numbers(architecture):
    codes = np.random.default_rng(0).integers(0, 6, (2, 5000))
    wild = {"initial_weights": 100, "rate": 100, "fast_rate": 100, "momentum": 1 - 1e-9, "fast_decay": 1 - 1e-9}
    trained = train_networks(codes, range(6), architecture, loss="cross_entropy", **wild)
    assert np.isfinite(trained.outputs).all()
    assert np.isfinite([trained.strengths(0), trained.strengths(1, averaged=False)]).all()


def test_one_compilation_serves_every_use():
    trained = train_networks(np.ones((2, 3), np.uint8), range(2), "buffer", momentum=0.5, keep="weights")
    probe(trained, ["0101"])
    Network(np.int32(3), NetworkSettings(architecture="aarn"), 0).feed([0, 1], np.False_)
    assert len(run.signatures) == 1
