import pytest

from seqknow.papers.claims import find
from seqknow.papers.folders import public_functions, study_claims, tables_read_by
from seqknow.papers.visser2007.audit.stage import audit
from seqknow.study.pipeline import pipeline_of
from seqknow.study.replicate import replicate
from tests.papers.visser2007.paper_page import run_page


@pytest.fixture(scope="package")
def paper(config):
    """The shipped study, with few starts."""
    study = config.visser2007
    return study.model_copy(update={"generation": study.generation.model_copy(update={"starts": 8})})


@pytest.fixture(scope="package")
def replications(paper):
    def run(seeds, study=paper):
        pipeline = pipeline_of(study.replicated())
        kept = dict.fromkeys([*tables_read_by(public_functions(study_claims("visser2007")), study), "samples"], "")
        return replicate(pipeline, kept | study.replicated_rows, seeds)

    return run


@pytest.fixture(scope="package")
def results(replications):
    return {name: table.drop(columns="replication") for name, table in replications({1: 11}).items()}


@pytest.fixture(scope="package")
def sections(paper):
    """Those that claims take, which are not named like a table."""
    return {name: getattr(paper, name) for name in ("material", "design", "criteria")}


@pytest.fixture(scope="package")
def findings(sections, results):
    """The findings by id, with some of the tables replaced."""
    return lambda **changed: find(study_claims("visser2007"), sections, **results | changed)["findings"].set_index("id")


@pytest.fixture(scope="package")
def published(printed):
    return printed["published"].query("paper == 'visser2007'").set_index("id")


@pytest.fixture(scope="package")
def judged(published):
    return published.query("kind != 'figure' and basis not in ['assumed', 'cited', 'unrecoverable']")


@pytest.fixture(scope="package")
def audited(paper, printed):
    return audit(**printed, material=paper.material, criteria=paper.criteria)["audit"]


@pytest.fixture(scope="package")
def printed_tables(printed, audited):
    """What the page loads besides a run's own tables."""
    return {f"papers_{name}": table for name, table in printed.items()} | {"audit": audited}


@pytest.fixture(scope="package")
def single_run(paper):
    pipeline = pipeline_of(paper)
    wanted = [table for stage in pipeline.stages for table in stage.writes if table != "trial_table"]
    return pipeline.run(wanted, seed=11)


@pytest.fixture(scope="package")
def page_of(config, sections, printed_tables):
    """The page on a run's tables."""
    settings = config.visser2007.model_dump(mode="json") | {"simulated": True, "seed": 11}
    return lambda tables: run_page(
        tables | find(study_claims("visser2007"), sections, **tables) | printed_tables, settings
    )


@pytest.fixture(scope="package")
def shown_page(page_of, single_run):
    return page_of(single_run)
