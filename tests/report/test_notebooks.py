"""The notebooks are real jupytext notebooks, which open their own pages."""

import shutil
import subprocess
import sys

import jupytext
import nbformat
import pytest

from seqknow.errors import InputError
from seqknow.report.execute import execute_notebook
from seqknow.report.page import open_page
from seqknow.sources import ROOT
from tests.report.sample import NOTEBOOKS, contents, write_tables

SHIPPED = {
    path.relative_to(ROOT / "notebooks").as_posix(): path
    for path in (ROOT / "notebooks").rglob("*.md")
    if ".ipynb_checkpoints" not in path.parts
}


@pytest.mark.parametrize("name", sorted(SHIPPED))
def test_a_notebook_is_saved_as_it_was_read_and_opens_its_own_page(name, tmp_path):
    source = SHIPPED[name].read_text("utf-8")
    notebook = jupytext.read(SHIPPED[name])
    assert notebook.metadata.kernelspec.name == "python3"
    assert f'page = open_page("{name.removesuffix(".md")}")' in source
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}  # as a kernel adds it
    jupytext.write(notebook, tmp_path / "saved.md")
    assert (tmp_path / "saved.md").read_text("utf-8") == source


def test_jupytext_runs_a_notebook_as_it_stands_and_changes_no_result(results, tmp_path):
    shutil.copytree(results, tmp_path / "results")
    notebook = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks") / "paper.md"
    (tmp_path / "results" / "figures" / "paper_fig1.svg").write_text("the build's")
    before = contents(tmp_path / "results")
    subprocess.run([sys.executable, "-m", "jupytext", "--to", "ipynb", "--execute", notebook], check=True)
    assert "data:image/svg+xml" in notebook.with_suffix(".ipynb").read_text("utf-8")
    assert contents(tmp_path / "results") == before


def test_a_page_of_several_notebooks_numbers_on_and_each_notebook_finds_it(tmp_path, monkeypatch):
    results = tmp_path / "results"
    write_tables(results)
    sources = []
    for name, more in [("a", "page.notice()"), ("b", "")]:
        sources.append(tmp_path / "notebooks" / "study" / f"{name}.md")
        sources[-1].parent.mkdir(parents=True, exist_ok=True)
        sources[-1].write_text(
            "```{code-cell}\nfrom seqknow.report.page import open_page\n"
            f"page = open_page('study/{name}')\n{more}\npage.table(page.load('ledger').head(1), '{name}', 'Rows.')\n```"
            '\n\n+++ {"section_when": false}\n\n## Left out\n'
        )
    target = results / "notebooks" / "index.ipynb"
    execute_notebook(sources, target, results, {"name": "index", "tables": [results / "data" / "ledger.parquet"]})
    last = nbformat.read(target, 4).cells[-1].outputs[0].data["text/markdown"]
    assert "Table 2." in last
    assert "Simulated participants" in last

    monkeypatch.chdir(sources[1].parent)
    assert len(open_page("study/b").load("ledger")) == 200
    with pytest.raises(InputError, match=r"built from notebooks/study/b\.md are index, not 'other'"):
        open_page("study/b", name="other")
    with pytest.raises(InputError, match=r"No page .* notebooks/power\.md\. Build one first"):
        open_page("power")
