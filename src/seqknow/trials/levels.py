"""A column as integer codes into its levels, on which labels are compared and cells are counted."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from seqknow.trials.schema import require_columns

_SMALL = 1024  # a table with this many more cells than rows is still cheap


def column(trials: pd.DataFrame, name: str) -> pd.Series:
    require_columns(trials, [name])
    return trials[name]


def level_codes(values: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Each row's place among the levels, -1 where it is missing, and the levels, some of which may be unused."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        return values.array.codes, values.dtype.categories
    if isinstance(values.dtype, np.dtype) and values.dtype.kind == "i" and len(values):
        numbers = values.to_numpy()
        if numbers.min() >= 0 and numbers.max() < _SMALL:  # block numbers are their own codes
            return numbers, pd.RangeIndex(int(numbers.max()) + 1)
    return pd.factorize(values, sort=values.dtype != object)


def cell_codes(trials: pd.DataFrame, names: Sequence[str], compact: bool = True) -> tuple[np.ndarray, int]:
    """A code for each row's combination of those columns, and a bound on the codes. Missing is a level too.

    `compact` keeps the bound near the number of rows, for counting. Sorting and comparing do not need that.
    """
    highest = len(trials) + _SMALL if compact else 2**62 // (len(trials) + _SMALL)
    cells = np.zeros(len(trials), np.intp)
    bound = 1
    for name in names:
        codes, levels = level_codes(column(trials, name))
        cells *= len(levels) + 1
        cells += codes
        cells += 1
        bound *= len(levels) + 1
        if bound > highest:
            cells, used = pd.factorize(cells, sort=True)
            bound = len(used)
    return cells, bound
