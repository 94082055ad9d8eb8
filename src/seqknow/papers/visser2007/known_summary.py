"""The stages that sum up the fits to sources of known distance. Changing them fits nothing again."""

import numpy as np
import pandas as pd

from seqknow.stats.intervals import spread_of_groups
from seqknow.tables import Tables

CELL = ["knowledge", "true", "size", "symbols", "cue", "select", "threshold", "own_rule"]


def summarise_known(known_fits: pd.DataFrame) -> Tables:
    """`known_estimates` has every fit, and `known_summary` the error of each cell."""
    fits = known_fits.sort_values([*CELL, "draw"], ignore_index=True)
    error = fits["distance"] - fits["true"]
    hmm_wins = fits["bic"] < fits["markov_bic"]
    cells = fits.assign(error=error, squared_error=error**2, hmm_wins=hmm_wins).groupby(CELL)
    summary = cells.agg(
        n=("error", "size"),
        bias=("error", "mean"),
        bias_se=("error", "sem"),
        sd=("error", "std"),
        parameters=("parameters", "median"),
        likeliest=("likeliest", "mean"),
        hmm_wins=("hmm_wins", "mean"),
    )
    summary["rmse"] = np.sqrt(cells["squared_error"].mean())
    summary = summary.join(spread_of_groups(cells["distance"]))
    return {"known_estimates": fits, "known_summary": summary.reset_index()}
