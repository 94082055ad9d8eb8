"""How well the targets determine each parameter, when the others are free to make up for it."""

import numpy as np

WITHIN_BOUNDS = 3  # the precision of a value that is known only to lie from -1 to 1


def standard_errors(points: np.ndarray, misses: np.ndarray) -> np.ndarray:
    """Each parameter's standard error, if the targets come from one study, and change linearly with the parameters.

    `points` is runs x parameters, and `misses` is runs x targets. With slopes S and a covariance C of the targets'
    noise, the information is S C^-1 S'. Slopes that are estimated are never exactly 0, so the information that their
    own noise would give is taken off.
    """
    complete = np.isfinite(misses).all(axis=1)
    points = points[complete] - points[complete].mean(axis=0)
    misses = misses[complete] - misses[complete].mean(axis=0)
    run_count, parameter_count = points.shape
    target_count = misses.shape[1]

    slopes = np.linalg.lstsq(points, misses)[0]
    residuals = misses - points @ slopes
    # This divisor makes the inverse of the covariance unbiased.
    noise = residuals.T @ residuals / max(run_count - parameter_count - target_count - 2, 1)
    information = slopes @ np.linalg.pinv(noise) @ slopes.T
    information -= target_count * np.linalg.pinv(points.T @ points)

    amounts, directions = np.linalg.eigh(information)
    variances = directions**2 @ (1 / (np.maximum(amounts, 0) + WITHIN_BOUNDS))
    return np.sqrt(variances)
