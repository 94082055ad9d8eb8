"""A study's report, built quickly in one process or by the real workflow."""

import subprocess
import sys

import nbformat

from seqknow.cli import check
from seqknow.report.execute import execute_notebook
from seqknow.report.site.article import article
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of
from seqknow.tables import write_table
from tests.study.samples import stored


def checked(flagged, study):
    return check.checked(study, {"flagged": flagged})


def run_parts(trials, study):
    """Every table of the study, each stored and read again before the next stage, as between jobs."""
    pipeline = pipeline_of(study)
    tables = {"trials": stored(trials)}
    for stage in pipeline.stages[1:]:
        made = pipeline.run(stage.writes, tables, seed=1)
        tables |= {name: stored(made[name]) for name in stage.writes}
        if "flagged" in stage.writes:
            tables |= checked(tables["flagged"], study)
    return tables


def report(trials, study, folder):
    """The page, as Markdown without its code."""
    paths = []
    for name, table in run_parts(trials, study).items():
        paths.append(folder / "data" / f"study_{name}.parquet")
        write_table(table, paths[-1])
        write_table(table, folder / "tables" / f"study_{name}.csv")
    settings = study.model_dump(mode="json") | {"simulated": study.is_simulated}
    target = folder / "notebooks" / "index.ipynb"
    page = {"name": "index", "scope": "study", "tables": paths, "settings": settings}
    execute_notebook(sorted((ROOT / "notebooks" / "study").glob("*.md")), target, folder, page)
    return "".join(article(nbformat.read(target, 4)).split("`" * 8)[::2])


def seqknow(folder, *arguments):
    command = [sys.executable, "-c", "from seqknow.cli.main import main; raise SystemExit(main())", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr
