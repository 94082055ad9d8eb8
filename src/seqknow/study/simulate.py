"""The stage that runs simulated participants through a design."""

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of, plans
from seqknow.design.timeline import avoiding, timeline, trial_table
from seqknow.material import Material
from seqknow.participants.person import respond
from seqknow.participants.settings import Participants
from seqknow.progress import counted
from seqknow.tables import Tables


def simulate(material: Material, design: Design, participants: Participants, seed: int) -> Tables:
    """`trials` has the training and the test. People go through the practice too, but no analysis is to see it."""
    symbols = grammar_of(material).symbols
    people = list(plans(material, design, seed))
    lines = [timeline(plan, design) for plan in people]
    responses = []
    times = []
    for plan, line in counted(zip(people, lines, strict=True), total=len(people)):
        avoids = avoiding(plan, design, line)
        response, ms = respond(
            line.stimuli, line.generating, len(symbols), participants, plan.seed, line.lengths, avoids
        )
        for slow in participants.slow_blocks:
            if slow.subject == plan.subject:
                ms[np.repeat(line.blocks == slow.block, line.lengths)] += slow.ms
        responses.append(response)
        times.append(ms)
    trials = trial_table(people, lines, design, symbols)
    codes = np.concatenate(responses)
    trials["response"] = pd.Categorical.from_codes(codes, dtype=trials["stimulus"].dtype, validate=False)
    trials["correct"] = codes == trials["stimulus"].cat.codes
    trials["rt"] = np.concatenate(times)
    if design.test:  # nothing is scheduled there, so no response is right or wrong
        trials["correct"] = trials["correct"].astype("boolean").mask(trials["phase"] == "test")
    if design.practice:
        trials = trials[trials["phase"] != "practice"].reset_index(drop=True)
        trials["phase"] = trials["phase"].cat.remove_unused_categories()
    return {"trials": trials}
