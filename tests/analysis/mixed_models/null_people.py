"""Twelve people in two groups, whose effects differ from one to another and are zero on average."""

import numpy as np
import pandas as pd
from scipy.special import expit

PEOPLE = 12
TRIALS = 60  # in an epoch, of which a quarter are rare


def null_people(seed, spread, epochs=4):
    """A trial table. `spread` scales how much the people's effects differ.

    Each person has their own straight line over the epochs, and their own growth of the effect of kind, so that the
    epochs are far from spherical.
    """
    rng = np.random.default_rng(seed)
    person, epoch, _ = np.indices((PEOPLE, epochs, TRIALS)).reshape(3, -1)
    kind = np.where(rng.random(len(person)) < 0.25, 0.5, -0.5)
    time = epoch - (epochs - 1) / 2
    level, practice, effect, growth = rng.normal(0, [[0.12], [0.03], [0.04], [0.02]], (4, PEOPLE))[:, person]
    cell_effects = rng.normal(0, 0.02, (PEOPLE, epochs, 2))[person, epoch, (kind > 0).astype(int)]
    true = level + spread * (practice * time + effect * kind + growth * time * kind + cell_effects)
    factors = {"subject": person, "group": person % 2, "epoch": epoch, "kind": kind}
    frame = pd.DataFrame(factors).astype("category")
    errors = rng.random(len(true)) < expit(-2 + 5 * true)
    return frame.assign(rt=np.exp(6 + true + rng.normal(0, 0.2, len(true))), correct=~errors)
