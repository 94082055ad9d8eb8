import numpy as np
import pytest
from numpy.testing import assert_array_equal

from seqknow.errors import InputError
from seqknow.networks.network import Network
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import train_networks

CODES = np.random.default_rng(0).integers(-1, 5, 120)


@pytest.mark.parametrize("architecture", ["srn", "aarn", "jordan", "buffer"])
def test_feeding_in_pieces_is_training(architecture):
    settings = NetworkSettings(architecture=architecture, momentum=0.5, memory_spans=(3, 0), memory_phase=40)
    network = Network(5, settings, 7)
    fed = np.vstack([network.feed(piece, True) for piece in np.split(CODES, [0, 1, 2, 50, 50, 51])])
    assert_array_equal(fed[:-1], train_networks([CODES], range(5), seed=[7], **settings.model_dump()).outputs[0])


def test_without_learning_no_weight_changes():
    # With no memory, an output shows the weights and the current symbol alone.
    network = Network(5, NetworkSettings(memory_spans=(1,), momentum=0.5), 7)
    last = network.feed([*CODES, 2], True)[-1]
    assert_array_equal(network.feed([*CODES, 2], False)[-1], last)
    assert not np.allclose(network.feed([2], True)[0], last)


def test_without_learning_the_context_moves_on():
    outputs = Network(5, NetworkSettings(), 7).feed(CODES, False)
    assert_array_equal(outputs[:-1], train_networks([CODES], range(5), seed=[7], rate=0, fast_rate=0).outputs[0])


@pytest.mark.parametrize("codes", [[5], [-2], [0.5], "AB", [[0]], 1])
def test_bad_codes_are_refused(codes):
    with pytest.raises(InputError):
        Network(5, NetworkSettings(), 0).feed(codes, True)
