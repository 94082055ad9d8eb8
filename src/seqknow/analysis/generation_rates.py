"""Measures of generated responses: whether each is regular, a repeat or a reversal."""

import numpy as np
import pandas as pd

from seqknow.analysis.moves import last_two, marked_moves
from seqknow.errors import InputError
from seqknow.symbols import MISSING
from seqknow.trials.levels import column, level_codes
from seqknow.trials.schema import run_starts


def with_rate(flagged: pd.DataFrame, rate: str) -> pd.DataFrame:
    """The trials with a column `rate`, whose mean is a percentage.

    It is 100 for a response that counts, 0 for one that does not, and NaN where too few responses came before it.
    """
    counts = _is_regular(flagged) if rate == "regular_rate" else _makes_move(flagged, rate)
    return flagged.assign(**{rate: 100 * counts})


def _is_regular(flagged: pd.DataFrame) -> np.ndarray:
    if "regularity" not in flagged:
        raise InputError("the rate of regular responses needs a `material`, which says what is regular.")
    regularity = flagged["regularity"]
    return np.where(regularity.isna(), np.nan, regularity == "regular")


def _makes_move(flagged: pd.DataFrame, rate: str) -> np.ndarray:
    responses, _ = level_codes(column(flagged, "response"))
    starts = run_starts(flagged)
    last, before_last = last_two(responses, starts)
    is_answered = responses != MISSING
    if rate == "repeat_rate":
        return np.where(is_answered & (last != MISSING), responses == last, np.nan)
    return np.where(is_answered & (before_last != MISSING), marked_moves(responses, starts)["reversal"], np.nan)
