"""The paper's tests of learning, which the null studies run on participants who learn nothing."""

from collections.abc import Iterator

import pandas as pd

from seqknow.papers.null_studies.tests import LearningTest, anova_tests
from seqknow.papers.visser2007.reported_tests import NGRAMS
from seqknow.papers.visser2007.settings import EXPERIMENTS


def learning_tests(
    multivariate: pd.DataFrame,
    univariate: pd.DataFrame,
    cell_means: pd.DataFrame,
    trends: pd.DataFrame,
    correlations: pd.DataFrame,
) -> Iterator[LearningTest]:
    for experiment in EXPERIMENTS:
        yield from anova_tests(multivariate, cell_means, experiment, "sequence", "sequence:session")
    yield from anova_tests(univariate, cell_means, "prediction", "pair")

    for trend in trends.query("on == 'rt' and blocks in ['all', 'grammatical']").to_dict("records"):
        yield LearningTest("distance", trend["blocks"], trend["p"], trend["r"] > 0)

    is_last_session = correlations["session"] == correlations["session"].max()
    for row in correlations[is_last_session & (correlations["denominator"] == "continued")].to_dict("records"):
        kind = NGRAMS.get(row["length"], f"{row['length']}-gram")
        yield LearningTest("ngrams", kind, row["p_trans"], row["r_trans"] < 0)
        if kind == "quad":
            yield LearningTest("ngrams", "williams", row["p_one_sided"], row["t"] < 0)
