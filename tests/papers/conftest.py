import pytest

from seqknow.papers.config import load_config
from seqknow.papers.folders import PAPERS
from seqknow.papers.published import published_tables
from seqknow.sources import ROOT


@pytest.fixture(scope="session")
def config():
    return load_config([ROOT / "config.yaml"])[0]


@pytest.fixture(scope="session")
def printed():
    return published_tables([*(f"{paper}/published.csv" for paper in PAPERS), "visser2007/published_table1.csv"])
