"""The config's `generation` section."""

from typing import Literal

from pydantic import Field

from seqknow.analysis.settings import Requirements
from seqknow.settings import Settings
from seqknow.trials.syntax import Expression

REQUIRES = Requirements(
    "HMMs of the grammar, and their distances", sections=("generation", "material"), data=("generation", "generated")
)


class GenerationSettings(Settings):
    """The HMM fits: one for each combination of the `by` columns, with its participants pooled."""

    by: list[str] = []
    where: Expression | None = None
    cue: bool = True  # take the stimulus before a run as its context
    search: Literal["quick", "exhaustive"] = "quick"
    starts: int = Field(300, ge=1, le=100_000)
    floor: float = Field(0.002, ge=0, lt=0.5)
    tolerance: float = Field(1e-6, gt=0, lt=1)
    select: Literal["bic", "likelihood"] = "likelihood"
    threshold: float = Field(1e-3, gt=0, lt=1)  # above it a parameter counts as non-zero
    baseline: int = Field(20, ge=0, le=10_000)  # fits to simulated guessing, for each data set
    # Guessers with equal odds, in place of the participants' own habits, and what they never do.
    guessers_avoid: list[Literal["repeats", "reversals"]] | None = None

    @property
    def searches_quickly(self) -> bool:
        """The quick search drops starts by their likelihood, so it would drop some that the adjusted BIC selects."""
        return self.search == "quick" and self.select == "likelihood"

    def allows_for_habits(self, confounds: str) -> bool:
        """Whether guessers have the participants' own habits, under this setting of `conditions.confounds`."""
        return confounds == "control" and self.guessers_avoid is None
