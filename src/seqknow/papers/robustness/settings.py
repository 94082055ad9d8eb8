"""The config's `robustness` sections."""

from seqknow.settings import Settings


class DistanceCheck(Settings):
    pass


class NullCheck(Settings):
    pass
