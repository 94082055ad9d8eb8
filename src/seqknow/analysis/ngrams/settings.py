"""The config's `ngrams` section."""

from typing import Annotated

from pydantic import Field

from seqknow.analysis.settings import Requirements
from seqknow.settings import Settings
from seqknow.trials.syntax import Expression

REQUIRES = Requirements(
    "N-gram correlations", sections=("material", "generation", "ngrams"), data=("generation", "rt", "stimulus")
)

# Above this correlation the two probabilities are one predictor. Under a first-order grammar, the HMM's transitions are
# the generated shares but for the floor and the tolerance of the fit, and Williams' test would test only those.
SAME_PREDICTOR = 0.999


class NgramSettings(Settings):
    """RT against the generated and the fitted probability of each legal n-gram's last symbol."""

    lengths: list[Annotated[int, Field(ge=2, le=6)]] = Field([2, 3], min_length=1)
    by: list[str] = []
    where: Expression | None = None
    omit: list[str] = []  # n-grams left out of the correlations
