"""A column as integer codes into its levels, on which labels are compared and cells are counted."""

from collections.abc import Sequence
from math import prod

import numpy as np
import pandas as pd

from seqknow.errors import InputError, suggestion


def column(trials: pd.DataFrame, name: str) -> pd.Series:
    if name not in trials.columns:
        raise InputError(f"There is no column {name!r}. {suggestion(name, trials.columns)}")
    return trials[name]


def level_codes(values: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Each row's place among the levels, -1 where it is missing, and the levels, some of which may be unused."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values.array.codes, values.dtype.categories
    if isinstance(values.dtype, np.dtype) and values.dtype.kind == "i" and len(values):
        numbers = values.to_numpy()
        if numbers.min() >= 0 and (top := int(numbers.max())) < 1024:  # block numbers are their own codes
            return numbers, pd.RangeIndex(top + 1)
    return pd.factorize(values, sort=values.dtype != object)


def cell_codes(trials: pd.DataFrame, names: Sequence[str]) -> tuple[np.ndarray, int]:
    """A code for each row's combination of those columns, and a bound on the codes. Missing is a level too."""
    cells, sizes = np.zeros(len(trials), np.intp), [1]
    for name in names:
        codes, levels = level_codes(column(trials, name))
        cells *= len(levels) + 1
        cells += codes
        cells += 1
        sizes.append(len(levels) + 1)
        if prod(sizes) > len(trials) + 1024:
            cells, used = pd.factorize(cells, sort=True)
            sizes = [len(used)]
    return cells, prod(sizes)
