"""The config sections that only Visser, Raijmakers & Molenaar (2007) has."""

from seqknow.settings import Settings


class Interview(Settings):
    pass
