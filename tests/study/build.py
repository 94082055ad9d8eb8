"""A study's report, built quickly in one process or by the real workflow."""

import jupytext
import nbformat

from seqknow.cli import check
from seqknow.report.execute import execute_notebook
from seqknow.report.page import Page
from seqknow.report.site.article import article
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of
from seqknow.tables import write_table
from tests.study.samples import stored, tables_of_study
from tests.workflow.project import Project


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
    return Project(folder).command(*arguments)


def section_text(notebook, trials, study, table, folder, monkeypatch):
    """What the code of one notebook of the report shows, run in this process on `table` and those made with it."""
    paths = []
    for name, made in tables_of_study(trials, study, table).items():
        paths.append(f"study_{name}.parquet")
        write_table(made, folder / paths[-1])
    page = Page("index", "study", paths, study.model_dump(mode="json"), folder)
    shown = []
    monkeypatch.setattr("seqknow.report.page.open_page", lambda notebook: page)
    monkeypatch.setattr("seqknow.report.page.display", lambda output, **_: shown.append(output["text/markdown"]))
    cells = jupytext.read(ROOT / "notebooks" / "study" / f"{notebook}.md").cells
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), {})
    return "\n".join(shown)
