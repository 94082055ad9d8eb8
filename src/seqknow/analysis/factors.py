"""A study's factors as columns of its trials and of its result tables."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

# The columns of results beside which a factor may stand.
_RESULTS = frozenset(
    """analysis curve value mean sd n half_width mse_within df_within mse_between df_between half_width_between
    set people runs symbols log_likelihood parameters bic markov_bic converged share_best distance distance_error
    finished_starts
    length ngram grammar trans gen gen_all_prefixes rt trials denominator r_trans p_trans r_gen p_gen r_between
    t df p p_one_sided p_two_sided score chance low high model full_parameters full_bic
    chance_from controls rt_adjusted trans_adjusted gen_adjusted exception self""".split()  # noqa: SIM905
)


def column_of(factor: str) -> str:
    """The factor's own name, with `_level` added if a column of results has that name."""
    return f"{factor}_level" if factor in _RESULTS else factor


def level_columns(factors: Sequence[str], levels: Iterable[object]) -> dict[str, object]:
    return dict(zip(map(column_of, factors), levels, strict=True))


def has_all(trials: pd.DataFrame, columns: Iterable[str]) -> np.ndarray:
    """Whether each row has a value in each of these columns."""
    is_complete = np.ones(len(trials), bool)
    for name in columns:
        is_complete &= ~pd.isna(trials[name].array)
    return is_complete


def take(trials: pd.DataFrame, rows: np.ndarray, columns: Iterable[str], more: Mapping | None = None) -> pd.DataFrame:
    """Some rows of some columns, without first copying either in full as pandas' own indexing does.

    `more` has further columns, with a value for each of the `rows`.
    """
    taken = {name: trials[name].array.take(rows) for name in columns}
    return pd.DataFrame({**taken, **(more or {})}, trials.index.take(rows), copy=False)
