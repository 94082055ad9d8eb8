"""Pairwise differences between marginal means, each with its own error term."""

import math
from collections.abc import Iterable
from functools import reduce

import numpy as np
import pandas as pd

from seqknow.errors import InputError, suggestion
from seqknow.stats.cells import Factors, labelled
from seqknow.stats.model import Model
from seqknow.stats.student import two_sided_p

MAX_CONTRASTS = 5000


def pairwise(model: Model, factor: str, by: tuple[str, ...]) -> pd.DataFrame:
    levels = model.between.levels | model.within.levels
    for name in (factor, *by):
        if name not in levels:
            raise InputError(f"The analysis has no factor {name!r}. {suggestion(name, levels)}")
    if factor in by:
        raise InputError(f"Levels of {factor!r} cannot be compared at each level of {factor!r} itself.")
    slices = Factors({name: levels[name] for name in by})
    pairs = math.comb(len(levels[factor]), 2)
    if (rows := slices.size * pairs) > MAX_CONTRASTS:
        raise InputError(f"Comparing levels of {factor!r} takes {rows:,} contrasts; the limit is {MAX_CONTRASTS:,}.")
    first, second = (np.tile(level, slices.size) for level in np.triu_indices(len(levels[factor]), 1))
    at = np.repeat(np.arange(slices.size), pairs)

    # Each contrast's weights on each factor's levels: an average, one level, or a difference.
    weights = {name: np.full((rows, len(labels)), 1 / len(labels)) for name, labels in levels.items()}
    for name, level in zip(slices.levels, np.unravel_index(at, slices.shape) if by else (), strict=True):
        weights[name] = np.eye(len(levels[name]))[level]
    weights[factor] = np.eye(len(levels[factor]))[second] - np.eye(len(levels[factor]))[first]
    groups, cells = (_crossed(map(weights.__getitem__, side.levels), rows) for side in (model.between, model.within))

    difference = (groups @ model.means * cells).sum(axis=1)
    spread = np.linalg.norm(model.residuals @ cells.T, axis=0)
    spread[spread <= model.rounding * np.linalg.norm(cells, axis=1)] = 0
    se = spread * np.sqrt((groups**2 / model.sizes).sum(axis=1) / model.df)
    t = difference / np.where(se > 0, se, np.nan)
    p = two_sided_p(t, model.df)
    results = {"first": levels[factor].take(first), "second": levels[factor].take(second), "difference": difference}
    return labelled(slices.labels(at), results | {"se": se, "df": model.df, "t": t, "p": p, "p_holm": holm(p)})


def _crossed(weights: Iterable[np.ndarray], rows: int) -> np.ndarray:
    """Weights on cells from weights on each factor's levels: a Kronecker product, row by row."""
    return reduce(lambda a, b: (a[:, :, None] * b[:, None, :]).reshape(rows, -1), weights, np.ones((rows, 1)))


def holm(p: np.ndarray) -> np.ndarray:
    """Holm's adjustment over the tests that could be made."""
    # statsmodels' multipletests runs the garbage collector on every call, which costs far more than the analysis.
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    adjusted = p.copy()
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return adjusted
