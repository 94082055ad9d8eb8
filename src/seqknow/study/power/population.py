"""Simulated people who are matched to those of a pilot.

Each takes the mean RT, the errors, the trial noise and the usable trials of someone in the pilot. Their true effect is
drawn afresh, from a normal distribution with the pilot's mean and with its spread net of trial noise.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import chdtri, fdtrc, ncfdtrinc

from seqknow.stats.intervals import mean_interval
from seqknow.study.power.differences import Differences, Effort, moments
from seqknow.study.power.outcomes import growth_f
from seqknow.study.power.pilot import Observed

TAIL = 0.025  # on each side of the pilot's intervals


@dataclass(frozen=True, eq=False)
class Population:
    """People like those who were observed."""

    observed: Observed

    @cached_property
    def means(self) -> np.ndarray:
        """The mean effect at each step. Chance alone makes a sample's means differ, and that part is taken off."""
        means = self.observed.people.values.mean(axis=0)
        if len(means) == 1:
            return means
        f, _ = growth_f(self._departures)
        return means.mean() + (means - means.mean()) * math.sqrt(max(1 - 1 / f, 0))

    @cached_property
    def low_means(self) -> np.ndarray:
        """`means` at the end of their 95% interval that is nearer to no effect, and 0 if that interval holds 0."""
        values = self.observed.people.values
        people, steps = values.shape
        if steps == 1:
            _, low, high = mean_interval(values[:, 0], 1 - 2 * TAIL)
            return np.array([np.clip(0, low, high)])
        # For growth, the interval is that of the noncentrality of its F, with Greenhouse and Geisser's df.
        f, df = growth_f(self._departures)
        if fdtrc(df, df * (people - 1), f) > TAIL:
            return np.zeros(steps)
        least = ncfdtrinc(df, df * (people - 1), 1 - TAIL, f)
        return self._departures.mean(axis=0) * math.sqrt(least / (df * f))

    @cached_property
    def spread(self) -> np.ndarray:
        """A square root of the covariance over people of the true effects: the observed one, less trial noise."""
        people = self.observed.people
        covariance = np.atleast_2d(np.cov(people.values.T)) - np.diag(people.noise.mean(axis=0))
        variances, directions = np.linalg.eigh(covariance)
        # By chance some come out below 0. They are set to 0, and the others give way so that the total stays.
        positive = variances.clip(min=0)
        if positive.any():
            positive *= max(variances.sum(), 0) / positive.sum()
        return directions * np.sqrt(positive)

    def draw(self, means: np.ndarray, size: int, rng: np.random.Generator) -> tuple[Differences, Effort]:
        people, work, stretch, _ = self.observed
        like = rng.integers(len(people.values), size=size)
        noise = people.noise[like] / stretch
        true_effects = means + rng.standard_normal(noise.shape) @ self.spread.T
        values = rng.normal(true_effects, np.sqrt(noise))
        drawn = Differences(people.levels, values, noise, people.mean[like], people.trial_sd[like])
        return drawn, Effort(work.trials[like] * stretch, work.errors[like])

    def described(self) -> dict[str, object]:
        """The observed people's `moments`, with the intervals of their mean and their variance."""
        people, work, stretch, lost = self.observed
        n = len(people.values)
        description: dict[str, object] = {"n": n, "lost": lost, "first": people.levels[0], "second": people.levels[1]}
        description["is_shown"] = bool(self.low_means.any())
        if len(self.means) > 1:
            return description
        scores = people.values[:, 0]
        _, low, high = mean_interval(scores, 1 - 2 * TAIL)
        variance_low, variance_high = (n - 1) * scores.var(ddof=1) / chdtri(n - 1, [TAIL, 1 - TAIL])
        intervals = {"low": low, "high": high, "variance_low": variance_low, "variance_high": variance_high}
        return description | moments(people, work) | intervals | {"stretch": stretch}

    @cached_property
    def _departures(self) -> np.ndarray:
        values = self.observed.people.values
        return values - values.mean(axis=1, keepdims=True)
