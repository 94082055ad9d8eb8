from inspect import signature

import pytest

from seqknow.study.pipeline import pipeline_of


@pytest.fixture(scope="package")
def paper(config):
    """The shipped study, with as many networks as a replication has."""
    return config.cleeremans1997.replicated()


@pytest.fixture(scope="package")
def stage(paper):
    """Call a stage as its rule would: with the sections and the tables that it names."""

    def call(function, tables=(), **changes):
        known = {**paper.sections, "network": paper.networks.settings, "seed": 1, **dict(tables), **changes}
        return function(**{name: known[name] for name in signature(function).parameters if name in known})

    return call


@pytest.fixture(scope="package")
def run(paper):
    """Every table of one run at full size."""
    tables = pipeline_of(paper).run(["univariate", "advantages"], seed=1)
    return {name: table for name, table in tables.items() if name != "curves"}  # also the name of a section
