"""What follows from the training schedule alone."""

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.tables import Tables

LENGTHS = np.arange(1, 5)  # those of Figure 3


def loops(material: Material, design: Design, group: str) -> list[float]:
    """The chance that an embedding goes on, in each session."""
    return design.groups[group].schedule.get("loop", [material.loop] * design.sessions)


def embedding_lengths(material: Material, design: Design) -> Tables:
    """The long-run share of each length among embeddings, and its expected count in a session's worth of trials."""
    rows = []
    for group in design.groups:
        for session, loop in enumerate(loops(material, design, group), 1):
            shares = (1 - loop) * loop ** (LENGTHS - 1)
            # An embedding takes 1 / (1 - loop) trials on average, and its tail one more.
            trials_per_sequence = 1 + 1 / (1 - loop)
            sequences = design.blocks_per_session * design.trials / trials_per_sequence
            for length, share in zip(LENGTHS, shares, strict=True):
                rows.append((group, session, loop, length, share, share * sequences))
    return {"lengths": pd.DataFrame(rows, columns=["group", "session", "loop", "embedding_length", "share", "count"])}
