"""What the calibration found, how well it determines each parameter, and how near it comes to its targets."""

from collections.abc import Mapping
from io import StringIO
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from seqknow.papers.calibration.settings import NETWORK
from seqknow.papers.published import numbers
from seqknow.papers.rival_names import OURS
from seqknow.papers.show_ledger import with_range
from seqknow.report import style

NEAR_A_BOUND = 0.05  # of the way from one bound to the other
DETERMINED = 0.5  # a parameter counts as determined if its range covers less than this share of its bounds


def read_record(record: str, paper: Mapping[str, Any]) -> pd.DataFrame:
    """The recorded calibration of a paper's participants, given its `calibration.csv` and its settings.

    `in_force` is each value as the config has it. The columns `at_...` run from 0 to 1 between the bounds.
    """
    table = pd.read_csv(StringIO(record))
    table = table[table["participant"].isin([OURS, *paper["rivals"]])].copy()
    table["in_force"] = [_in_force(paper, row.participant, row.parameter) for row in table.itertuples()]
    for column in ("value", "low", "high"):
        table[f"at_{column}"] = np.log(table[column] / table["least"]) / np.log(table["most"] / table["least"])
    table["near_a_bound"] = ~table["at_value"].between(NEAR_A_BOUND, 1 - NEAR_A_BOUND)
    table["determined"] = table["at_high"] - table["at_low"] < DETERMINED
    return table


def _in_force(paper: Mapping[str, Any], participant: str, parameter: str) -> float | None:
    changes = {} if participant == OURS else paper["rivals"][participant]["participants"]
    if parameter.startswith(NETWORK):
        network = paper["participants"]["network"] | changes.get("network", {})
        return network[parameter.removeprefix(NETWORK)]
    return (paper["participants"] | changes)[parameter]


def ranges_figure(record: pd.DataFrame) -> Figure:
    """Each parameter's value and range, between its own bounds."""
    figure, ax = style.subplots(width=style.ONE_AND_A_HALF, height=0.55 + 0.26 * len(record))
    for y, row in enumerate(record.itertuples()):
        ax.plot([0, 1], [y, y], color=style.PALE, linewidth=5, solid_capstyle="butt")
        ax.plot([row.at_low, row.at_high], [y, y], color=style.SKY, linewidth=5, solid_capstyle="butt")
        ax.plot(row.at_value, y, "o", color=style.INK)
        ax.text(row.at_value, y - 0.2, f"{row.value:g}", ha="center", va="bottom", fontsize=7)
        ax.text(-0.02, y, f"{row.least:g}", ha="right", va="center", color=style.GREY, fontsize=7)
        ax.text(1.02, y, f"{row.most:g}", ha="left", va="center", color=style.GREY, fontsize=7)
    ax.set_yticks(range(len(record)), record["parameter"])
    ax.set_xticks([0, 1], ["Lower bound", "Upper bound"])
    ax.set(xlim=(-0.14, 1.14), ylim=(len(record) - 0.5, -0.8))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return figure


def targets_table(claims: pd.DataFrame) -> pd.DataFrame:
    """Each calibrated row's error beside the width of its range, both in percent of the published value."""
    rows = claims[claims["basis"] == "calibrated"]
    target = np.array([numbers(value)[0] for value in rows["published"]])
    return rows.assign(
        published=rows["published"].str.replace("-", "−"),
        ours=[with_range(row.rebuilt, row.low, row.high) for row in rows.itertuples()],
        error=100 * (rows["rebuilt"] - target) / abs(target),
        width=100 * (rows["high"] - rows["low"]) / abs(target),
    )
