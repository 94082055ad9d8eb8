"""Participants who learn nothing, and whether a test finds learning in them too often."""

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from seqknow.participants.settings import Participants

DOUBT = 0.05  # the chance of calling any of a family of rates inflated, when none is


def without_learning(participants: Participants, practice: bool) -> Participants:
    """The same people with no learning and no planted slow block, who may still speed up with general practice."""
    changes = {
        "learner": "none",
        "lags": 1,  # without learning the lags have no effect, but for the time that they take
        "practice_ms": participants.practice_ms if practice else 0.0,
        "slow_blocks": [],
    }
    return participants.model_copy(update=changes)


def is_inflated(significant: pd.Series, tests: pd.Series, alpha: float, family: pd.Series | None = None) -> pd.Series:
    """Whether so many `significant` results among `tests` are too many for chance.

    Bonferroni's correction is over the rates that have the same label in `family`, or else over all.
    """
    chance_of_so_many = pd.Series(bdtrc(significant - 1, tests, alpha), significant.index)
    families = chance_of_so_many.groupby(np.zeros(len(significant)) if family is None else family)
    return chance_of_so_many * families.transform("size") < DOUBT
