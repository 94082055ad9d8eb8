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
    rows = np.flatnonzero(kept & predictions.notna().all(axis=1).to_numpy())
    begins_person = changes(trials, ["subject"])
    people = np.cumsum(begins_person)[rows]
    blocks = np.cumsum(changes(trials, ["subject", "session", "block"]))[rows]
    rt = trials["rt"].to_numpy(float, na_value=np.nan)
    practice = np.log(positions(begins_person) + 1)
    values = pd.DataFrame(np.column_stack([rt, practice, predictions.to_numpy()])[rows])
    centred = (values - values.groupby(blocks).transform("mean")).to_numpy()
    controls = [1]
    column_of = {model: column for column, model in enumerate(predictions.columns, start=2)}

    results = []
    for places in values.groupby(people).indices.values():
        df = len(places) - len(np.unique(blocks[places]))
        if df < FEWEST_DF + 3:
            continue
        person = centred[places]
        subject = trials["subject"].iloc[rows[places[0]]]
        total, _ = _regress(person, controls, df)
        if total == 0:
            continue
        after_baseline, _ = _regress(person, [*controls, column_of[baseline]], df)
        for model, column in column_of.items():
            after_model, slope = _regress(person, [*controls, column], df)
            beyond = np.nan
            if model != baseline:
                after_both, _ = _regress(person, [*controls, column_of[baseline], column], df)
                beyond = (after_baseline - after_both) / total
            results.append((subject, model, len(places), 1 - after_model / total, beyond, slope))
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
