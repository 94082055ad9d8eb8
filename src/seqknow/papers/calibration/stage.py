"""The stage that calibrates a paper's participants."""

from collections.abc import Mapping
from functools import partial

import pandas as pd

from seqknow.calls import function_named, typed_settings
from seqknow.papers.calibration.search import search
from seqknow.papers.calibration.settings import Calibration
from seqknow.participants.settings import Participants
from seqknow.seeds import derive
from seqknow.settings import validated
from seqknow.study.runner import Pipeline
from seqknow.tables import Tables


def calibrate(
    published: pd.DataFrame,
    paper: str,
    pipeline: Pipeline,
    participants: Participants,
    calibration: Calibration,
    seed: int,
) -> Tables:
    """The parameters to put in the config. Their seeds belong to no run of the build.

    The paper's `calibration.py` has a function `simulate_targets`. It is given `run`, which is `Pipeline.run` for one
    simulated study, and any sections that it names. It returns the value of each row whose basis is `calibrated`.
    """
    simulate_targets = function_named(f"papers.{paper}.calibration.simulate_targets")
    sections = typed_settings(simulate_targets, pipeline.sections)

    def simulation(parameters: dict[str, float], study_seed: int) -> Mapping[str, float]:
        people = validated(Participants, participants.model_dump() | parameters)
        return simulate_targets(partial(pipeline.run, participants=people, seed=study_seed), **sections)

    rows = published[(published["paper"] == paper) & (published["basis"] == "calibrated")]
    targets = dict(zip(rows["id"], rows["value"].astype(float), strict=True))
    found = search(simulation, targets, calibration, derive(seed, "calibration"))
    return {"calibration": pd.DataFrame(found.items(), columns=["parameter", "value"])}
