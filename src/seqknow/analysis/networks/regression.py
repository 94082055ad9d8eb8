"""How much of each person's RTs a model's trial-by-trial expectations explain."""

import numpy as np
import pandas as pd

from seqknow.analysis.moves import marked_moves
from seqknow.trials.schema import changes, positions, run_starts

FEWEST_DF = 10  # left to a person's regression
NOTHING_LEFT = 1e-10  # of a column's size. Residuals below this are rounding
COLUMNS = ["subject", "model", "trials", "r_squared", "beyond_frequency", "slope"]


def explained(
    trials: pd.DataFrame, kept: np.ndarray, predictions: pd.DataFrame, baseline: str, confounds: str
) -> pd.DataFrame:
    """For each person and model, a regression of RT on the model's prediction, over the trials that all predict.

    Any learner's predictions rise as RTs fall with practice, so each block's mean and the logarithm of the trial's
    number are taken out first. Unless `confounds` are kept, so are the effects of the key, of repeats and of reversals.
    `r_squared` is the adjusted share of the remaining variance, `beyond_frequency` is what the model adds to that of
    `baseline`, and `slope` is in ms for a prediction that goes from 0 to 1.
    """
    rows = np.flatnonzero(kept & predictions.notna().all(axis=1).to_numpy())
    begins_person = changes(trials, ["subject"])
    blocks = np.cumsum(changes(trials, ["subject", "session", "block"]))
    values = np.column_stack([trials["rt"].to_numpy(float, na_value=np.nan), predictions.to_numpy()])
    practice = np.log(positions(begins_person) + 1)
    if confounds == "control":
        keys = pd.factorize(trials["stimulus"])[0]
        moves = np.column_stack(list(marked_moves(keys, run_starts(trials)).values()))

    results = []
    for _, of_person in pd.Series(rows).groupby(np.cumsum(begins_person)[rows]):
        person = of_person.to_numpy()
        controls = [practice[person]]
        if confounds == "control":
            controls += [moves[person], keys[person, None] == np.unique(keys[person])]
        left, df = _residuals(values[person], np.column_stack(controls), blocks[person])
        rt = left[:, 0]
        if df < FEWEST_DF + 2 or not rt.any():
            continue
        expected = dict(zip(predictions.columns, left[:, 1:].T, strict=True))
        subject = trials["subject"].iloc[person[0]]
        total = rt @ rt / df
        after_baseline, _ = _regress(rt, [expected[baseline]], df)
        for model, prediction in expected.items():
            after_model, slope = _regress(rt, [prediction], df)
            beyond = np.nan
            if model != baseline:
                after_both, _ = _regress(rt, [expected[baseline], prediction], df)
                beyond = (after_baseline - after_both) / total
            results.append((subject, model, len(person), 1 - after_model / total, beyond, slope))
    return pd.DataFrame(results, columns=COLUMNS)


def _residuals(values: np.ndarray, controls: np.ndarray, blocks: np.ndarray) -> tuple[np.ndarray, int]:
    """What the block means and the `controls` leave of each column of `values`, and its degrees of freedom.

    A regression on these residuals has the slopes and the errors of one with all the controls in it, and is quicker.
    """
    # Imported here, because it takes about a second and the replications load every stage.
    from statsmodels.regression.linear_model import OLS

    both = pd.DataFrame(np.column_stack([values, controls]))
    by_block = both.groupby(blocks)
    centred = (both - by_block.transform("mean")).to_numpy()
    left, centred_controls = np.hsplit(centred, [values.shape[1]])
    independent = _independent(centred_controls)
    if independent:
        left = OLS(left, centred_controls[:, independent], hasconst=False).fit().resid
    is_explained = np.linalg.norm(left, axis=0) <= NOTHING_LEFT * np.linalg.norm(values, axis=0)
    return np.where(is_explained, 0, left), len(values) - by_block.ngroups - len(independent)


def _regress(rt: np.ndarray, predictors: list[np.ndarray], df: int) -> tuple[float, float]:
    """The residual variance of `rt`, and the slope of the last predictor: NaN if the others determine it."""
    from statsmodels.regression.linear_model import OLS

    columns = np.column_stack(predictors)
    independent = _independent(columns)
    if not independent:
        return rt @ rt / df, np.nan
    fit = OLS(rt, columns[:, independent], hasconst=False).fit()
    slope = fit.params[-1] if len(predictors) - 1 in independent else np.nan
    return float(fit.ssr) / (df - len(independent)), slope


def _independent(columns: np.ndarray) -> list[int]:
    """The places of the columns that those before them do not determine."""
    products = columns.T @ columns
    independent: list[int] = []
    for place in range(len(products)):
        tried = [*independent, place]
        if np.linalg.matrix_rank(products[np.ix_(tried, tried)], rtol=1e-12, hermitian=True) == len(tried):
            independent.append(place)
    return independent
