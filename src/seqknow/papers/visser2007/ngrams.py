"""The stage that makes Table 1, and tests whether the n-gram correlations grow with training."""

from operator import itemgetter

import pandas as pd

from seqknow.errors import InputError
from seqknow.stats.correlations import fisher_test
from seqknow.tables import Tables


def compare_sessions(ngrams: pd.DataFrame, correlations: pd.DataFrame) -> Tables:
    """`table1`: the last session's quadruples. `growth`: Fisher's test of the first session against the last.

    `p_one_sided` is for a more negative correlation in the last session.
    """
    if "session" not in ngrams:
        raise InputError("visser2007.ngrams.by must be [session]: the paper's analyses compare sessions.")
    quadruples = ngrams[(ngrams["length"] == 4) & (ngrams["session"] == ngrams["session"].max())]
    table1 = quadruples.rename(columns={"ngram": "quad"}).sort_values(["trans", "quad"], ignore_index=True)

    growth = []
    tests = [row for row in correlations.to_dict("records") if row["denominator"] == "continued"]
    for length in sorted({row["length"] for row in tests}):
        of_length = [row for row in tests if row["length"] == length]
        first = min(of_length, key=itemgetter("session"))
        last = max(of_length, key=itemgetter("session"))
        test = fisher_test(first["r_trans"], first["n"], last["r_trans"], last["n"])
        growth.append(
            {
                "length": length,
                "r_first": first["r_trans"],
                "r_last": last["r_trans"],
                "n_first": first["n"],
                "n_last": last["n"],
                "difference": test.difference,
                "z": test.statistic,
                "p_one_sided": test.p_greater,
                "p_two_sided": test.p_two_sided,
            }
        )
    return {"table1": table1[["quad", "trans", "gen", "rt"]], "growth": pd.DataFrame(growth)}
