"""When a set of networks counts as having learned, by the paper's own measure and by our frozen probe."""

import pandas as pd

PAPERS_MEASURE = "averaged"  # as the tables of scores name it
PROBE = "probe"


def has_learned(scores: pd.DataFrame, criterion: float) -> pd.Series:
    """For each row of a table of scores, whether those networks favour the likely tail enough to have learned.

    By the paper's measure, the 95% confidence interval of the advantage must lie above zero. The paper sets no
    threshold, and the effect that it calls learning is small. The probe is precise enough to detect a mere trace, so
    its advantage must exceed the `criterion`, in points.
    """
    is_reliable = scores["advantage"] > scores["half_width"]
    exceeds_criterion = scores["advantage"] > criterion
    return exceeds_criterion.where(scores["measure"] == PROBE, is_reliable)
