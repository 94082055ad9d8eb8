"""Logistic regression of errors or other events, by generalised estimating equations (GEE) over participants."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import eigvalsh

from seqknow.errors import InputError
from seqknow.stats.cells import MAX_CELLS
from seqknow.stats.mixed.design import Cells, cells_of, check_estimable, design_of
from seqknow.stats.mixed.effects import FixedEffects
from seqknow.stats.mixed.formula import parse_formula

MOST_LOG_ODDS = 15  # beyond this, a fit is on its way to a rate of none or all


def logistic_gee(frame: pd.DataFrame, formula: str, subject: str) -> FixedEffects:
    """The fixed effects of `formula` on the log odds of its response, which is 1 for an event and 0 for none.

    The covariance comes from how the participants differ, with the correction of Mancl and DeRouen (2001). The degrees
    of freedom are the participants less the coefficients that vary only between them, as in an ANOVA.
    """
    parsed = replace(parse_formula(formula), subject=subject)
    cells = cells_of(frame, parsed)
    design = design_of(parsed.fixed, cells)
    x = design.matrix(cells.predictors)
    cross_products = x.T @ x
    check_estimable(cross_products, design.names)
    if np.bincount(cells.person).max() > MAX_CELLS:
        raise InputError(f"A participant has more than {MAX_CELLS:,} different rows of predictors. Round a covariate.")
    varies_within = np.any([np.ptp(rows, axis=0) > 0 for rows in cells.of_each_person(x)], axis=0)
    df = cells.people - max(1, int(np.sum(~varies_within)))
    for rows in cells.of_each_person(x):
        greatest_share = eigvalsh(rows.T @ rows, cross_products)[-1]  # this person's, of the trials behind any effect
        if df < 1 or np.isclose(greatest_share, 1):
            raise InputError("Some effect rests on a single participant, so its uncertainty cannot be estimated.")

    fit = _fitted(cells, x)
    if fit is None or not np.abs(x @ fit.params).max() < MOST_LOG_ODDS:
        raise InputError(
            "In some cell the rate is 0% or 100% for all participants, so its log odds are infinite. Use fewer factors."
        )
    return FixedEffects(
        n=cells.people,
        trials=int(cells.trials.sum()),
        converged=bool(fit.converged),
        design=design,
        coefficients=fit.params,
        covariance=fit.cov_robust_bc,
        df_of=lambda weights: np.full(len(weights), float(df)),
    )


def _fitted(cells: Cells, x: np.ndarray) -> Any:
    """statsmodels' fit to the cells' proportions, or None if it breaks down."""
    # statsmodels takes about a second to import, which a study with only linear models is spared.
    from statsmodels.genmod.cov_struct import Independence
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_estimating_equations import GEE

    trials_of = cells.of_each_person(cells.trials)

    class CellsOfTrials(Independence):
        """A proportion varies less the more trials it rests on. This gives exactly the fit of the single trials.

        GEE's own `weights` would not, since its small-sample correction does not allow for them.
        """

        def covariance_matrix_solve(self, expval: Any, index: int, stdev: np.ndarray, rhs: Any) -> Any:
            return super().covariance_matrix_solve(expval, index, stdev / np.sqrt(trials_of[index]), rhs)

    model = GEE(cells.means, x, cells.person, family=Binomial(), cov_struct=CellsOfTrials())
    with warnings.catch_warnings(action="ignore"):  # a fit that runs away overflows, and is then refused
        try:
            return model.fit(start_params=np.zeros(x.shape[1]), cov_type="bias_reduced")
        except np.linalg.LinAlgError:
            return None
