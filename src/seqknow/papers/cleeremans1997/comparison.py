"""The stage that sets the participants' tail advantages beside the networks', as Figures 4 and 5 do."""

import pandas as pd

from seqknow.analysis.anovas.settings import AnovaSettings
from seqknow.analysis.selection import measured
from seqknow.papers.cleeremans1997.advantage import rt_advantages, summarise
from seqknow.papers.cleeremans1997.settings import PEOPLE, TAILS, Scoring
from seqknow.tables import Tables


def compare(
    flagged: pd.DataFrame,
    curve_cells: pd.DataFrame,
    network_curves: pd.DataFrame,
    anovas: dict[str, AnovaSettings],
    scoring: Scoring,
) -> Tables:
    """`advantages` has each source's curves with their z scores. `final_advantages` is on the ANOVA's trials."""
    by = ["session", "embedding_length"]
    people = summarise(rt_advantages(curve_cells[curve_cells["curve"] == TAILS], "value", by), ["group", *by])
    shown = network_curves[network_curves["embedding_length"].isin(people["embedding_length"])]
    sources = pd.concat([people.assign(source=PEOPLE), shown.rename(columns={"architecture": "source"})])
    curves = [standardised(own, scoring.standardise) for _, own in sources.groupby("source")]

    cells = rt_advantages(measured(flagged, anovas[TAILS]), anovas[TAILS].measure, by)
    # As in the ANOVA, sessions count equally, and someone with an empty cell is left out.
    filled = cells.groupby("subject")["advantage"].transform("count")
    complete = cells[filled == len(cells[by].drop_duplicates())].drop(columns="session")
    final = complete.groupby(["subject", "group", "embedding_length"], as_index=False, sort=False).mean()
    return {
        "advantages": pd.concat(curves, ignore_index=True).set_index("source").reset_index(),
        "final_advantages": summarise(final, ["group", "embedding_length"]),
        "participant_advantages": final,
    }


def standardised(curves: pd.DataFrame, of: str) -> pd.DataFrame:
    """One source's advantages as z scores over both conditions. `z_none` is the z of no advantage."""
    values = curves["advantage"] if of == "differences" else pd.concat([curves["likely"], curves["unlikely"]])
    # The mean of the responses drops out of the difference between two of them.
    centre, spread = values.mean() if of == "differences" else 0.0, values.std() or float("nan")
    return curves.assign(z=(curves["advantage"] - centre) / spread, z_none=(0 - centre) / spread, z_unit=spread)
