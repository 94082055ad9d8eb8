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
    cell_table: CellTable
    _model: Model

    @property
    def n(self) -> int:
        """How many subjects were analysed."""
        return len(self.cell_table.subjects)

    @property
    def dropped(self) -> list[Any]:
        """The subjects left out for an empty cell."""
        return self.cell_table.dropped

    @cached_property
    def univariate(self) -> pd.DataFrame:
        """A row for each term: the F test, effect sizes, sphericity corrections and Mauchly's test.

        The columns are term, df1, df2, ss, ss_error, mse, F, p, partial_eta_sq, generalised_eta_sq, gg_epsilon, gg_p,
        hf_epsilon, hf_p, mauchly_w, mauchly_p, mauchly_p_chisq and note.
        """
        return univariate_table(self._model, self._strata)

    @cached_property
    def multivariate(self) -> pd.DataFrame:
        """Four rows for each term: Pillai, Wilks, Hotelling-Lawley and Roy.

        The columns are term, test, statistic, F, df1, df2, p, partial_eta_sq and note.
        """
        return multivariate_table(self._model, self._strata)

    @cached_property
    def cells(self) -> pd.DataFrame:
        """The values that were analysed: a row for each subject and within cell, under the input's column names."""
        table = self.cell_table
        row, column = np.indices(table.values.shape).reshape(2, -1)
        factors = table.between.labels(table.groups[row]) | table.within.labels(table.cells[column])
        return pd.DataFrame({self.subject: table.subjects.take(row), **factors, self.dv: table.values.ravel()})

    def contrasts(self, factor: str, by: str | Sequence[str] | None = None) -> pd.DataFrame:
        """Each later level of `factor` minus each earlier one, at each level of `by`.

        Other factors are averaged with equal weights. The columns are those of `by`, then first, second, difference,
        se, df, t, p and p_holm, which corrects for all the rows of the table together.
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

    A subject with an empty cell is left out, and named in a DroppedSubjectsWarning. Levels are in category order, or
    else in natural order.

    Args:
        frame: A long pandas table, of trials or of cell values.
        dv: The column to analyse.
        subject: The column that names the participant.
        within: The columns of the within-subject factors.
        between: The columns of the between-subject factors.
        aggregate: How a subject's rows in one cell become one value.

    Returns:
        An `Anova`, with the tables `univariate`, `multivariate` and `cells` and the method `contrasts`, each of which
        lists its columns. `n` is the number of subjects analysed, and `dropped` lists the others.

    Example:
        >>> frame = pd.DataFrame({"id": [1, 1, 2, 2, 3, 3], "block": [1, 2] * 3, "rt": [420, 400, 450, 420, 510, 470]})
        >>> anova(frame, dv="rt", subject="id", within="block").univariate[["term", "df1", "df2", "F"]]
            term  df1  df2     F
        0  block    1    2  27.0
    """
    table = tabulate(frame, dv, subject, within, between, aggregate)
    return Anova(dv, subject, table, fit(table))
