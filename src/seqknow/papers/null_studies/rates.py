"""The stage that counts the significant tests of the null studies, and judges whether they are too many."""

import pandas as pd
from scipy.stats import binom

from seqknow.errors import InputError
from seqknow.settings import ALPHA
from seqknow.stats.intervals import binomial_interval
from seqknow.study.non_learners import is_inflated
from seqknow.tables import Tables

CORRELATIONS = ("distance", "ngrams")  # the analyses that are not ANOVAs
TEST = ["analysis", "term", "practice"]


def count_rejections(null_tests: pd.DataFrame) -> Tables:
    """`null_rates`: how often each test is significant, and how often in the direction of learning too.

    A replication in which a test could not be made is not counted for it. `null_verdicts` judges each rate.
    """
    twice = null_tests[null_tests.duplicated(["replication", *TEST])]
    if len(twice):
        raise InputError(f"Two papers' null tests are both called {twice['analysis'].iloc[0]!r}. Rename one.")
    significant = null_tests["p"] < ALPHA
    rates = (
        null_tests.assign(significant=significant, as_learning=significant & null_tests["as_learning"])
        .groupby(TEST, sort=False, as_index=False)
        .agg(n=("p", "count"), significant=("significant", "sum"), as_learning=("as_learning", "sum"))
    )
    low, high = binomial_interval(rates["significant"], rates["n"])
    kind = rates["analysis"].isin(CORRELATIONS).map({False: "anova", True: "correlation"})
    rates = rates.assign(kind=kind, rate=rates["significant"] / rates["n"], low=low, high=high)
    return {"null_rates": rates, "null_verdicts": judge_rates(rates)}


def judge_rates(rates: pd.DataFrame) -> pd.DataFrame:
    """A sound test is significant `fewest` to `most` times, in at least 95% of such counts: the range of chance.

    A count lies `above` or `below` that range, and is `inflated` if it is too high even among this many rates.
    """
    fewest, most = binom.interval(0.95, rates["n"], ALPHA)
    return rates[TEST].assign(
        fewest=fewest.astype(int),
        most=most.astype(int),
        above=rates["significant"] > most,
        below=rates["significant"] < fewest,
        inflated=is_inflated(rates["significant"], rates["n"], ALPHA),
    )
