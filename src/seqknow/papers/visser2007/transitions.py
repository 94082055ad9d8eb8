"""The stage that sums up, over replications, whether fitted transitions or generated frequencies predict RT better."""

import pandas as pd

from seqknow.analysis.ngrams.stage import DENOMINATORS
from seqknow.settings import ALPHA
from seqknow.stats.correlations import correlation
from seqknow.stats.intervals import spread_of_groups
from seqknow.tables import Tables

CELL = ["session", "length"]


def summarise_predictors(replicated_correlations: pd.DataFrame, replicated_ngrams: pd.DataFrame) -> Tables:
    """`predictors` has each predictor's correlation with RT, and `contests` the tests of one against the other."""
    tests = replicated_correlations
    by_trans = tests.drop_duplicates(["replication", *CELL])  # it is the same under both denominators
    by_grammar = replicated_ngrams.groupby(["replication", *CELL])[["rt", "grammar"]].apply(_r_with_grammar)
    correlations = pd.concat(
        [
            by_trans.assign(predictor="trans", r=by_trans["r_trans"]),
            tests.assign(predictor=tests["denominator"].map(DENOMINATORS), r=tests["r_gen"]),
            by_grammar.reset_index(name="r").assign(predictor="grammar"),
        ]
    )
    predictors = _ranges(correlations, [*CELL, "predictor"], "r")

    advantage = tests["r_gen"] - tests["r_trans"]
    p = tests["p_one_sided"]
    tests = tests.assign(advantage=advantage, ahead=advantage > 0, better=p < ALPHA, worse=p > 1 - ALPHA)
    cell = [*CELL, "denominator"]
    shares = tests.groupby(cell, as_index=False)[["ahead", "better", "worse"]].mean()
    return {"predictors": predictors, "contests": _ranges(tests, cell, "advantage").merge(shares)}


def _r_with_grammar(ngrams: pd.DataFrame) -> float:
    return correlation(ngrams["rt"], ngrams["grammar"]).r


def _ranges(table: pd.DataFrame, by: list[str], column: str) -> pd.DataFrame:
    values = table.groupby(by)[column]
    return values.count().to_frame("n").join(spread_of_groups(values)).reset_index()
