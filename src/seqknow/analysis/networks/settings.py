"""The config's `networks` section."""

from pydantic import Field

from seqknow.analysis.settings import Requirements
from seqknow.networks.settings import Architecture, NetworkSettings
from seqknow.settings import Settings

REQUIRES = Requirements("Networks", sections=("networks.explain_rt",), data=("stimulus",))


class NetworkAnalysis(Settings):
    """Networks trained on each participant's own stimuli."""

    architectures: list[Architecture] = Field(["srn", "aarn"], min_length=1)
    settings: NetworkSettings = NetworkSettings()
    explain_rt: bool = True  # false where only a paper's own stages train these networks
