"""The contest of learners, from a trial table to its results."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from seqknow.analysis.factors import column_of
from seqknow.analysis.learners import summaries
from seqknow.analysis.learners.contestants import contestants_of
from seqknow.analysis.learners.given_trials import as_flagged
from seqknow.analysis.learners.people import block_numbers, groups_of, people_of
from seqknow.analysis.learners.scoring import FEWEST_TRIALS, score_person
from seqknow.analysis.learners.settings import FITTED, REQUIRES, ContestSettings
from seqknow.analysis.left_out import need
from seqknow.errors import InputError, listing
from seqknow.networks.lanes import checked_seed
from seqknow.progress import counted
from seqknow.settings import validated
from seqknow.stats.cells import DroppedSubjectsWarning

PEOPLE_AT_A_TIME = 32  # whose expectations are held in memory. It changes no result


@dataclass(frozen=True, eq=False)
class Contest:
    """The tables of a contest. `compare_learners` lists their columns."""

    summary: pd.DataFrame
    pairs: pd.DataFrame = field(repr=False)
    by_person: pd.DataFrame = field(repr=False)
    by_block: pd.DataFrame = field(repr=False)
    settings: pd.DataFrame = field(repr=False)
    fits: pd.DataFrame = field(repr=False)
    predictions: pd.DataFrame = field(repr=False)
    dropped: list[Any]


def compare_learners(
    trials: pd.DataFrame, learners: Sequence[str] = FITTED, seed: int = 0, *, by: Sequence[str] = (), **settings: Any
) -> Contest:
    """Let learners see each person's stimuli, and ask how well their surprise predicts that person's log RTs.

    A learner's settings are fitted to each person on some stretches of trials, and it is scored on the others. Its gain
    is what it adds to a baseline of practice, keys, repeats, distance between keys and previous errors.

    Args:
        trials: A trial table with `subject`, `stimulus` and `rt`. Each person's rows are taken in the order of their
            `trial` numbers, or else as they stand. Errors (where `correct` is false), and trials that an `excluded`
            column marks, teach the learners but are not scored. So mark trials, and do not delete their rows.
        learners: Names of learners, "ideal_observer" for the column `probability`, or any other column that holds a
            model's probability of each trial's stimulus.
        seed: Of the networks' first weights.
        by: Columns that put people into groups. Each group is summarised apart, after its levels.
        **settings: The other settings of a config's `learners` section: `baseline`, `key`, `key_order`, `search`,
            `folds` and `where`.

    Returns:
        These data frames. Gains are in points of held-out R-squared, and intervals are 95% t intervals over people.

        - `summary`: learner, gain, low, high, people, t, df, p, and the mean R-squared of the `baseline`.
        - `pairs`: first, second, their difference, low, high, people, t, df, p, p_holm.
        - `by_person`: subject, learner, gain, baseline, slope (of log RT on surprise), trials.
        - `by_block`: learner, block, gain, low, high, people.
        - `fits`: subject, learner, fold, setting, value (as text), slope.
        - `settings`: learner, setting, value, and its share of so many fits.
        - `predictions`, with the index of `trials`: fold, baseline_rt, and each learner's `expected_<learner>` and
          `predicted_rt_<learner>`, all from the fit that held this trial out.

        `dropped` lists the people who had too few RTs, and a warning names them.

    Example:
        >>> rng = np.random.default_rng(0)
        >>> steps = rng.choice([1, 2, 3], (8, 600), p=[0.8, 0.1, 0.1])  # around a cycle of four, mostly
        >>> trials = pd.DataFrame({"subject": np.repeat(range(8), 600), "stimulus": steps.cumsum(axis=1).ravel() % 4})
        >>> trials["rt"] = rng.normal(450, 30, len(trials)) - 40 * (steps.ravel() == 1)
        >>> contest = compare_learners(trials, learners=["ngram", "frequency"], key_order=[0, 2, 1, 3])
        >>> contest.summary.assign(helps=contest.summary["low"] > 0)[["learner", "helps"]]
             learner  helps
        0      ngram   True
        1  frequency  False
    """
    if "contestants" in settings:
        raise InputError("What a config calls `contestants` is called `learners` here.")
    chosen = validated(ContestSettings, settings | {"contestants": _listed(learners), "by": _listed(by)})
    flagged = as_flagged(trials)
    contest = hold_contest(flagged.reset_index(drop=True), chosen, checked_seed(seed))
    if contest.dropped:
        message = f"Left out of the contest for too few RTs: subject {listing(contest.dropped)}."
        warnings.warn(message, DroppedSubjectsWarning, stacklevel=2)
    predictions = contest.predictions.iloc[np.argsort(flagged.index)].set_axis(trials.index)
    return replace(contest, predictions=predictions)


def hold_contest(trials: pd.DataFrame, settings: ContestSettings, seed: int) -> Contest:
    """As `compare_learners`, for a study's flagged trials."""
    need(trials, *REQUIRES.data)
    contestants = contestants_of(trials, settings)
    people = people_of(trials, settings)
    groups = groups_of(trials, settings.by)
    blocks = block_numbers(trials)

    names = [contestant.name for contestant in contestants]
    predictions = _empty_predictions(names, len(trials))
    gains, block_gains, fits, dropped = [], [], [], []
    for first in counted(range(0, len(people), PEOPLE_AT_A_TIME)):
        batch = people[first : first + PEOPLE_AT_A_TIME]
        expectations = [contestant.expectations(batch, seed) for contestant in contestants]
        for person, *expected in zip(batch, *expectations, strict=True):
            scores = score_person(person, contestants, expected, blocks[person.rows], settings.folds)
            if scores is None:
                dropped.append(person.subject)
                continue
            gains += scores.gains
            block_gains += scores.blocks
            fits += scores.fits
            for column, values in scores.predictions.items():
                predictions[column][person.rows] = values
    if not gains:
        raise InputError(
            f"Nobody has enough RTs to score. It takes {FEWEST_TRIALS} correct ones that follow another stimulus, and "
            "two for each block and each term of the baseline."
        )

    in_order = {"learner": pd.CategoricalDtype(names)}
    by_person = pd.DataFrame(gains).astype(in_order)
    fitted = pd.DataFrame(fits, columns=["subject", "learner", "fold", "setting", "value", "slope"])
    shares_of_settings = partial(summaries.shares_of_settings, contestants=contestants)
    return Contest(
        summary=summaries.in_each_group(summaries.mean_gains, by_person, groups),
        pairs=summaries.in_each_group(summaries.paired_differences, by_person, groups),
        by_person=by_person.join(groups.rename(columns=column_of), on="subject").astype({"learner": str}),
        by_block=summaries.in_each_group(summaries.gains_by_block, pd.DataFrame(block_gains).astype(in_order), groups),
        settings=summaries.in_each_group(shares_of_settings, fitted, groups),
        fits=fitted,
        predictions=pd.DataFrame(predictions, copy=False),
        dropped=dropped,
    )


def _empty_predictions(names: list[str], trials: int) -> dict[str, np.ndarray]:
    """This is a study's largest table, so its expectations have no more digits than the learners give."""
    types: dict[str, type] = {"fold": np.float32, "baseline_rt": np.float64}
    types |= {f"expected_{name}": np.float32 for name in names}
    types |= {f"predicted_rt_{name}": np.float64 for name in names}
    return {column: np.full(trials, np.nan, dtype) for column, dtype in types.items()}


def _listed(names: Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names
