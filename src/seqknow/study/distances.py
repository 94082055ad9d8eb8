"""The stage that measures how far each fitted model is from the grammar."""

import pandas as pd

from seqknow.design.stimuli import grammar_of
from seqknow.hmm.distance import distance_with_error
from seqknow.material import Material
from seqknow.study.generation import models_of
from seqknow.tables import Tables


def measure_distances(fits: pd.DataFrame, models: pd.DataFrame, material: Material) -> Tables:
    """`fits` with the distance in nats per symbol, and its sampling error, which is 0 where it is exact."""
    grammar = grammar_of(material)
    values, errors = zip(*(distance_with_error(grammar, m) for m in models_of(models, grammar).values()), strict=True)
    return {"distances": fits.assign(distance=values, distance_error=errors)}
