"""A study's `as_intended` section."""

from pydantic import StrictBool

from seqknow.settings import Settings
from seqknow.trials.syntax import Expression

Trials = StrictBool | Expression  # all of them or none, or those on which the expression holds

# What each check stops at, in the words of the report.
FINDINGS = {
    "sequences": "stimuli that do not decide a person's sequence",
    "stimuli": "stimuli that do not fit the material or the task",
    "scoring": "stimuli, responses and scores that contradict each other",
    "errors": "next to no correct responses",
    "missing": "next to no RTs, stimuli or generated symbols",
    "rt_size": "RTs of an unusual size",
    "rt_pattern": "RTs that are constant, or that keep rising or falling",
    "copies": "data or ids that occur twice",
    "empty": "an analysis that selects no trial",
}


class AsIntended(Settings):
    """For each check, the trials that it is to pass over. It still examines all the others."""

    sequences: Trials = False
    stimuli: Trials = False
    scoring: Trials = False
    errors: Trials = False
    missing: Trials = False
    rt_size: Trials = False
    rt_pattern: Trials = False
    copies: Trials = False
    empty: StrictBool = False
