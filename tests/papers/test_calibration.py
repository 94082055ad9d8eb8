from functools import partial

import numpy as np
import pandas as pd
import pytest

from seqknow.papers.calibration.search import search
from seqknow.papers.calibration.settings import Calibration
from seqknow.papers.calibration.stage import calibrate
from seqknow.papers.cleeremans1997.calibration import simulate_targets
from seqknow.study.pipeline import pipeline_of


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


def test_calibration_finds_the_parameter_behind_its_targets(config):
    study = config.cleeremans1997
    pipeline = pipeline_of(study.replicated(), ["univariate"])
    truth = study.participants.model_copy(update={"rate_sd": 0, "decay_sd": 0, "drift_expected": 3})
    targets = simulate_targets(partial(pipeline.run, participants=truth, seed=1))
    row = "cd.human.advantage.l1"
    published = pd.DataFrame([{"id": row, "paper": "cleeremans1997", "basis": "calibrated", "value": targets[row]}])
    settings = Calibration(rounds=1, runs=6, bounds={"drift_expected": (2, 12)})
    found = calibrate(published, "cleeremans1997", pipeline, truth, settings, seed=2)["calibration"]
    assert found["value"].item() == pytest.approx(3, rel=0.25)  # the middle of the bounds is 4.9
