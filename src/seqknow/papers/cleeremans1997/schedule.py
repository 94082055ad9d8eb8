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
            sequences = design.blocks_per_session * design.trials / (1 + 1 / (1 - loop))
            rows += [(group, session, loop, *row) for row in zip(LENGTHS, shares, shares * sequences, strict=True)]
    return {"lengths": pd.DataFrame(rows, columns=["group", "session", "loop", "embedding_length", "share", "count"])}
