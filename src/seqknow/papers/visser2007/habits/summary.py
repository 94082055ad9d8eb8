"""The stage that sums up the map's studies, and decides in whom each result appears."""

import pandas as pd
from scipy.stats import fisher_exact

from seqknow.settings import ALPHA
from seqknow.stats.intervals import binomial_interval, spread_of_groups
from seqknow.study.non_learners import is_inflated
from seqknow.tables import Tables

CELL = ["learning", "slow_reversals", "reversal_odds", "fresh_odds", "calibrated"]
OUTCOMES = ["beats_chain", "transitions_better", "beats_joined", "distance_falls", "beats_guessers"]


def summarise_cells(habits_studies: pd.DataFrame) -> Tables:
    """`habits_studies` with its batches joined, and a table from each of the functions below."""
    shares = shares_of(habits_studies)
    return {
        "habits_studies": habits_studies,
        "habits_shares": shares,
        "habits_ranges": ranges_of(habits_studies),
        "habits_summary": summary_of(shares),
    }


def shares_of(studies: pd.DataFrame) -> pd.DataFrame:
    """For each outcome and cell: the `hits` among `n` studies, and their `share` with its 95% interval.

    An outcome `appears` in a cell if its share is significantly above 5%, with a correction for the number of cells.
    """
    outcomes = studies.melt(CELL, OUTCOMES, var_name="outcome").groupby(["outcome", *CELL], sort=False)["value"]
    shares = outcomes.agg(hits="sum", n="count").astype(int).reset_index()
    low, high = binomial_interval(shares["hits"], shares["n"])
    appears = is_inflated(shares["hits"], shares["n"], ALPHA, family=shares["outcome"])
    return shares.assign(share=shares["hits"] / shares["n"], low=low, high=high, appears=appears)


def ranges_of(studies: pd.DataFrame) -> pd.DataFrame:
    """For each `measure` and cell, the median and the central 95% of the studies."""
    measures = studies.drop(columns=["replication", *OUTCOMES]).melt(CELL, var_name="measure")
    return spread_of_groups(measures.groupby(["measure", *CELL], sort=False)["value"]).reset_index()


def summary_of(shares: pd.DataFrame) -> pd.DataFrame:
    """A row for each outcome, with whom it `appears_in`, whether non-learners show it `by_habit` only, and whether
    `habits_help` the calibrated participants to it.

    `calibrated`, `without_habits`, `learners` and `non_learners` count the studies with the outcome: in the calibrated
    cell, in that cell without habits, and in the cell of each kind that has it most often. Each has its `_n`.
    """
    rows = []
    for outcome, cells in shares.groupby("outcome", sort=False):
        has_habits = (cells["reversal_odds"] != 1) | (cells["fresh_odds"] != 1)
        learns = cells["learning"] > 0
        without_learning = cells["appears"] & ~learns
        by_habit = without_learning.any() and has_habits[without_learning].all()
        row = {"outcome": outcome, "appears_in": appears_in(cells), "by_habit": by_habit}

        kinds = {
            "calibrated": cells["calibrated"],
            "without_habits": (cells["learning"] == 1) & ~has_habits,
            "learners": learns,
            "non_learners": ~learns,
        }
        for kind, chosen in kinds.items():
            most = cells[chosen].sort_values("share", ascending=False).iloc[0]
            row |= {kind: most["hits"], f"{kind}_n": most["n"]}
        row["habits_help"] = is_more_frequent(cells[kinds["calibrated"]], cells[kinds["without_habits"]])
        rows.append(row)
    return pd.DataFrame(rows)


def appears_in(cells: pd.DataFrame) -> str:
    """`non-learners`, `learners`, `unclear` or `untested`, from one outcome's shares.

    An outcome belongs to `learners` if it appears in some of their cells and in no other, and if over all habits they
    have it significantly more often than each kind of non-learner.
    """
    if not cells["n"].any():
        return "untested"
    learners = cells[cells["learning"] > 0]
    non_learners = cells[cells["learning"] == 0]
    if non_learners["appears"].any():
        return "non-learners"
    for _, of_one_kind in non_learners.groupby("slow_reversals"):
        if not is_more_frequent(learners, of_one_kind):
            return "unclear"
    return "learners" if learners["appears"].any() else "unclear"


def is_more_frequent(cells: pd.DataFrame, others: pd.DataFrame) -> bool:
    """Whether the studies of some cells have an outcome more often than those of others, by Fisher's exact test."""
    counts = []
    for pooled in (cells, others):
        hits = pooled["hits"].sum()
        counts.append([hits, pooled["n"].sum() - hits])
    return bool(fisher_exact(counts, alternative="greater").pvalue < ALPHA)
