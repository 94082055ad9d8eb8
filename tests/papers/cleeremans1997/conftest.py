from inspect import signature

import pytest

from seqknow.papers.cleeremans1997.comparison import compare
from seqknow.papers.cleeremans1997.networks import run_networks
from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from seqknow.study.anovas import run_anovas
from seqknow.study.curves import learning_curves
from seqknow.study.prepare import prepare
from seqknow.study.simulate import simulate


@pytest.fixture(scope="package")
def paper():
    """The shipped study, with as many networks as a replication has."""
    study = load_config([ROOT / "config.yaml"])[0].cleeremans1997
    scoring = study.scoring.model_copy(update={"networks": study.scoring.replication_networks})
    return study.model_copy(update={"scoring": scoring})


@pytest.fixture(scope="package")
def stage(paper):
    """Call a stage as its rule would: with the sections and the tables that it names."""

    def call(function, tables=(), **changes):
        known = {**dict(paper), "seed": 1, **dict(tables), **changes}
        return function(**{name: known[name] for name in signature(function).parameters if name in known})

    return call


@pytest.fixture(scope="package")
def run(paper, stage):
    """Every table of one run at full size."""
    tables = {}
    for function in (simulate, prepare, run_anovas, learning_curves, run_networks, compare):
        tables |= stage(function, tables)
    return {name: table for name, table in tables.items() if name != "curves"}  # also the name of a section
