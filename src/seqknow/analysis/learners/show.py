"""The report's sentence and figure on the RTs that networks explain."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from seqknow.report import apa, style
from seqknow.report.panels import labelled_rows
from seqknow.settings import ALPHA

MODELS = {
    "frequency": "Frequency",
    "transition_frequency": "Transition frequency",
    "srn": "SRN",
    "aarn": "AARN",
    "jordan": "Jordan network",
    "buffer": "Buffer network",
}


def controls_in_words(confounds: str) -> str:
    if confounds == "control":
        return (
            "The effects of the key, of repeats and of reversals (A-B-A) were taken out too, since people show those "
            "without learning, and a network's expectation carries a trace of the latest stimuli. Other effects of "
            "that kind, such as the distance between keys, were not."
        )
    return (
        "Nothing else was taken out. People are fast on repeats and on some keys without learning, and a network's "
        "expectation carries a trace of the latest stimuli, so what it explains need not be learned."
    )


def slopes_in_words(explained: pd.DataFrame) -> str:
    """Variance that is explained in the wrong direction is no support for a model."""
    significant = explained[explained["p"] < ALPHA]
    faster = significant["name"][significant["slope"] < 0]
    slower = significant["name"][significant["slope"] > 0]
    if len(faster):
        said = f"People were significantly faster on the stimuli that these models expected: {', '.join(faster)}."
    elif explained["p"].notna().any():
        said = "No model's expectations went with significantly faster responses."
    else:
        said = "No slope could be tested."
    if len(slower):
        said += (
            f" People were significantly *slower* on the stimuli that these expected: {', '.join(slower)}. That is the "
            "opposite of what the model predicts, so the variance that it explains is no support for it."
        )
    return said


def model_name(learner: str) -> str:
    return MODELS.get(learner, learner.replace("_", " ").capitalize())


def explained_table(explained: pd.DataFrame) -> pd.DataFrame:
    """The table with the shares `alone` and `beyond` frequency, and the slope's `test`, as text."""
    rows = list(explained.itertuples())
    return explained.assign(
        alone=[_share(row.r_squared, row.r_squared_low, row.r_squared_high) for row in rows],
        beyond=[_share(row.beyond_frequency, row.beyond_frequency_low, row.beyond_frequency_high) for row in rows],
        test=[apa.t_test(row) if pd.notna(row.t) else None for row in rows],
    )


def _share(mean: float, low: float, high: float) -> str | None:
    if pd.isna(mean):
        return None
    if pd.isna(low):
        return apa.number(100 * mean)
    return f"{apa.number(100 * mean)} {apa.interval(100 * low, 100 * high)}"


def explained_figure(people: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    figure, (ax,) = labelled_rows([model_name(model) for model in summary["model"]])
    figure.set_figheight(0.7 + 0.4 * len(summary))
    for y, row in enumerate(summary.itertuples()):
        shares = 100 * people["r_squared"][people["model"] == row.model]
        heights = y + np.linspace(-0.25, 0.25, len(shares))
        ax.plot(shares, heights, ".", color=style.GREY, markersize=2.5, alpha=0.6)
        ax.hlines(y, 100 * row.r_squared_low, 100 * row.r_squared_high, color=style.BLUE)
        ax.plot(100 * row.r_squared, y, **style.series(0))
    ax.axvline(0, **style.BASELINE)
    ax.set_xlabel("Variance in RT explained (%)")
    return figure
