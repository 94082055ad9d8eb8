"""The stage that correlates RT with generation, where the data have both."""

import pandas as pd

from seqknow.errors import InputError
from seqknow.material import Material
from seqknow.study.correlations import correlate_ngrams
from seqknow.study.parts.left_out import Outcome, need
from seqknow.study.settings import GenerationSettings, NgramSettings
from seqknow.tables import Tables


def possible_correlations(
    flagged: pd.DataFrame,
    models: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    ngrams: NgramSettings,
) -> Tables:
    outcome = Outcome("ngrams", "ngrams", "correlations")
    with outcome.attempt("N-gram correlations"):
        need(flagged, "generation", "rt", "stimulus")
        if models.empty:
            raise InputError("No HMM of the grammar could be fitted.")
        outcome.tables = correlate_ngrams(flagged, models, material, generation, ngrams)
    return outcome.finished()
