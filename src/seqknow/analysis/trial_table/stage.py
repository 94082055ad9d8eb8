"""The stage that exports every trial with its flags and the models' predictions, for analyses elsewhere."""

import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.tables import Tables


def trial_table(flagged: pd.DataFrame, learner_predictions: pd.DataFrame | None = None) -> Tables:
    """A column of the data that is named like an added one gets the suffix `_original`."""
    added = {}
    if "rt" in flagged:
        added["in_rt"] = usable(flagged, "rt")
    if "correct" in flagged:
        added["in_accuracy"] = usable(flagged, "accuracy")
    if learner_predictions is not None:
        added |= learner_predictions.astype("float32").set_axis(flagged.index).to_dict("series")
    renamed = flagged.rename(columns={name: f"{name}_original" for name in added})
    return {"trial_table": renamed.assign(**added)}
