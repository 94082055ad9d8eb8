"""The config's section `robustness.false_positives`."""

from pydantic import Field, PositiveFloat, PositiveInt

from seqknow.settings import Settings

# Practice changes RTs alone, so people generate the same sequences with it and without, and these tables serve both.
FITTED = ("fits", "models", "distances")


class NullCheck(Settings):
    """The papers' studies again, with participants who learn nothing about the sequence."""

    replications: int = Field(ge=2, le=100_000)
    starts: int = Field(ge=1, le=100_000)  # of each HMM fit, in the studies that the ledger's rival has not run
    practice_ms: PositiveFloat  # of general practice, in the place of the calibrated amount, which may be next to none
    batch_size: PositiveInt  # replications in one job; it changes no result
