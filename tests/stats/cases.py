"""Data sets for the statistics' tests."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd

from seqknow.stats.anova import anova

REFERENCE = Path(__file__).parent / "reference"
SYNTHETIC = REFERENCE / "anova"


def read(name, part="data", folder=SYNTHETIC):
    return pd.read_csv(folder / f"{name}.{part}.csv")


def analyse(name, frame=None, folder=SYNTHETIC, **options):
    """The reference design `name`, on its own data or on `frame`."""
    design = pd.read_csv(folder / "index.csv", index_col="name", keep_default_na=False).loc[name]
    factors = {side: design[side].split(";") if design[side] else [] for side in ("within", "between")}
    return anova(read(name, folder=folder) if frame is None else frame, "value", "subject", **factors, **options)


def noise(sizes, seed=0, **within):
    """Normal values for groups of these sizes, with this many levels of each within factor."""
    groups = np.repeat(np.arange(len(sizes)), sizes)
    cells = list(itertools.product(*map(range, within.values())))
    rows = [(subject, group, *cell) for subject, group in enumerate(groups) for cell in cells]
    frame = pd.DataFrame(rows, columns=["subject", "group", *within])
    return frame.assign(value=np.random.default_rng(seed).normal(size=len(frame)))


def assert_same_tests(ours, theirs, rtol=1e-9):
    for table in ("univariate", "multivariate"):
        pd.testing.assert_frame_equal(getattr(ours, table), getattr(theirs, table), rtol=rtol, atol=0)
