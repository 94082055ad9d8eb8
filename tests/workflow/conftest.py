import os
import random
import shutil
from pathlib import Path

import pytest
from fasteners import InterProcessLock

from seqknow.sources import ROOT
from tests.workflow.project import SMALL, Project, copy_source, edit

TOY = Path(__file__).with_name("toy")
STUDY = """\
seed: 1
study:
  data: {files: trials.csv}
  exclude:
    - {rule: errors}
  curves:
    rt: {within: [block], confidence: 0.9}
  anovas:
    practice: {within: [block]}
"""


def write_study(folder):
    rng = random.Random(0)
    rows = [
        f"{subject},{block},{'ABC'[trial % 3]},{'ABC'[(trial + (rng.random() < 0.1)) % 3]},{rng.randint(300, 600)}"
        for subject in range(1, 5)
        for block in range(1, 4)
        for trial in range(20)
    ]
    (folder / "trials.csv").write_text("\n".join(["subject,block,stimulus,response,rt", *rows, ""]))
    (folder / "study.yaml").write_text(STUDY)


def built_once(factory, name, build):
    """A project that the first of pytest-xdist's workers to ask for builds, while the others wait."""
    base = factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    folder.mkdir(exist_ok=True)
    project, outcome = Project(folder), folder.with_suffix(".outcome")
    with InterProcessLock(folder.with_suffix(".lock")):
        if not outcome.exists():
            outcome.write_text("failed")
            build(project)
            outcome.write_text("built")
    assert outcome.read_text() == "built", f"the build of {name} failed in another worker"
    return project


@pytest.fixture(scope="session")
def built_papers(tmp_path_factory):
    """Both papers and every other page, at the size of tests/small.yaml. Tests leave it as it is."""

    def build(project):
        project.run("--configfile", SMALL, "all", "reference", forked=False)

    return built_once(tmp_path_factory, "papers", build)


@pytest.fixture(scope="session")
def built_study(tmp_path_factory):
    """A tiny study of a user's own, from its file to its site. Tests leave it as it is."""

    def build(project):
        write_study(project.folder)
        # A title that a template or a browser might take for code.
        edit(project.folder / "study.yaml", "confidence: 0.9", "confidence: 0.9, title: '{{ 6 * 7 }} <b>'")
        project.run(forked=False)

    return built_once(tmp_path_factory, "study", build)


@pytest.fixture
def study(built_study, tmp_path):
    return built_study.copy(tmp_path)


@pytest.fixture
def papers(built_papers, tmp_path):
    return built_papers.copy(tmp_path)


@pytest.fixture
def toy(tmp_path):
    """The real machinery under a toy Snakefile, whose steps are instant and can be made to wait or fail."""
    source = copy_source(ROOT, tmp_path / "source")
    shutil.copy(TOY / "Snakefile", source)
    shutil.copy(TOY / "stages.py", source / "src" / "seqknow")
    project = Project(tmp_path / "build", source)
    project.folder.mkdir()
    (project.folder / "study.yaml").write_text(STUDY)
    yield project
    (project.folder / "hold").unlink(missing_ok=True)  # lets any step that a failed test left waiting end
