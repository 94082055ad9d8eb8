"""The stage that sets the two predictors of RT against each other in the printed Table 1, and in our replications."""

import numpy as np
import pandas as pd

from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.stats.correlations import compare_predictors
from seqknow.tables import Tables


def judge_predictors(
    published_table1: pd.DataFrame, contests: pd.DataFrame, replicated_ngrams: pd.DataFrame, criteria: VisserCriteria
) -> Tables:
    """`printed_contests`, `printed_lines` and `last_contest`, each from the function below that says what it holds."""
    return {
        "printed_contests": printed_contests(published_table1),
        "printed_lines": printed_lines(published_table1),
        "last_contest": last_contest(contests, replicated_ngrams, published_table1, criteria.usually),
    }


def printed_contests(table1: pd.DataFrame) -> pd.DataFrame:
    """RT's correlation with each predictor, and Williams' test: on the whole table, and then `without` each row."""
    rows = []
    for without in [None, *table1["quad"]]:
        kept = table1[table1["quad"] != without]
        by_trans, by_gen, _, test = compare_predictors(kept["rt"], kept["trans"], kept["gen"])
        rows.append((without, by_trans.r, by_gen.r, test.statistic, test.df, test.p_less))
    return pd.DataFrame(rows, columns=["without", "r_trans", "r_gen", "t", "df", "p_one_sided"])


def printed_lines(table1: pd.DataFrame) -> pd.DataFrame:
    """The least-squares line of RT on each predictor."""
    rows = []
    for predictor in ("trans", "gen"):
        slope, intercept = np.polyfit(table1[predictor], table1["rt"], deg=1)
        rows.append((predictor, intercept, slope))
    return pd.DataFrame(rows, columns=["predictor", "intercept", "slope"])


def last_contest(contests: pd.DataFrame, ngrams: pd.DataFrame, table1: pd.DataFrame, usually: float) -> pd.DataFrame:
    """One row, on the longest n-grams of the last session.

    `usually_better` is under how many of the denominators the transitions usually win: all, one or none. `factor` is
    what counting all prefixes does to the frequencies. Each `ratio_` is the printed quadruples' mean frequency over
    their mean transition probability, and `nearer` names the denominator whose ratio is more like the printed one.
    """
    session = contests["session"].max()
    length = contests["length"].max()
    last = f"session == {session} and length == {length}"
    wins = contests.query(last)["better"] >= usually
    if wins.all():
        usually_better = "all"
    elif wins.any():
        usually_better = "one"
    else:
        usually_better = "none"

    ngrams = ngrams.query(last)
    listed = ngrams[ngrams["ngram"].isin(table1["quad"])]
    means = listed[["trans", "gen", "gen_all_prefixes"]].mean()
    ratio_continued = means["gen"] / means["trans"]
    ratio_all = means["gen_all_prefixes"] / means["trans"]
    ratio_printed = table1["gen"].mean() / table1["trans"].mean()
    all_is_nearer = abs(ratio_all - ratio_printed) < abs(ratio_continued - ratio_printed)
    nearer = "all" if all_is_nearer else "continued"
    row = {
        "session": session,
        "length": length,
        "usually_better": usually_better,
        "factor": ngrams["gen_all_prefixes"].mean() / ngrams["gen"].mean(),
        "ratio_continued": ratio_continued,
        "ratio_all": ratio_all,
        "ratio_printed": ratio_printed,
        "nearer": nearer if means.notna().all() else None,
    }
    return pd.DataFrame([row])
