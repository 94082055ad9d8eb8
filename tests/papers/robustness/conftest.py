import pytest

from seqknow.papers.config import Config
from seqknow.settings import validated
from seqknow.sources import ROOT
from seqknow.study.yaml_file import read_yaml


@pytest.fixture(scope="session")
def config():
    return validated(Config, read_yaml(ROOT / "config.yaml"))
