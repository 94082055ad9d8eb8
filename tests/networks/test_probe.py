import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from seqknow.errors import InputError
from seqknow.networks.probe import probe
from seqknow.networks.train import train_networks
from tests.networks import oracle

CODES = np.random.default_rng(0).integers(0, 4, (3, 200))


@pytest.mark.parametrize("spans", [(0,), (2, 0), (1,)])
@pytest.mark.parametrize("architecture", ["srn", "aarn", "jordan", "buffer"])
def test_is_the_slow_weights_without_learning(architecture, spans):
    trained = train_networks(CODES, range(4), architecture, momentum=0.5, memory_spans=spans, memory_phase=50)
    frozen = trained.settings.model_copy(update={"rate": 0, "fast_rate": 0, "memory_spans": spans[-1:]})
    sequences = [CODES[0, :30], CODES[1, :50], CODES[2, :9]]
    probed = probe(trained, sequences)
    for index, codes in enumerate(sequences):
        outputs, _ = oracle.train(codes, 4, frozen, [layer[index] for layer in trained.weights])
        assert_allclose(probed.outputs[index], outputs, atol=1e-6)
        assert_allclose(probed.strengths(index), oracle.strengths(outputs, codes, 0), atol=1e-6)


def test_one_sequence_serves_all_and_changes_nothing():
    trained = train_networks(CODES, range(4))
    assert_array_equal(probe(trained, ["0123"]).outputs, probe(trained, ["0123"] * 3).outputs)
    assert_array_equal(trained.weights.output, train_networks(CODES, range(4)).weights.output)


def test_bad_input_is_named():
    trained = train_networks(CODES, range(4))
    with pytest.raises(InputError, match="2 sequences for 3 networks"):
        probe(trained, ["01", "10"])
    with pytest.raises(InputError, match="list of sequences"):
        probe(trained, "012")
    trained.weights.hidden[1, 0, 0] = np.inf
    with pytest.raises(InputError, match="network 1 are not finite"):
        probe(trained, ["01"])
