"""What the analyses take from a sample's trials, and the table that they all give."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.generation.runs import Generated, generated_sets
from seqknow.analysis.ngrams.counts import ngram_keys
from seqknow.analysis.selection import matching
from seqknow.analysis.trial_labels import seen_codes
from seqknow.errors import InputError
from seqknow.people.settings import LateRTs
from seqknow.tables import Tables
from seqknow.trials.schema import is_generation, run_starts

LENGTH = 4  # of the n-grams. The 2007 paper's HMMs did better than frequencies on quadruples alone
FEWEST_PEOPLE = 10


class Estimate(NamedTuple):
    """A `measure` with its 95% interval over people or, if it is `against` another, its advantage over that one."""

    measure: str
    against: str
    estimate: float
    low: float
    high: float


def estimates_table(sample: str, people: int, estimates: Iterable[Estimate]) -> Tables:
    table = pd.DataFrame(estimates)
    table.insert(0, "sample", sample)
    table.insert(1, "people", people)
    return {"estimates": table}


def trials_of(flagged: pd.DataFrame, where: str | None) -> pd.DataFrame:
    return flagged[matching(flagged, where)].reset_index(drop=True)


def generation_of_each(trials: pd.DataFrame, generated: str | None, symbols: int) -> dict[Hashable, Generated]:
    """What each person generated. Someone who has no trial that counts is left out."""
    kept = usable(trials, "generation") & matching(trials, generated)
    people = generated_sets(trials, kept, ["subject"], symbols)
    if len(people) < FEWEST_PEOPLE:
        raise InputError(f"A sample needs {FEWEST_PEOPLE} people who generated, and this has {len(people)}.")
    return {subject: data.uncued() for (subject,), data in people.items()}


def late_trials(trials: pd.DataFrame, late: LateRTs, symbols: int) -> pd.DataFrame:
    """The RT trials that were kept in the last share of each person's training, and that end a whole quadruple.

    Two columns are added: that `quadruple` as a number, and the `progress` through training, from 0 to 1.
    """
    training = trials[~is_generation(trials)]
    by_person = training.groupby("subject", observed=True)["subject"]
    progress = (by_person.cumcount() + 1) / by_person.transform("size")
    quadruples = ngram_keys(seen_codes(training, symbols), run_starts(training), LENGTH, symbols)
    kept = usable(training, "rt") & (training["rt"] > late.above) & (progress > 1 - late.share) & (quadruples >= 0)
    return training.assign(quadruple=quadruples, progress=progress)[kept]


def habit_marks(quadruples: np.ndarray, symbols: int) -> np.ndarray:
    """What makes the last key of a quadruple quick, or often generated, without any learning.

    A row for each quadruple, and a column of 0 and 1 for: each key; each distance from the key before; and whether
    the key is that of two, or of three, trials before. Symbols must be in the order of their keys.
    """
    third_last, second_last, last, key = np.unravel_index(quadruples, [symbols] * LENGTH)
    keys = np.eye(symbols)[key]
    distances = np.eye(symbols)[abs(key - last)]
    return np.column_stack([keys, distances, key == second_last, key == third_last])


def random_groups(people: int, groups: int, seed: int) -> list[np.ndarray]:
    """People's numbers, dealt at random into groups of nearly equal size."""
    return np.array_split(np.random.default_rng(seed).permutation(people), min(groups, people))
