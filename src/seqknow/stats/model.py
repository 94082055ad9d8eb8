"""The multivariate linear model of a factorial design: a mean for each group and cell, and the residuals."""

import math
from dataclasses import dataclass
from functools import lru_cache, reduce

import numpy as np

from seqknow.errors import InputError
from seqknow.stats.cells import CellTable, Factors
from seqknow.symbols import cell_name


@dataclass(frozen=True, eq=False)
class Model:
    between: Factors
    within: Factors
    sizes: np.ndarray  # subjects in each group
    means: np.ndarray  # groups x cells, less the grand mean
    residuals: np.ndarray  # subjects x cells
    rounding: float  # the root of a sum of squares is zero, up to rounding error, if it is no more than this

    @property
    def df(self) -> int:
        return len(self.residuals) - len(self.sizes)


@dataclass(frozen=True, eq=False)
class Stratum:
    """One within term: its error matrix E, and the terms that are tested against it.

    With k orthonormal contrasts among the cells, E = axes' diag(spread)^2 axes, and a term's hypothesis
    matrix is H = effect' effect, where `effect` is (between df) x k.
    """

    k: int
    spread: np.ndarray
    axes: np.ndarray
    effects: dict[tuple[str, ...], np.ndarray]

    @property
    def singular(self) -> bool:
        return bool(np.count_nonzero(self.spread) < self.k)


def fit(table: CellTable) -> Model:
    _check_design(table)
    values = table.values - table.values.mean()
    sizes = np.bincount(table.groups)
    means = np.add.reduceat(values[np.argsort(table.groups, kind="stable")], np.cumsum(sizes) - sizes) / sizes[:, None]
    error = 4 * np.finfo(float).eps * np.abs(table.values).max() + 1e-12 * np.abs(values).max()
    rounding = float(error) * math.sqrt(values.size)
    return Model(table.between, table.within, sizes, means, values - means[table.groups], rounding)


def strata(model: Model) -> list[Stratum]:
    """Every term but the intercept, with type III hypotheses: each group counts equally, whatever its size."""
    hypotheses = {}
    for names, contrasts in _terms(model.between):
        # Whitening by the contrasts' covariance turns the hypothesis's quadratic form into a plain sum of squares.
        root = np.linalg.cholesky(contrasts / model.sizes @ contrasts.T)
        hypotheses[names] = np.linalg.solve(root, contrasts @ model.means)
    result = []
    for inner, contrasts in _terms(model.within):
        _, spread, axes = np.linalg.svd(model.residuals @ contrasts.T, full_matrices=False)
        spread[spread <= model.rounding] = 0
        spread[model.df :] = 0
        effects = {outer + inner: means @ contrasts.T for outer, means in hypotheses.items() if outer + inner}
        for effect in effects.values():
            effect *= np.vdot(effect, effect) > model.rounding**2
        result.append(Stratum(len(contrasts), spread, axes, effects))
    return result


def _check_design(table: CellTable) -> None:
    for name, levels in (table.between.levels | table.within.levels).items():
        if len(levels) < 2:
            only = cell_name({name: levels[0]})
            raise InputError(f"Factor {name!r} has only one level with data ({only}), and needs at least two.")
    if absent := table.within.describe_absent(table.cells):
        raise InputError(f"Within-subject factors must be fully crossed, but nobody has data for {absent}.")
    dropped = f" ({len(table.dropped)} left out for an empty cell)" if table.dropped else ""
    if absent := table.between.describe_absent(table.groups):
        raise InputError(f"Every group needs a subject, but there is none in {absent}{dropped}.")
    if len(table.values) <= table.between.size:
        raise InputError(
            f"Too few subjects to estimate the error: this design needs at least {table.between.size + 1}, "
            f"and has {len(table.values)}{dropped}."
        )


def _terms(factors: Factors) -> list[tuple[tuple[str, ...], np.ndarray]]:
    """Each term's factors, and its orthonormal contrasts (df x cells)."""
    names = list(factors.levels)
    return [(tuple(names[place] for place in term), contrasts) for term, contrasts in _contrasts(factors.shape)]


@lru_cache(maxsize=16)
def _contrasts(shape: tuple[int, ...]) -> list[tuple[list[int], np.ndarray]]:
    """In R's order: the intercept, the main effects, then the interactions by degree."""
    bases = [_helmert(levels) for levels in shape]
    intercept: np.ndarray = np.ones((1, 1))
    result = []
    for members in sorted(range(2 ** len(shape)), key=int.bit_count):
        term = [place for place in range(len(shape)) if members >> place & 1]
        parts = (basis[1:] if place in term else basis[:1] for place, basis in enumerate(bases))
        result.append((term, reduce(np.kron, parts, intercept)))
    return result


def _helmert(levels: int) -> np.ndarray:
    """An orthonormal basis whose first row is constant."""
    basis = np.tri(levels, k=-1) - np.diag(np.arange(levels))
    basis[0] = 1
    return basis / np.linalg.norm(basis, axis=1, keepdims=True)
