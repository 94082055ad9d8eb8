from functools import partial

import numpy as np
import pandas as pd
import pytest

from seqknow.papers.calibration.search import search
from seqknow.papers.calibration.settings import Calibration
from seqknow.papers.calibration.show import read_record
from seqknow.papers.calibration.stage import calibrate
from seqknow.papers.cleeremans1997.calibration import simulate_targets
from seqknow.papers.folders import FOLDER, PAPERS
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
    assert dict(zip(found.parameter, found.value, strict=True)) == pytest.approx({"rate": 4, "lapse": 1}, rel=0.08)


def test_calibration_finds_the_parameter_behind_its_targets(config):
    study = config.cleeremans1997
    pipeline = pipeline_of(study.replicated(), ["univariate"])
    truth = study.participants.model_copy(update={"rate_sd": 0, "decay_sd": 0, "drift_expected": 3})
    targets = simulate_targets(partial(pipeline.run, participants=truth, seed=1))
    row = "cd.human.advantage.l1"
    published = pd.DataFrame(
        [{"id": row, "paper": "cleeremans1997", "basis": "calibrated", "value": str(targets[row])}]
    )
    settings = Calibration(rounds=1, runs=6, bounds={"drift_expected": (2, 12)})
    found = calibrate(published, "cleeremans1997", pipeline, truth, settings, seed=2)["calibration"]
    assert found["value"].item() == pytest.approx(3, rel=0.25)  # the middle of the bounds is 4.9


def test_a_range_is_narrow_only_where_the_targets_pin_a_parameter_down():
    def simulation(parameters, seed):
        noise = np.random.default_rng(seed).normal(0, 0.05, 12)
        values = [parameters["rate"], parameters["lapse"] * parameters["decay"], *[1] * 10]
        return dict(enumerate(values * np.exp(noise)))

    settings = Calibration(rounds=5, runs=60, bounds=dict.fromkeys(["rate", "lapse", "decay", "motor_ms"], (0.2, 5)))
    found = search(simulation, dict.fromkeys(range(12), 1), settings, 0).set_index("parameter")
    width = np.log(found.high / found.low)
    assert width["rate"] == pytest.approx(2 * 1.96 * 0.05, rel=0.25)
    assert (width[["lapse", "decay", "motor_ms"]] > 0.5 * np.log(25)).all()  # only their product counts, or nothing


def test_a_negative_target_is_met():
    def simulation(parameters, seed):
        return {"r": np.tanh(np.log(parameters["rate"])) + np.random.default_rng(seed).normal(0, 0.02)}

    found = search(simulation, {"r": -0.08}, Calibration(rounds=4, runs=20, bounds={"rate": (0.1, 3)}), 0)
    assert found.value.item() == pytest.approx(np.exp(-0.08), rel=0.03)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_config_has_the_values_and_the_bounds_that_are_on_record(paper, config):
    study = getattr(config, paper)
    record = read_record((FOLDER / paper / "calibration.csv").read_text(), study.model_dump(mode="json"))
    assert record.value.tolist() == record.in_force.tolist()
    assert not record.query("participant == 'ours'").near_a_bound.any()
    for who in ("ours", *study.rivals):
        calibration = study.calibration if who == "ours" else study.with_rival(who).calibration
        rows = record[record.participant == who]
        assert {row.parameter: (row.least, row.most) for row in rows.itertuples()} == calibration.bounds
