"""What a paper's `null_tests.py` says of each of its tests of learning."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd


class LearningTest(NamedTuple):
    analysis: str
    term: str
    p: float
    as_learning: bool  # whether the effect runs as learning would make it


def anova_tests(
    tests: pd.DataFrame,
    contrasts: pd.DataFrame,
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
    effects = contrasts["difference"][contrasts["analysis"] == analysis]
    yield LearningTest(analysis, factor, p[factor], effects.mean() > 0)
    if interaction:
        has_grown = effects.iloc[-1] > effects.iloc[0]
        yield LearningTest(analysis, interaction, p[interaction], has_grown == grows)
