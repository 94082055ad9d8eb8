"""How much of each person's RTs a model's trial-by-trial expectations explain."""

import numpy as np
import pandas as pd

from seqknow.trials.schema import changes, positions

FEWEST_DF = 10  # left to a person's regression
COLUMNS = ["subject", "model", "trials", "r_squared", "beyond_frequency", "slope"]


def explained(trials: pd.DataFrame, kept: np.ndarray, predictions: pd.DataFrame, baseline: str) -> pd.DataFrame:
    """For each person and model, a regression of RT on the model's prediction, over the trials that all predict.

    Any learner's predictions rise as RTs fall with practice, so each block's mean and the logarithm of the trial's
    number are taken out first. `r_squared` is the adjusted share of the remaining variance, `beyond_frequency` is what
    the model adds to that of `baseline`, and `slope` is in ms for a prediction that goes from 0 to 1.
    """
    firsts = changes(trials, ["subject"])
    rows = np.flatnonzero(kept & predictions.notna().all(axis=1).to_numpy())
    blocks = np.cumsum(changes(trials, ["subject", "session", "block"]))[rows]
    columns = [trials["rt"].to_numpy(float, na_value=np.nan), np.log(positions(firsts) + 1), predictions.to_numpy()]
    values = pd.DataFrame(np.column_stack(columns)[rows])
    centred = (values - values.groupby(blocks).transform("mean")).to_numpy()
    base = 2 + list(predictions.columns).index(baseline)

    results = []
    for own in np.split(np.arange(len(rows)), np.flatnonzero(np.diff(np.cumsum(firsts)[rows])) + 1):
        df = len(own) - len(np.unique(blocks[own]))
        if df < FEWEST_DF + 3:
            continue
        person, subject = centred[own], trials["subject"].iloc[rows[own[0]]]
        total, with_baseline = (_regress(person, predictors, df)[0] for predictors in ([1], [1, base]))
        for column, model in enumerate(predictions.columns if total > 0 else (), start=2):
            alone, slope = _regress(person, [1, column], df)
            beyond = np.nan if column == base else with_baseline - _regress(person, [1, base, column], df)[0]
            results.append((subject, model, len(own), 1 - alone / total, beyond / total, slope))
    return pd.DataFrame(results, columns=COLUMNS)


def _regress(values: np.ndarray, predictors: list[int], df: int) -> tuple[float, float]:
    """The residual variance of column 0, and the slope of the last predictor: NaN if the others determine it."""
    # Imported here, because it takes about a second and the replications load every stage.
    from statsmodels.regression.linear_model import OLS

    independent: list[int] = []
    for predictor in predictors:
        if np.linalg.matrix_rank(values[:, [*independent, predictor]], rtol=1e-10) > len(independent):
            independent.append(predictor)
    fit = OLS(values[:, 0], values[:, independent], hasconst=False).fit()
    slope = fit.params[-1] if predictors[-1] in independent else np.nan
    return float(fit.ssr) / (df - len(independent)), slope
