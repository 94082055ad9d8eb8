"""Simulated participants in the study of symmetrical and asymmetrical embeddings."""

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.design.stimuli import grammar_of
from seqknow.material import Material
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.courses import STEADY, draw_streams, favouring
from seqknow.papers.cleeremans1997.scoring import session_means
from seqknow.papers.cleeremans1997.settings import embedding_kinds
from seqknow.participants.person import respond
from seqknow.participants.settings import Participants
from seqknow.seeds import derive
from seqknow.tables import Tables


def neutral_session(
    material: Material, design: Design, participants: Participants, group_size: int, favour: float, seed: int
) -> Tables:
    """The RTs of correct responses to tails in one further session, whose embeddings are neutral for everyone."""
    symbol_count = len(grammar_of(material).symbols)
    one_session = design.model_copy(update={"sessions": 1})
    rows = []
    for embedding, odds in embedding_kinds(favour).items():
        person_seeds = [derive(seed, embedding, person) for person in range(group_size)]
        test_seeds = [derive(person_seed, "test") for person_seed in person_seeds]
        trainings = draw_streams(favouring(material, odds), design, STEADY, person_seeds)
        tests = draw_streams(favouring(material, 1), one_session, STEADY, test_seeds)
        for person_seed, training, test in zip(person_seeds, trainings, tests, strict=True):
            stimuli = np.concatenate([training.codes, test.codes]).reshape(-1, design.trials)
            no_generation = np.zeros(stimuli.shape, bool)
            responses, rts = respond(stimuli, no_generation, symbol_count, participants, person_seed)
            correct_rts = np.where(responses == stimuli, rts, np.nan).ravel()
            test_rts = correct_rts[len(training.codes) :]
            means = session_means(test, test_rts[1:], sessions=1)[0]
            for length, (likely, unlikely) in enumerate(means, 1):
                rows.append((embedding, length, likely, unlikely))
    people = pd.DataFrame(rows, columns=["embedding", "embedding_length", "likely", "unlikely"])
    people["advantage"] = people["unlikely"] - people["likely"]
    return {"embedding_participants": summarise(people, ["embedding", "embedding_length"])}
