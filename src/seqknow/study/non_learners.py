"""Whether a test finds learning too often in participants who learn nothing."""

import numpy as np
import pandas as pd
from scipy.special import bdtrc

DOUBT = 0.05  # the chance of calling any of a family of rates inflated, when none is


def is_inflated(significant: pd.Series, tests: pd.Series, alpha: float, family: pd.Series | None = None) -> pd.Series:
    """Whether so many `significant` results among `tests` are too many for chance.

    Bonferroni's correction is over the rates that have the same label in `family`, or else over all.
    """
    chance_of_so_many = pd.Series(bdtrc(significant - 1, tests, alpha), significant.index)
    families = chance_of_so_many.groupby(np.zeros(len(significant)) if family is None else family)
    return chance_of_so_many * families.transform("size") < DOUBT
