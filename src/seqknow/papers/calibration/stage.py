"""The stage that calibrates a paper's participants."""

from collections.abc import Mapping
from functools import partial

import pandas as pd

from seqknow.calls import function_named, typed_settings
from seqknow.papers.calibration.search import search
from seqknow.papers.calibration.settings import NETWORK, Calibration
from seqknow.papers.published import numbers
from seqknow.papers.rival_names import OURS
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
    who: str = OURS,
) -> Tables:
    """The parameters to put in the config, for our participants or a rival. Their seeds belong to no run of the build.

    The paper's `calibration.py` has a function `simulate_targets`. It is given `run`, which is `Pipeline.run` for one
    simulated study, and any sections that it names. It returns the value of each row whose basis is `calibrated`.
    """
    simulate_targets = function_named(f"papers.{paper}.calibration.simulate_targets")
    sections = typed_settings(simulate_targets, pipeline.sections)

    def simulation(parameters: dict[str, float], study_seed: int) -> Mapping[str, float]:
        people = _with_parameters(participants, parameters)
        return simulate_targets(partial(pipeline.run, participants=people, seed=study_seed), **sections)

    rows = published[(published["paper"] == paper) & (published["basis"] == "calibrated")]
    rows = rows[~rows["id"].isin(calibration.without_targets)]
    targets = {row.id: numbers(row.value)[0] for row in rows.itertuples()}
    found = search(simulation, targets, calibration, derive(seed, "calibration"))
    return {"calibration": found.assign(participant=who)}


def _with_parameters(participants: Participants, parameters: dict[str, float]) -> Participants:
    values = participants.model_dump()
    for name, value in parameters.items():
        if name.startswith(NETWORK):
            values["network"][name.removeprefix(NETWORK)] = value
        else:
            values[name] = value
    return validated(Participants, values)
