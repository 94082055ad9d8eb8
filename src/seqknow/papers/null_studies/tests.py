"""What a paper's `null_tests.py` says of each of its tests of learning."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd


class LearningTest(NamedTuple):
    analysis: str
    term: str
    p: float
    as_learning: bool  # whether the effect runs as learning would make it


def anova_tests(
    tests: pd.DataFrame,
    cell_means: pd.DataFrame,
    analysis: str,
    factor: str,
    interaction: str | None = None,
    grows: bool = True,
) -> Iterator[LearningTest]:
    """Learning shows in a `factor` whose later levels score higher, and in its `interaction` with another.

    `tests` is the univariate or the multivariate table. `grows` says whether learning makes the factor's effect larger
    at the other's last level than at its first.
    """
    # Every multivariate criterion gives the same p in a single group.
    p = tests[tests["analysis"] == analysis].drop_duplicates("term").set_index("term")["p"]
    cells = cell_means[cell_means["analysis"] == analysis]
    yield LearningTest(analysis, factor, p[factor], _rise(cells, factor) > 0)
    if interaction:
        (other,) = set(interaction.split(":")) - {factor}
        levels = cells[other].unique()
        at_first = _rise(cells[cells[other] == levels[0]], factor)
        at_last = _rise(cells[cells[other] == levels[-1]], factor)
        has_grown = at_last > at_first
        yield LearningTest(analysis, interaction, p[interaction], has_grown == grows)


def _rise(cells: pd.DataFrame, factor: str) -> float:
    """The linear trend of the means over the levels of `factor`, in their order."""
    means = cells.groupby(factor, sort=False)["mean"].mean().to_numpy()
    places = np.arange(len(means))
    return float((places - places.mean()) @ means)
