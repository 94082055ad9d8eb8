"""The config's section `robustness.false_positives`."""

from pydantic import Field, PositiveFloat, PositiveInt

from seqknow.settings import Settings


class NullCheck(Settings):
    """The papers' studies again, with participants who learn nothing about the sequence."""

    replications: int = Field(ge=2, le=100_000)
    starts: int = Field(ge=1, le=100_000)  # of each HMM fit
    practice_ms: PositiveFloat  # of general practice, in the place of the calibrated amount, which may be next to none
    batch_size: PositiveInt  # replications in one job; it changes no result
