import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from seqknow.errors import InputError
from seqknow.networks.train import train_networks
from seqknow.seeds import derive


@pytest.mark.parametrize("settings", [{}, {"architecture": "aarn", "momentum": 0.5, "memory_spans": [3]}])
def test_a_network_depends_on_no_lane_neighbour_or_thread(settings):
    rng = np.random.default_rng(0)
    sequences = [rng.integers(0, 5, length) for length in [0, 1, 2, 80, 80, *rng.integers(2, 200, 35)]]
    together = train_networks(sequences, range(5), seed=2**127, threads=3, **settings)
    assert len(together) == 40
    for index, codes in enumerate(sequences):
        alone = train_networks([codes, [0, 1]], range(5), seed=[derive(2**127, index), 0], **settings)
        assert together.outputs[index].shape == (max(len(codes) - 1, 0), 5)
        assert_array_equal(together.outputs[index], alone.outputs[0])
        assert_array_equal(together.strengths(index), alone.strengths(0))
        for ours, theirs in zip(together.weights, alone.weights, strict=True):
            assert_array_equal(ours[index], theirs[0])


def test_an_output_depends_on_no_later_symbol():
    outputs = train_networks(["ABCAB", "ABCAC", "ABC"], "ABC", seed=[1, 1, 1]).outputs
    assert_array_equal(outputs[0], outputs[1])
    assert_array_equal(outputs[0][:2], outputs[2])


@pytest.mark.parametrize(
    ("sequences", "symbols"),
    [
        ([["x", "z", None, "y", "x"]], "xyz"),
        ([[10, 30, np.nan, 20, 10]], ["10", "20", "30"]),
        ([pd.Series(["left", "up", None, "down", "left"])], ["left", "down", "up"]),
        (np.array([[0, 2, np.nan, 1, 0]]), range(3)),
        (iter([np.array([0, 2, -1, 1, 0], np.int8)]), np.arange(3)),
    ],
)
def test_every_spelling_of_a_sequence_gives_one_result(sequences, symbols):
    trained = train_networks(sequences, symbols)
    assert_array_equal(trained.outputs, train_networks(np.array([[0, 2, -1, 1, 0]]), range(3)).outputs)
    assert np.isnan(trained.strengths(0)).tolist() == [False, True, False, False]


def test_integers_are_symbols_and_not_places():
    assert_array_equal(train_networks(np.array([[1, 0, 0]]), [1, 0]).outputs, train_networks(["ABB"], "AB").outputs)


def test_keeping_less_changes_nothing():
    full, strengths, weights = (train_networks(["ABCBA"], "ABC", keep=k) for k in ("outputs", "strengths", "weights"))
    assert_array_equal(full.strengths(0), strengths.strengths(0))
    assert_array_equal(full.weights.hidden, weights.weights.hidden)
    with pytest.raises(InputError, match="keep='outputs'"):
        _ = strengths.outputs
    with pytest.raises(InputError, match="keep='strengths'"):
        weights.strengths(0)


def test_progress_is_shown_on_request(capsys):
    train_networks(["AB"] * 20, "AB")
    assert not capsys.readouterr().err
    train_networks(["AB"] * 20, "AB", progress=True)
    assert "20/20" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sequences": ["AB", "AQ"]}, "Sequence 1: Unknown symbol 'Q'"),
        ({"sequences": np.array([[0, 65536]]), "symbols": range(2)}, "Sequence 0: Unknown symbol 65536"),
        ({"sequences": np.array([[0, -2]]), "symbols": range(2)}, "Unknown symbol -2"),
        ({"sequences": "ABAB"}, "list of sequences"),
        ({"sequences": []}, "nothing to predict"),
        ({"sequences": None}, "list or a 2-d array"),
        ({"sequences": pd.DataFrame({"AB": ["A", "B"]})}, "not as DataFrame"),
        ({"sequences": np.array([0, 1]), "symbols": range(2)}, "one sequence a network"),
        ({"sequences": np.zeros((2, 2, 2), int), "symbols": range(2)}, "not a row"),
        ({"sequences": [[["A"], ["B"]]]}, "Sequence 0"),
        ({"symbols": 2}, "List the symbols"),
        ({"symbols": {"A", "B"}}, "in order"),
        ({"symbols": [1, "1"]}, "twice"),
        ({"symbols": ""}, "from 1 to 256"),
        ({"symbols": range(10**12)}, "from 1 to 256"),
        ({"architecture": "lstm"}, "architecture"),
        ({"hidden": 0}, "hidden"),
        ({"rate": float("nan")}, "rate"),
        ({"momentum": 1}, "momentum"),
        ({"momentun": 0.5}, "Did you mean 'momentum'"),
        ({"seed": -1}, "seed"),
        ({"seed": "12"}, "seed"),
        ({"seed": [0.5]}, "seed"),
        ({"seed": [1, 2]}, "2 seeds for 1 sequences"),
        ({"threads": 0}, "threads"),
        ({"keep": "strength"}, "Did you mean 'strengths'"),
        ({"symbols": range(256), "architecture": "buffer", "buffer_length": 100, "hidden": 1000}, "fewer units"),
        ({"sequences": ["AB"] * 5000, "hidden": 1000}, "fewer at a time"),
        ({"sequences": np.broadcast_to(np.int8(0), (20, 10**6)), "symbols": range(256)}, "Keep less"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        train_networks(**{"sequences": ["ABAB"], "symbols": "AB", **arguments})
