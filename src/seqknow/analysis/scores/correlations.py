"""How scores correlate: from one occasion to another, with each other, and with what else is known of the people."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from seqknow.analysis.scores.scoring import EVERYONE, Score
from seqknow.errors import InputError, listing
from seqknow.stats.contrasts import holm
from seqknow.stats.correlations import correlation, correlation_interval
from seqknow.symbols import label
from seqknow.trials.levels import column


def retest_correlations(score: Score, occasions: str | None) -> pd.DataFrame:
    """A row for each sample and each two cells that differ only in the factor `occasions`."""
    if not occasions:
        return pd.DataFrame()
    names = score.cell_names
    other_levels = score.cells.drop(columns=occasions).to_numpy(object).tolist()
    rows = []
    for first, second in combinations(range(len(names)), 2):
        if other_levels[first] == other_levels[second]:
            pair = {"within_levels": names[first], "later_levels": names[second]}
            rows += [pair | row for row in _in_each_sample(score, first, score.values[:, second])]
    return pd.DataFrame(rows)


def other_correlations(name: str, scores: Mapping[str, Score], columns: Mapping[str, pd.Series]) -> pd.DataFrame:
    """Those of the score `name` with each of the other `scores`, and with `columns` that go by subject."""
    score = scores[name]
    rows = []
    for other_name, other in scores.items():
        if other_name != name:
            rows += [{"kind": "score", "other": other_name} | row for row in _with_score(score, other)]
    for column_name, by_subject in columns.items():
        values = by_subject.reindex(score.people["subject"]).to_numpy()
        for cell, cell_name in enumerate(score.cell_names):
            pair = {"kind": "column", "other": column_name, "within_levels": cell_name, "other_levels": EVERYONE}
            rows += [pair | {"shares_trials": False} | row for row in _in_each_sample(score, cell, values)]
    table = pd.DataFrame(rows)
    return table.assign(p_holm=holm(table["p"].to_numpy())) if rows else table


def value_of_each_person(flagged: pd.DataFrame, name: str) -> pd.Series:
    """A column that has one number for each person, by subject."""
    if not pd.api.types.is_numeric_dtype(column(flagged, name)):
        raise InputError(f"the column {name!r} must hold numbers. To compare groups, list it under `between`.")
    by_subject = flagged[name].astype(float).groupby(flagged["subject"], observed=True)
    varies = by_subject.nunique() > 1
    if varies.any():
        raise InputError(
            f"the column {name!r} must have one value for each person, but it varies in subject "
            f"{listing(varies.index[varies])}. To correlate its mean, make it the `measure` of another score."
        )
    return by_subject.first().rename(index=label)


def _with_score(score: Score, other: Score) -> Iterator[dict[str, object]]:
    """Each cell with each of the other's. Where both scores have a factor, only the same level is paired."""
    other_values = pd.DataFrame(other.values, other.people["subject"]).reindex(score.people["subject"]).to_numpy()
    common = score.cells.columns.intersection(other.cells.columns)
    levels = score.cells[common].to_numpy(object).tolist()
    other_levels = other.cells[common].to_numpy(object).tolist()
    in_both = pd.concat([score.trials["cell"], other.trials["cell"]], axis=1, join="inner").drop_duplicates()
    overlapping = set(in_both.itertuples(index=False, name=None))
    for cell, cell_name in enumerate(score.cell_names):
        for other_cell, other_name in enumerate(other.cell_names):
            if levels[cell] == other_levels[other_cell]:
                shares_trials = (cell, other_cell) in overlapping
                pair = {"within_levels": cell_name, "other_levels": other_name, "shares_trials": shares_trials}
                yield from (pair | row for row in _in_each_sample(score, cell, other_values[:, other_cell]))


def _in_each_sample(score: Score, cell: int, other_values: np.ndarray) -> Iterator[dict[str, object]]:
    for sample, is_member in score.samples:
        r, n, p = correlation(score.values[is_member, cell], other_values[is_member])
        low, high = correlation_interval(r, n)
        yield {"between_levels": sample, "n": n, "r": r, "low": low, "high": high, "p": p}
