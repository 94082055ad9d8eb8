import pandas as pd
import pytest

from seqknow.papers.visser2007.transitions import summarise_predictors


def test_the_more_negative_correlation_is_the_better():
    cell = {"session": 4, "length": 4}
    tests = pd.DataFrame(
        [
            (1, "continued", -0.8, -0.1, 0.01),
            (2, "continued", -0.4, -0.6, 0.70),
            (1, "all", -0.8, -0.5, 0.20),
            (2, "all", -0.4, -0.9, 0.99),
        ],
        columns=["replication", "denominator", "r_trans", "r_gen", "p_one_sided"],
    )
    ngrams = pd.DataFrame({"replication": [1] * 3 + [2] * 3, "grammar": [0, 0.5, 1] * 2, "rt": [3, 2, 1, 1, 0, 1]})
    tables = summarise_predictors(tests.assign(**cell), ngrams.assign(**cell))

    predictors = tables["predictors"].set_index("predictor").loc[["trans", "gen", "gen_all_prefixes", "grammar"]]
    assert predictors["low"].tolist() == pytest.approx([-0.8, -0.6, -0.9, -1])
    assert predictors["high"].tolist() == pytest.approx([-0.4, -0.1, -0.5, 0])
    assert (tables["predictors"]["n"] == 2).all()
    contests = tables["contests"].set_index("denominator")[["low", "high", "ahead", "better", "worse"]]
    assert contests.loc["continued"].tolist() == pytest.approx([-0.2, 0.7, 0.5, 0.5, 0])
    assert contests.loc["all"].tolist() == pytest.approx([-0.5, 0.3, 0.5, 0, 0.5])
