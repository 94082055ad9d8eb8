"""The stage that sets the participants' tail advantages beside the networks', as Figures 4 and 5 do."""

from math import nan

import pandas as pd

from seqknow.analysis.anovas.settings import AnovaSettings
from seqknow.analysis.selection import measured
from seqknow.papers.cleeremans1997.advantage import rt_advantages, summarise
from seqknow.papers.cleeremans1997.settings import PEOPLE, TAILS
from seqknow.tables import Tables

CELL = ["session", "embedding_length"]


def compare(
    flagged: pd.DataFrame,
    curve_cells: pd.DataFrame,
    network_curves: pd.DataFrame,
    anovas: dict[str, AnovaSettings],
    standardise: str,
) -> Tables:
    """`advantages` has each source's curves with their z scores.

    `participant_advantages` has each person's advantage on the ANOVA's trials, and `final_advantages` their means.
    """
    by_person = final_by_person(flagged, anovas[TAILS])
    return {
        "advantages": standardised_curves(curve_cells, network_curves, standardise),
        "final_advantages": summarise(by_person, ["group", "embedding_length"]),
        "participant_advantages": by_person,
    }


def standardised_curves(curve_cells: pd.DataFrame, network_curves: pd.DataFrame, standardise: str) -> pd.DataFrame:
    """The advantage by session and length for each source: the participants, and each architecture."""
    by_person = rt_advantages(curve_cells[curve_cells["curve"] == TAILS], "value", CELL)
    people = summarise(by_person, ["group", *CELL]).assign(source=PEOPLE)
    at_their_lengths = network_curves["embedding_length"].isin(people["embedding_length"])
    networks = network_curves[at_their_lengths].rename(columns={"architecture": "source"})
    sources = pd.concat([people, networks]).groupby("source")
    table = pd.concat([with_z_scores(curves, standardise) for _, curves in sources], ignore_index=True)
    return table[["source", *table.columns.drop("source")]]


def with_z_scores(curves: pd.DataFrame, standardise: str) -> pd.DataFrame:
    """One source's advantages as z scores over both conditions. `z_none` is the z of no advantage."""
    if standardise == "differences":
        centre = curves["advantage"].mean()
        spread = curves["advantage"].std()
    else:
        centre = 0.0  # the mean of the responses drops out of the difference between two of them
        spread = pd.concat([curves["likely"], curves["unlikely"]]).std()
    if spread == 0:
        spread = nan
    return curves.assign(z=(curves["advantage"] - centre) / spread, z_none=(0 - centre) / spread, z_unit=spread)


def final_by_person(flagged: pd.DataFrame, anova: AnovaSettings) -> pd.DataFrame:
    """As in the ANOVA, sessions count equally, and someone with an empty cell is left out."""
    cells = rt_advantages(measured(flagged, anova), anova.measure, CELL)
    cells_in_design = len(cells[CELL].drop_duplicates())
    cells_filled = cells.groupby("subject")["advantage"].transform("count")
    complete = cells[cells_filled == cells_in_design].drop(columns="session")
    return complete.groupby(["subject", "group", "embedding_length"], as_index=False, sort=False).mean()
