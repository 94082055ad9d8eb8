"""The config's `cleeremans1997.criteria`. The criterion of learning itself is `scoring.criterion`."""

from pydantic import Field, NonNegativeFloat, PositiveFloat

from seqknow.settings import Settings


class NetworkCriteria(Settings):
    """The thresholds behind the headlines of the two pages that test the networks. config.yaml explains each."""

    kept_by_shuffling: float = Field(ge=0, le=1)
    close_to_criterion: NonNegativeFloat
    criterion_multiples: list[PositiveFloat]
