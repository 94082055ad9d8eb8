"""A study's `power` section."""

from seqknow.settings import Settings


class PowerSettings(Settings):
    pass
