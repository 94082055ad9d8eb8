"""The fits to guessing, beside the data sets that they belong to."""

import pandas as pd

from seqknow.stats.intervals import mean_interval


def with_guessing(distances: pd.DataFrame, baseline: pd.DataFrame) -> pd.DataFrame:
    """`distances` with a summary of each data set's fits to guessing.

    `guessing` is their median, `guessing_least` and `guessing_most` are their extremes, and `guessing_low` and
    `guessing_high` are the 95% interval of their mean. Guessers with habits belong to one data set, and those with
    equal odds serve every data set of their size.
    """
    keys = ["set"] if "set" in baseline else ["runs", "symbols"]
    fits = baseline.astype({"distance": float}).groupby(keys)["distance"]
    summary = fits.agg(
        guessing="median",
        guessing_least="min",
        guessing_most="max",
        guessing_low=lambda values: mean_interval(values).low,
        guessing_high=lambda values: mean_interval(values).high,
    )
    return distances.join(summary, on=keys)
