"""What the released manual shows keeps working, and what its users stored keeps opening."""

import doctest
import re
import subprocess
import tarfile
from io import BytesIO

import pandas as pd
import pytest

from seqknow.papers.config import load_config
from seqknow.report.execute import execute_notebook
from seqknow.sources import ROOT
from seqknow.tables import write_table
from tests.test_docs import blocks, load_example
from tests.workflow.conftest import write_study
from tests.workflow.project import Project

RELEASED = "272a1d5"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("needs the repository's history")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_its_python_examples(released):
    pages = [page for page in released.glob("docs/*.md") if blocks(page, "pycon")]
    assert len(pages) >= 5
    options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for page in pages:
        failed, _ = doctest.testfile(str(page), module_relative=False, optionflags=options, encoding="utf-8")
        assert not failed, page.name


def test_its_configs(released, tmp_path):
    examples = [text for page in released.glob("docs/*.md") for text in blocks(page, "yaml")]
    assert len(examples) >= 10
    for text in examples:
        assert load_example(text, tmp_path).studies
    for path in released.glob("examples/*/study.yaml"):
        assert load_config([path])[0].study
    (tmp_path / "config.yaml").write_bytes((released / "config.yaml").read_bytes())
    assert load_config()[0].visser2007.generation.starts == 300


def test_its_notebook(released, tmp_path):
    source = re.search(r"````markdown\n(.*?)````", (released / "docs" / "notebooks.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "practice.md").write_text(source[1])
    table = tmp_path / "results" / "data" / "means.parquet"
    write_table(pd.DataFrame({"block": [1, 2], "rt": [500, 400]}), table)
    target = tmp_path / "results" / "notebooks" / "practice.ipynb"
    page = {"name": "practice", "tables": [table], "settings": {"simulated": True}}
    execute_notebook([tmp_path / "practice.md"], target, tmp_path / "results", page)
    assert "responses took 450 ms" in target.read_text("utf-8")


def test_its_results_are_taken_over(released, tmp_path):
    write_study(tmp_path)
    earlier = Project(tmp_path, released)
    earlier.run()
    assert not (earlier.results / "logs").exists(), "it must be the released code that built this"
    before = earlier.contents("tables/study_univariate.csv", "tables/study_curves.csv", "tables/study_exclusions.csv")

    output = Project(tmp_path).command("run")
    assert "Built results/site/index.html" in output and "Error" not in output and "Warning" not in output
    assert earlier.contents(*before) == before
