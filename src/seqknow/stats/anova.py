"""Analysis of variance for any crossed design of between- and within-subject factors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd

from seqknow.stats.cells import CellTable, DroppedSubjectsWarning, as_names, tabulate
from seqknow.stats.contrasts import pairwise
from seqknow.stats.model import Model, Stratum, fit, strata
from seqknow.stats.multivariate import multivariate_table
from seqknow.stats.univariate import univariate_table

__all__ = ["Anova", "DroppedSubjectsWarning", "anova"]


@dataclass(frozen=True, eq=False, repr=False)
class Anova:
    """A fitted design. Each table is built when it is first read."""

    sums_of_squares: ClassVar[str] = "type III"

    dv: str
    subject: str
    _table: CellTable
    _model: Model

    @property
    def n(self) -> int:
        """How many subjects were analysed."""
        return len(self._table.subjects)

    @property
    def dropped(self) -> list[Any]:
        """The subjects left out for an empty cell."""
        return self._table.dropped

    @cached_property
    def univariate(self) -> pd.DataFrame:
        """A row for each term: the F test, effect sizes, sphericity corrections and Mauchly's test."""
        return univariate_table(self._model, self._strata)

    @cached_property
    def multivariate(self) -> pd.DataFrame:
        """Four rows for each term: Pillai, Wilks, Hotelling-Lawley and Roy."""
        return multivariate_table(self._model, self._strata)

    @cached_property
    def cells(self) -> pd.DataFrame:
        """The values that were analysed: a row for each subject and within cell, under the input's column names."""
        table = self._table
        row, column = np.indices(table.values.shape).reshape(2, -1)
        factors = table.between.labels(table.groups[row]) | table.within.labels(table.cells[column])
        return pd.DataFrame({self.subject: table.subjects.take(row), **factors, self.dv: table.values.ravel()})

    def contrasts(self, factor: str, by: str | Sequence[str] | None = None) -> pd.DataFrame:
        """Each later level of `factor` minus each earlier one, at each level of `by`.

        Other factors are averaged with equal weights. `p_holm` corrects for all the rows of the table together.
        """
        return pairwise(self._model, factor, as_names(by))

    @cached_property
    def _strata(self) -> list[Stratum]:
        return strata(self._model)

    def __repr__(self) -> str:
        tests = self.univariate[["term", "df1", "df2", "F", "p"]].to_string(index=False)
        return f"ANOVA of {self.dv}, {self.sums_of_squares} sums of squares, N = {self.n}\n{tests}"


def anova(
    frame: pd.DataFrame,
    dv: str,
    subject: str,
    within: str | Sequence[str] = (),
    between: str | Sequence[str] = (),
    aggregate: Literal["mean", "median"] = "mean",
) -> Anova:
    """Univariate and multivariate tests of `dv`, with type III sums of squares.

    `frame` is long: trials, or cell values. Each subject's rows in a cell are reduced by `aggregate`. A subject with
    an empty cell is left out, and named in a DroppedSubjectsWarning. Levels are in category order, or natural order.
    """
    table = tabulate(frame, dv, subject, within, between, aggregate)
    return Anova(dv, subject, table, fit(table))
