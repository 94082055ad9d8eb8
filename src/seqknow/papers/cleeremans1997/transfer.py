"""Simulated participants in the study of symmetrical and asymmetrical embeddings."""

import numpy as np
import pandas as pd

from seqknow.design.settings import Design, Group
from seqknow.design.stimuli import grammar_of
from seqknow.material import Material
from seqknow.papers.cleeremans1997.advantage import summarise
from seqknow.papers.cleeremans1997.scoring import draw_streams, favouring, session_means
from seqknow.papers.cleeremans1997.settings import EmbeddingCheck
from seqknow.participants.person import respond
from seqknow.participants.settings import Participants
from seqknow.seeds import derive
from seqknow.tables import Tables


def neutral_session(
    material: Material, design: Design, participants: Participants, check: EmbeddingCheck, seed: int
) -> Tables:
    """The RTs of correct responses to tails in one further session, whose embeddings are neutral for everyone."""
    symbols, steady = len(grammar_of(material).symbols), Group(size=1)
    one_session = design.model_copy(update={"sessions": 1})
    rows = []
    for name, favour in check.favours.items():
        seeds = [derive(seed, name, person) for person in range(check.participants)]
        training = draw_streams(favouring(material, favour), design, steady, seeds)
        tests = draw_streams(favouring(material, 1), one_session, steady, [derive(own, "test") for own in seeds])
        for own, first, test in zip(seeds, training, tests, strict=True):
            stimuli = np.concatenate([first.codes, test.codes]).reshape(-1, design.trials)
            response, ms = respond(stimuli, np.zeros(stimuli.shape, bool), symbols, participants, own)
            correct = np.where(response == stimuli, ms, np.nan).ravel()[len(first.codes) + 1 :]
            rows += [(name, length, *rts) for length, rts in enumerate(session_means(test, correct, 1)[0], 1)]
    people = pd.DataFrame(rows, columns=["embedding", "embedding_length", "likely", "unlikely"])
    people["advantage"] = people["unlikely"] - people["likely"]
    return {"embedding_participants": summarise(people, ["embedding", "embedding_length"])}
