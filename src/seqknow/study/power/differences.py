"""From trials to each person's difference between two conditions, and how much of it is trial noise."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.selection import aggregate_of, matching, measured
from seqknow.errors import InputError, listing
from seqknow.stats.cells import aggregated, ordered_codes
from seqknow.study.power.plan import Contrast
from seqknow.symbols import label
from seqknow.trials.levels import cell_codes
from seqknow.trials.schema import is_generation

TESTED = "in_tested_block"  # a column for the selection to name
NORMAL_IQR = 1.349  # in SDs


class Differences(NamedTuple):
    """There is a row for each of the table's subjects, in their order. One who lacks a cell has NaN there."""

    levels: list[str]  # the second minus the first
    values: np.ndarray  # people x levels of `over`, or x 1 without it
    noise: np.ndarray  # people x the same: the variance that trial noise gives each value
    mean: np.ndarray  # people: of the measure itself, over all trials
    trial_sd: np.ndarray  # people: of single trials, within their cells

    @property
    def complete(self) -> np.ndarray:
        return np.isfinite(self.values).all(axis=1)


def tested_trials(flagged: pd.DataFrame, contrast: Contrast, in_tested_block: np.ndarray) -> pd.DataFrame:
    """The trials as the report would analyse them: after its exclusions, and with its control of confounds."""
    where = f"{TESTED} and ({contrast.where})" if contrast.where else TESTED
    return measured(flagged.assign(**{TESTED: in_tested_block}), contrast.model_copy(update={"where": where}))


def differences(trials: pd.DataFrame, contrast: Contrast) -> Differences:
    """`trials` are the `tested_trials`. Further factors are averaged with equal weights, as an ANOVA does."""
    trials = trials.dropna()
    sides, found = ordered_codes(trials[contrast.factor])
    levels = [label(level) for level in found]
    if contrast.levels and set(contrast.levels) <= set(levels):
        side_of_level = [contrast.levels.index(level) if level in contrast.levels else -1 for level in levels]
        sides = np.array(side_of_level)[sides]
        trials = trials[sides >= 0]
        sides = sides[sides >= 0]
        levels = contrast.levels
    if len(levels) != 2:
        raise InputError(
            f"the factor {contrast.factor!r} needs two levels among the tested trials, and has "
            f"{listing(levels) or 'none'}. Give the design a random block or the material some noise, select two "
            "levels with `where`, or name another factor."
        )

    people = trials["subject"].cat
    steps = ordered_codes(trials[contrast.over])[0] if contrast.over else np.zeros_like(sides)
    further = [name for name in contrast.within[1:] if name != contrast.over]
    others, _ = pd.factorize(cell_codes(trials, further)[0])
    shape = (len(people.categories), steps.max() + 1, others.max() + 1, 2)
    cells = np.ravel_multi_index((people.codes, steps, others, sides), shape)
    values = trials[contrast.measure].to_numpy()

    counts = np.bincount(cells, minlength=math.prod(shape)).reshape(shape)
    centres = aggregated(values, cells, counts.size, aggregate_of(contrast))
    deviations = values - centres[cells]
    centres = centres.reshape(shape)
    squares = np.bincount(cells, deviations**2, counts.size).reshape(shape)
    with np.errstate(divide="ignore", invalid="ignore"):  # someone without trials gets NaN
        variance = squares.sum(axis=(1, 2)) / np.maximum(counts - 1, 0).sum(axis=(1, 2))  # people x 2
        variance_of_one = variance
        if aggregate_of(contrast) == "median":
            variance_of_one = _variance_behind_median(deviations, people.codes, len(people.categories))[:, None]
        noise = (variance_of_one[:, None, None] / counts).sum(axis=3).mean(axis=2) / shape[2]
    return Differences(
        levels=levels,
        values=(centres[..., 1] - centres[..., 0]).mean(axis=2),
        noise=noise,
        mean=aggregated(values, people.codes.to_numpy(), len(people.categories), "mean"),
        trial_sd=np.sqrt(variance.mean(axis=1)),
    )


def _variance_behind_median(deviations: np.ndarray, person: np.ndarray, people: int) -> np.ndarray:
    """For each person, the variance of a median of n trials, times n. It depends on the middle of the RTs alone."""
    by_person = pd.Series(deviations).groupby(np.asarray(person))
    sd = (by_person.quantile(0.75) - by_person.quantile(0.25)) / NORMAL_IQR
    return math.pi / 2 * sd.reindex(range(people)).to_numpy() ** 2


class Effort(NamedTuple):
    """For each of the table's subjects."""

    trials: np.ndarray  # those that the test draws on, before any exclusion
    errors: np.ndarray  # the percentage among them, or NaN if the data do not say


def effort(flagged: pd.DataFrame, contrast: Contrast, in_tested_block: np.ndarray) -> Effort:
    people = flagged["subject"].cat
    size = len(people.categories)
    of_task = is_generation(flagged) == (contrast.task == "generation")
    rows = in_tested_block & of_task & matching(flagged, contrast.where)
    errors = np.full(size, np.nan)
    if "correct" in flagged and contrast.task == "rt":
        scored = rows & usable(flagged, "accuracy")
        correct = flagged["correct"].to_numpy(float, na_value=0)
        errors = 100 * (1 - aggregated(correct[scored], people.codes.to_numpy()[scored], size, "mean"))
    return Effort(np.bincount(people.codes[rows], minlength=size), errors)


def moments(people: Differences, work: Effort) -> dict[str, float]:
    """What describes a sample's score. Each can be averaged over samples without bias."""
    complete = people.complete
    if complete.sum() < 2:
        return {}
    scores = people.values[complete, 0]
    return {
        "mean_level": people.mean[complete].mean(),
        "errors": work.errors[complete].mean(),
        "trial_sd": people.trial_sd[complete].mean(),
        "trials": work.trials[complete].mean(),
        "mean": scores.mean(),
        "variance": scores.var(ddof=1),
        "noise": people.noise[complete, 0].mean(),
    }
