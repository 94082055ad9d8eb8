"""Holding the number of regular trials in a block to what the material's noise implies."""

import numpy as np

from seqknow.material import ORDERS, Material
from seqknow.trials.schema import positions


def with_exact_share(draws: np.ndarray, runs: np.ndarray, material: Material, rng: np.random.Generator) -> np.ndarray:
    """One block's uniform draws, moved so that a fixed number of them give a deviant, on trials chosen at random.

    The first arc out of each node is that of the symbol that is due, so a draw below 1 - noise gives a regular trial.
    Only those RT trials count that have enough of their run before them to be called regular or not.
    """
    in_run = positions(np.diff(runs, prepend=0) != 0)
    is_shown = runs % 2 == 1
    counted = np.flatnonzero(is_shown & (in_run >= ORDERS.get(material.kind, 1)))
    deviants = rng.choice(counted, round(material.noise * len(counted)), replace=False)

    regular_share = 1 - material.noise
    moved = draws.copy()
    moved[counted] = regular_share * draws[counted]
    moved[deviants] = regular_share + material.noise * draws[deviants]
    return moved
