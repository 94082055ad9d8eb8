import inspect

import pytest

from seqknow.papers.config import load_config
from seqknow.papers.published import published_tables
from seqknow.papers.visser2007.findings.stages import find
from seqknow.papers.visser2007.replicate import replicate
from seqknow.sources import ROOT


@pytest.fixture(scope="package")
def paper():
    """The shipped study, with few starts."""
    study = load_config([ROOT / "config.yaml"])[0].visser2007
    return study.model_copy(update={"generation": study.generation.model_copy(update={"starts": 8})})


@pytest.fixture(scope="package")
def replications(paper):
    def run(seeds, study=paper, **options):
        names = inspect.signature(replicate).parameters.keys() - {"seeds", "drop_planted"}
        return replicate(**{name: getattr(study, name) for name in names}, seeds=seeds, **options)

    return run


@pytest.fixture(scope="package")
def results(replications):
    return {name: table.drop(columns="replication") for name, table in replications({1: 11}).items()}


@pytest.fixture(scope="package")
def findings(paper, results):
    """The findings by id, with some of the tables replaced."""
    return lambda **changed: find(paper.material, paper.design, **results | changed)["findings"].set_index("id")


@pytest.fixture(scope="package")
def printed():
    return published_tables("published.csv", "visser_table1.csv")


@pytest.fixture(scope="package")
def published(printed):
    return printed["published"].query("paper == 'visser2007'").set_index("id")


@pytest.fixture(scope="package")
def judged(published):
    return published.query("kind != 'figure' and basis not in ['assumed', 'cited', 'unrecoverable']")
