"""The rules and the in-process runner are one pipeline."""

import json
import re

import pandas as pd
import pytest

from seqknow.papers.config import load_config
from seqknow.papers.folders import PAPERS
from seqknow.seeds import derive
from seqknow.sources import ROOT
from seqknow.study.pipeline import READ, SIMULATE, STAGES, pipeline_of, tables_of
from tests.study.samples import stored
from tests.workflow.project import SMALL


@pytest.fixture(scope="module")
def config():
    return load_config([ROOT / "config.yaml", SMALL])[0]


def job_behind(project, path):
    key = json.loads((project.results / ".jobs" / "receipts" / f"{path}.json").read_text())["job"]
    (file,) = (project.results / ".jobs" / "planned" / key).iterdir()
    return json.loads(file.read_text())


def assert_same_table(ours, built, name):
    """Only floats get a tolerance: with one, pandas compares labels one by one, which is slow on a paper's trials."""
    pd.testing.assert_index_equal(ours.columns, built.columns, obj=name)
    floats = built.select_dtypes("float").columns
    pd.testing.assert_frame_equal(ours[floats], built[floats], rtol=1e-12, obj=name)
    pd.testing.assert_frame_equal(ours.drop(columns=floats), built.drop(columns=floats), check_exact=True, obj=name)


def test_both_list_the_same_functions_in_the_same_order():
    rules = re.findall(r'function="([\w.]+)"', (ROOT / "workflow" / "rules" / "pipeline.smk").read_text())
    rules.remove("study.check.check_study")  # which is given the pipeline, and so is no part of it
    assert rules == [stage.function for stage in [SIMULATE, READ, *STAGES]]


def test_every_analysis_can_be_switched_on_for_a_paper(config, built_papers):
    running = [stage.function for stage in pipeline_of(config.visser2007).stages]
    assert [stage.function for stage in STAGES if stage.function not in running] == []
    report = (built_papers.results / "site" / "report_visser2007.html").read_text("utf-8")
    for table in ("generation_accuracy", "distance_intervals", "comparison", "learner_gains"):
        assert f"visser2007_{table}.csv" in report
        assert len(pd.read_csv(built_papers.results / "tables" / f"visser2007_{table}.csv"))


@pytest.mark.parametrize("paper", PAPERS)
def test_the_runner_gives_the_tables_of_the_rules_from_the_same_inputs(config, built_papers, paper):
    pipeline = pipeline_of(getattr(config, paper))
    tables = pipeline.run(tables_of(pipeline.stages), seed=derive(config.seed, paper, 0))
    for stage in pipeline.stages:
        for name in stage.writes:
            path = f"data/{paper}_{name}.parquet"
            if name == "trial_table":  # which is only written as CSV
                path = f"tables/{paper}_{name}.csv"
                assert list(pd.read_csv(built_papers.results / path, nrows=0)) == list(tables[name])
            else:
                built = pd.read_parquet(built_papers.results / path)
                assert_same_table(stored(tables[name]), built, name)
            job = job_behind(built_papers, path)
            assert job["function"] == stage.function
            assert job["inputs"] == [f"results/data/{paper}_{table}.parquet" for table in stage.reads]
