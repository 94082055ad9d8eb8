import numpy as np
import pytest

from seqknow.papers.calibration.search import search
from seqknow.papers.calibration.settings import Calibration


def test_the_search_recovers_the_parameters_of_a_noisy_simulation():
    def simulation(parameters, seed):
        noise = np.random.default_rng(seed).normal(1, 0.05, 2)
        return {
            "sum": (parameters["a"] + parameters["b"]) * noise[0],
            "ratio": parameters["a"] / parameters["b"] * noise[1],
        }

    settings = Calibration(rounds=5, runs=40, bounds={"rate": (0.1, 10), "lapse": (0.1, 10)})
    found = search(
        lambda p, seed: simulation({"a": p["rate"], "b": p["lapse"]}, seed), {"sum": 5, "ratio": 4}, settings, 0
    )
    assert found == pytest.approx({"rate": 4, "lapse": 1}, rel=0.08)
