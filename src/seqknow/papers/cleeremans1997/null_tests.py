"""The paper's tests of learning, which the null studies run on participants who learn nothing."""

from collections.abc import Iterator

import pandas as pd

from seqknow.papers.cleeremans1997.settings import TAILS
from seqknow.papers.null_studies.tests import LearningTest, anova_tests


def learning_tests(univariate: pd.DataFrame, cell_means: pd.DataFrame) -> Iterator[LearningTest]:
    """Learning makes unlikely tails slower, and the more so the shorter the embedding."""
    yield from anova_tests(univariate, cell_means, TAILS, "tail", "embedding_length:tail", grows=False)
