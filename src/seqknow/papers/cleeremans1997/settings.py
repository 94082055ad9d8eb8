"""The config sections of Cleeremans & Destrebecqz (1997)."""

from seqknow.settings import Settings


class NetworkScoring(Settings):
    pass


class RegimenCheck(Settings):
    pass


class EmbeddingCheck(Settings):
    pass
