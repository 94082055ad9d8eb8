"""The config's `networks` section."""

from pydantic import Field

from seqknow.analysis.settings import Requirements
from seqknow.learners.common.settings import LearnerName
from seqknow.networks.settings import NetworkSettings
from seqknow.settings import Settings

REQUIRES = Requirements("Networks", sections=("networks.explain_rt",), data=("stimulus",))


class NetworkAnalysis(Settings):
    """Networks, or any other learners, trained on each participant's own stimuli."""

    architectures: list[LearnerName] = Field(["srn", "aarn"], min_length=1)
    settings: NetworkSettings = NetworkSettings()
    explain_rt: bool = True  # false where only a paper's own stages train these networks
