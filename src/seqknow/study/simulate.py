"""The stage that runs simulated participants through a design."""

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of, plans, trial_table
from seqknow.material import Material
from seqknow.participants.person import respond
from seqknow.participants.settings import Participants
from seqknow.tables import Tables


def simulate(material: Material, design: Design, participants: Participants, seed: int) -> Tables:
    symbols = grammar_of(material).symbols
    people = list(plans(material, design, seed))
    responses = []
    times = []
    for plan in people:
        response, ms = respond(plan.stimuli, plan.generating, len(symbols), participants, plan.seed)
        for slow in participants.slow_blocks:
            if slow.subject == plan.subject:
                ms[slow.block - 1] += slow.ms
        responses.append(response.ravel())
        times.append(ms.ravel())
    trials = trial_table(people, design, symbols)
    codes = np.concatenate(responses)
    trials["response"] = pd.Categorical.from_codes(codes, dtype=trials["stimulus"].dtype, validate=False)
    trials["correct"] = codes == trials["stimulus"].cat.codes
    trials["rt"] = np.concatenate(times)
    return {"trials": trials}
