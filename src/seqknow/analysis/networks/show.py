"""The report's sentence and figure on the RTs that networks explain."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from seqknow.report import style
from seqknow.report.panels import labelled_rows

MODELS = {
    "frequency": "Frequency",
    "transition_frequency": "Transition frequency",
    "srn": "SRN",
    "aarn": "AARN",
    "jordan": "Jordan network",
    "buffer": "Buffer network",
}


def slopes(explained: pd.DataFrame) -> str:
    """Variance that is explained in the wrong direction is no support for a model."""
    wrong = explained["name"][(explained["slope"] > 0) & (explained["p"] < 0.05)]
    if wrong.empty:
        return ""
    return (
        f"People were significantly *slower* on the stimuli that these expected: {', '.join(wrong)}. That is the "
        "opposite of what the model predicts, so the variance that it explains is no support for it."
    )


def model_name(learner: str) -> str:
    return MODELS.get(learner, learner.replace("_", " ").capitalize())


def explained_figure(people: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    figure, (ax,) = labelled_rows([model_name(model) for model in summary["model"]])
    figure.set_figheight(0.7 + 0.4 * len(summary))
    for y, row in enumerate(summary.itertuples()):
        own = 100 * people["r_squared"][people["model"] == row.model]
        ax.plot(own, y + np.linspace(-0.25, 0.25, len(own)), ".", color=style.GREY, markersize=2.5, alpha=0.6)
        ax.hlines(y, 100 * row.r_squared_low, 100 * row.r_squared_high, color=style.BLUE)
        ax.plot(100 * row.r_squared, y, **style.series(0))
    ax.axvline(0, **style.BASELINE)
    ax.set_xlabel("Variance in RT explained (%)")
    return figure
