"""A search for the parameters at which a noisy simulation gives the wanted values."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from scipy.optimize import lsq_linear
from scipy.stats import qmc
from statsmodels.regression.linear_model import OLS

from seqknow.papers.calibration.precision import standard_errors
from seqknow.papers.calibration.settings import Calibration
from seqknow.progress import counted
from seqknow.seeds import derive

SHRINK = 0.65  # of the region searched, each round
RIDGE = 0.15  # the pull towards the middle of the bounds, which settles parameters that the targets leave free
LOCAL_ROUNDS = 3  # the last so many rounds lie near enough to the result to show how well it is determined

Simulation = Callable[[dict[str, float], int], Mapping[str, float]]


def search(simulation: Simulation, targets: Mapping[str, float], settings: Calibration, seed: int) -> pd.DataFrame:
    """Sequential response surfaces, over the logarithms of the parameters.

    Each round runs the simulation at points around the best guess, regresses each result on the parameters, and moves
    to where the regressions meet the targets. An error counts in units of its result's own noise. The spread of a
    result is never rewarded, so a target cannot be met by widening its range.

    The result has a row for each `parameter`: its `value`, the 95% range from `low` to `high` that the targets leave
    it, and its bounds, `least` and `most`.
    """
    least, most = np.array(list(settings.bounds.values())).T
    wanted = np.array(list(targets.values()))

    def values_at(point: np.ndarray) -> list[float]:  # a point runs from -1 to 1 between the bounds
        return (least * (most / least) ** ((point + 1) / 2)).tolist()

    def misses(point: np.ndarray, run: int) -> np.ndarray:
        results = simulation(dict(zip(settings.bounds, values_at(point), strict=True)), run)
        return _misses(np.array([results[name] for name in targets]), wanted)

    best = np.zeros(len(least))
    tried = []
    missed = []
    for number in counted(range(settings.rounds)):
        reach = SHRINK**number
        lower = np.maximum(best - reach, -1)
        upper = np.minimum(best + reach, 1)
        cube = qmc.LatinHypercube(len(least), rng=derive(seed, "points", number)).random(settings.runs)
        points = lower + cube * (upper - lower)
        results = np.array([misses(point, derive(seed, number, run)) for run, point in enumerate(counted(points))])
        best = _least_missing(points, results, lower, upper)
        tried.append(points)
        missed.append(results)

    margins = 1.96 * standard_errors(np.vstack(tried[-LOCAL_ROUNDS:]), np.vstack(missed[-LOCAL_ROUNDS:]))
    ends = {"value": best, "low": np.maximum(best - margins, -1), "high": np.minimum(best + margins, 1)}
    rounded = {name: [float(f"{value:.3g}") for value in values_at(point)] for name, point in ends.items()}
    return pd.DataFrame({"parameter": list(settings.bounds), **rounded, "least": least, "most": most})


def _misses(results: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """About the log of each result's ratio to its target, but defined at 0 and below too.

    A negative target, such as a correlation, is no amount. Its miss is the plain difference.
    """
    ratios = np.minimum(results / wanted, 100)
    return np.where(wanted > 0, np.arcsinh(4 * ratios) - np.arcsinh(4), results - wanted)


def _least_missing(points: np.ndarray, misses: np.ndarray, lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """The point, from `lower` to `upper`, at which regressions of the misses on the points come nearest to zero.

    `points` is runs x parameters, and `misses` is runs x targets.
    """
    run_count, parameter_count = points.shape
    predictors = np.column_stack([np.ones(run_count), points])
    fits = [OLS(target_misses, predictors, missing="drop").fit() for target_misses in misses.T]
    surfaces = np.array([fit.params / np.sqrt(fit.scale) for fit in fits])  # in units of each target's noise
    intercepts = surfaces[:, 0]
    slopes = surfaces[:, 1:]

    # An equation for each target, and one for each parameter that pulls it towards the middle.
    coefficients = np.vstack([slopes, RIDGE * np.eye(parameter_count)])
    goals = np.concatenate([-intercepts, np.zeros(parameter_count)])
    return lsq_linear(coefficients, goals, (lower, upper)).x
