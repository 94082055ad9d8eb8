"""An analysis that lists its own exclusion rules, in place of the study's."""

import pandas as pd

from seqknow.analysis.exclusion_rules import Impossible
from seqknow.analysis.exclusions import exclude
from seqknow.analysis.settings import Selection
from seqknow.errors import InputError, listing
from seqknow.symbols import label
from seqknow.trials.schema import is_generation


def under_own_rules(flagged: pd.DataFrame, selection: Selection) -> tuple[pd.DataFrame, list[str]]:
    """The trials as the selection's rules flag them, and a note on these. Without such rules nothing changes.

    They are flagged afresh, since what a rule such as `sd` removes depends on the rules before it.
    """
    if selection.exclude is None:
        return flagged, []
    rules = []
    for rule in selection.exclude:
        if isinstance(rule, str):
            raise InputError(f"exclude: {rule!r} names a rule of a study. Outside a study's config, write it in full.")
        rules.append(rule)
    lists_impossible = any(isinstance(rule, Impossible) for rule in rules)
    keeps_timeouts = selection.is_of_errors and "rt" in flagged and not lists_impossible
    if keeps_timeouts:
        rules.append(Impossible(keep_nonpositive=True))
    trials = exclude(flagged, rules, by=[]).trials
    is_kept = trials["excluded"].isna()
    if selection.is_of_errors:
        # Every rule that is listed counts, also one that goes by speed. A trial without an RT is an error as before.
        if keeps_timeouts:
            is_kept |= trials["eligible"] & (trials["excluded"] == "impossible")
        trials = trials.assign(eligible=is_kept)
    of_task = is_generation(trials) == (selection.task == "generation")
    return trials, [_in_words(is_kept[of_task], trials["subject"][of_task], selection.task)]


def _in_words(is_kept: pd.Series, subjects: pd.Series, task: str) -> str:
    kind = "RT" if task == "rt" else task
    note = f"The exclusions for this analysis removed {(~is_kept).sum():,} of all {len(is_kept):,} {kind} trials."
    has_trials = is_kept.groupby(subjects, observed=True).any()
    if has_trials.all():
        return note
    return f"{note} They left none of participant {listing(map(label, has_trials.index[~has_trials]), 30)}."
