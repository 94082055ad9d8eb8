"""A data frame from Python, brought into the shape in which a study has its trials.

It may have been sorted or filtered since it was read, and a learner must not take rows that now stand together for
trials that followed each other.
"""

import numpy as np
import pandas as pd

from seqknow.errors import InputError
from seqknow.stats.cells import is_numeric
from seqknow.trials.levels import cell_codes
from seqknow.trials.schema import RUN_COLUMNS, changes, is_generation, require_columns, run_starts

NUMBERING = ("session", "block", "run", "trial")


def as_flagged(trials: pd.DataFrame) -> pd.DataFrame:
    """The trials in the order in which they happened. The index of the result is each row's place in `trials`."""
    if not isinstance(trials, pd.DataFrame):
        raise InputError(f"The trials must be a data frame, and not {type(trials).__name__}.")
    require_columns(trials, ["subject", "stimulus", "rt"])
    if not pd.api.types.is_numeric_dtype(trials["rt"]):
        raise InputError("The column rt must hold numbers.")
    if trials["subject"].isna().any():
        raise InputError("Some trials have no subject.")

    trials = _by_person(trials.reset_index(drop=True))
    if "trial" in trials and is_numeric(trials["trial"]):
        if (_steps(trials) <= 0).any():
            trials = _sorted(trials)
        trials = _broken_at_gaps(trials)
    if "excluded" in trials:  # a study's is missing on the kept trials, and a user's may be false, 0 or empty there
        marks = trials["excluded"].astype(object)
        trials = trials.assign(excluded=marks.mask(marks.isin([False, 0, ""])))
    return trials


def _by_person(trials: pd.DataFrame) -> pd.DataFrame:
    return trials.iloc[np.argsort(pd.factorize(trials["subject"])[0], kind="stable")]


def _steps(trials: pd.DataFrame) -> pd.Series:
    """How far each RT trial's number is from the last one of its run. It is missing on a run's first trial."""
    runs, _ = cell_codes(trials, [name for name in RUN_COLUMNS if name in trials])
    stretches_of_one_task = np.cumsum(changes(trials, ["task"]))
    steps = trials["trial"].astype(float).groupby([runs, stretches_of_one_task]).diff()
    return steps.mask(is_generation(trials))


def _sorted(trials: pd.DataFrame) -> pd.DataFrame:
    numbering = [name for name in NUMBERING if name in trials]
    if trials.duplicated(["subject", *numbering]).any():
        subject = trials["subject"][trials.duplicated(["subject", *numbering])].iloc[0]
        raise InputError(
            f"Subject {subject} has the same trial number twice. If the numbers start again in each block or session, "
            "call that column `block` or `session`. If two people share an id, give each their own."
        )
    for name in numbering:
        if not is_numeric(trials[name]):
            raise InputError(
                f"The rows are not in the order of their trial numbers, and {name} has no numbers to sort them by. "
                "Put each person's rows in the order in which they happened."
            )
    return _by_person(trials.sort_values(numbering))


def _broken_at_gaps(trials: pd.DataFrame) -> pd.DataFrame:
    """A new run begins after trials that are missing, as it does in files."""
    steps = _steps(trials)
    follows_a_gap = (steps > steps.min()).to_numpy()
    if not follows_a_gap.any():
        return trials
    return trials.assign(run=np.cumsum(run_starts(trials) | follows_a_gap))
