"""What a fitted model says of its fixed effects: type III tests, estimated means and contrasts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import fdtrc, stdtrit

from seqknow.errors import InputError, suggestion
from seqknow.stats.cells import MAX_CELLS, Factors, as_names, labelled
from seqknow.stats.contrasts import MAX_CONTRASTS, holm
from seqknow.stats.mixed.design import Design
from seqknow.stats.mixed.formula import INTERCEPT
from seqknow.stats.student import two_sided_p

SINGULAR = 1e-10  # the least variance of a term's contrasts, as a share of the greatest


@dataclass(frozen=True, eq=False, repr=False)
class FixedEffects:
    """A model's coefficients and their uncertainty. Each table is built when it is first read."""

    n: int  # participants
    trials: int
    converged: bool
    design: Design
    coefficients: np.ndarray
    covariance: np.ndarray
    df_of: Callable[[np.ndarray], np.ndarray]  # the degrees of freedom of each row of weights on the coefficients

    @cached_property
    def fixed(self) -> pd.DataFrame:
        """A row for each coefficient: term, estimate, se, df, t and p."""
        return pd.DataFrame({"term": self.design.names} | self._t_tests(np.eye(len(self.coefficients))))

    @cached_property
    def tests(self) -> pd.DataFrame:
        """The type III test of each term: term, F, df1, df2 and p."""
        rows = []
        for term in self.design.codings:
            if term != INTERCEPT:
                rows.append((":".join(term), *self._f_test(self.design.hypothesis(term))))
        tests = pd.DataFrame(rows, columns=["term", "F", "df1", "df2"]).astype({"F": float, "df1": int, "df2": float})
        return tests.assign(p=fdtrc(tests["df1"], tests["df2"], tests["F"]))

    @cached_property
    def corrected_tests(self) -> pd.DataFrame:
        """`tests`, with each F referred to Hotelling's distribution. That changes no term with one degree of freedom.

        The covariances among a term's contrasts are estimated from the participants, and with few of them the plain F
        is too often significant. A term with more contrasts than degrees of freedom has no test.
        """
        tests = self.tests
        df2 = (tests["df2"] - tests["df1"] + 1).where(lambda df: df > 0)
        f = tests["F"] * df2 / tests["df2"]
        return tests.assign(F=f, df2=df2, p=fdtrc(tests["df1"], df2, f))

    def means(self, factors: str | Sequence[str]) -> pd.DataFrame:
        """The estimated mean at each combination of `factors`.

        Other factors are averaged with equal weights, and covariates are at their means. The columns are the
        factors, then mean, se, df, and the 95% interval low and high.
        """
        grid, weights = self._grid(as_names(factors))
        mean, se, df, _, _ = self._t_tests(weights).values()
        half_width = stdtrit(df, 0.975) * se
        results = {"mean": mean, "se": se, "df": df, "low": mean - half_width, "high": mean + half_width}
        return labelled(grid.labels(np.arange(grid.size)), results)

    def contrasts(self, factor: str, by: str | Sequence[str] | None = None) -> pd.DataFrame:
        """Each later level's estimated mean minus each earlier one's, at each level of `by`.

        The columns are those of `by`, then first, second, difference, se, df, t, p and p_holm, which corrects for all
        the rows of the table together.
        """
        grid, weights = self._grid([*as_names(by), factor])
        levels = len(grid.levels[factor])
        if math.comb(levels, 2) * grid.size // levels > MAX_CONTRASTS:
            raise InputError(f"Comparing the levels of {factor!r} takes more than {MAX_CONTRASTS:,} contrasts.")
        cells = np.arange(grid.size).reshape(-1, levels)
        first, second = [cells[:, places].ravel() for places in np.triu_indices(levels, 1)]
        tests = self._t_tests(weights[second] - weights[first])
        at = grid.labels(first)
        pair = {"first": at.pop(factor), "second": grid.labels(second)[factor], "difference": tests.pop("estimate")}
        return labelled(at, pair | tests | {"p_holm": holm(tests["p"])})

    def _grid(self, factors: Sequence[str]) -> tuple[Factors, np.ndarray]:
        """Every combination of some factors, and the weights on the coefficients that give the mean of each."""
        known = [name for name in self.design.levels if any(name in term for term in self.design.codings)]
        for name in factors:
            if name not in known:
                raise InputError(f"The fixed effects have no factor {name!r}. {suggestion(name, known)}")
            if factors.count(name) > 1:
                raise InputError(f"The factor {name!r} is given twice.")
        grid = Factors({name: self.design.levels[name] for name in factors})
        if grid.size > MAX_CELLS:
            raise InputError(f"These factors have {grid.size:,} cells, and the limit is {MAX_CELLS:,}.")
        codes = dict(zip(factors, np.indices(grid.shape).reshape(len(factors), grid.size), strict=True))
        return grid, self.design.matrix(pd.DataFrame(codes, range(grid.size)))

    def _t_tests(self, weights: np.ndarray) -> dict[str, np.ndarray]:
        estimate = weights @ self.coefficients
        variance = (weights @ self.covariance * weights).sum(axis=1)
        se = np.sqrt(np.where(variance > 0, variance, np.nan))
        df = self.df_of(weights)
        return {"estimate": estimate, "se": se, "df": df, "t": estimate / se, "p": two_sided_p(estimate / se, df)}

    def _f_test(self, hypothesis: np.ndarray) -> tuple[float, int, float]:
        """F is the mean t² of uncorrelated contrasts. Its df2 gives it their expected value (Fai & Cornelius, 1996)."""
        df1 = len(hypothesis)
        variances, directions = np.linalg.eigh(hypothesis @ self.covariance @ hypothesis.T)
        if not variances[0] > SINGULAR * variances[-1]:
            return math.nan, df1, math.nan
        contrasts = self._t_tests(directions.T @ hypothesis)
        f = float(np.mean(contrasts["t"] ** 2))
        dfs = contrasts["df"]
        if np.allclose(dfs, dfs[0], rtol=0):
            return f, df1, float(dfs[0])
        if dfs.min() <= 2:
            return f, df1, 2.0
        expected = np.sum(dfs / (dfs - 2))
        return f, df1, float(2 * expected / (expected - df1))
