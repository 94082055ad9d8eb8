import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from seqknow.errors import InputError
from tests.report.sample import NOTEBOOKS, contents, execute, write_tables


def prose(path):
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")


def run(tmp_path, markdown):
    write_tables(tmp_path)
    (tmp_path / "trial.md").write_text(markdown, "utf-8")
    return execute(tmp_path / "trial.md", tmp_path)


def test_values_and_numbers_are_written_into_the_prose(results):
    text = prose(results / "notebooks" / "paper.ipynb")
    assert "took 505.0 ms on average ([Figure&nbsp;1](#paper_fig1), [Table&nbsp;S1](#means))" in text
    assert "Only simulated people" in text
    assert "There was generation" not in text


def test_a_rerun_elsewhere_gives_the_same_bytes_whatever_the_user_has_set_up(results, tmp_path, monkeypatch):
    home = tmp_path / "home"
    for path, content in {
        "kernels/python3/kernel.json": json.dumps({"argv": ["gone"], "display_name": "stale", "language": "python"}),
        "profile_default/startup/00.py": "format = None",
        "startup.py": "format = None",
        "matplotlibrc": "savefig.bbox: tight\nlines.linewidth: 9\ntext.usetex: True",
    }.items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text(content)
    for variable in ("JUPYTER_PATH", "IPYTHONDIR", "MATPLOTLIBRC"):
        monkeypatch.setenv(variable, str(home))
    monkeypatch.setenv("PYTHONSTARTUP", str(home / "startup.py"))
    write_tables(tmp_path / "results")
    execute(NOTEBOOKS / "paper.md", tmp_path / "results")
    again, first = contents(tmp_path / "results"), contents(results)
    assert {"notebooks/paper.ipynb", "figures/paper_fig1.svg", "figures/paper_fig1.pdf"} < set(again)
    assert [name for name in again if again[name] != first[name]] == []


def test_real_data_drop_the_notice_the_marks_and_a_whole_section(tmp_path):
    write_tables(tmp_path)
    written = execute(NOTEBOOKS / "paper.md", tmp_path, simulated=False).read_text("utf-8")
    assert not re.search("Simulated|interview|Their length|counted", written)
    assert "## Each group" in written


def test_the_executed_notebook_runs_again_when_moved_and_writes_nothing(results, tmp_path):
    moved = shutil.copytree(results, tmp_path / "moved")
    shutil.rmtree(moved / "figures")
    notebook = nbformat.read(moved / "notebooks" / "paper.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": moved / "notebooks"}}).execute()
    assert "data:image/svg+xml" in nbformat.writes(notebook)
    assert not (moved / "figures").exists()


def test_the_manuals_example_runs(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "notebooks.md").read_text("utf-8")
    example = manual.split("````")[1].removeprefix("markdown\n").replace('"practice"', '"trial"')
    assert "took 505 ms on average ([Figure&nbsp;1](#curve))" in prose(run(tmp_path, example))
    assert (tmp_path / "figures" / "trial_curve.pdf").read_bytes().startswith(b"%PDF")


def test_a_notebook_that_has_no_header_finds_its_page_open(tmp_path):
    markdown = (NOTEBOOKS / "without_header.md").read_text("utf-8")
    written = prose(run(tmp_path, markdown + "\n{eval}`beside(text(1), figure_text(2))`"))
    assert "took 505 ms on average ([Figure&nbsp;1](#curve))" in written
    assert "[published: 2]" in written


def test_a_deep_temporary_folder_does_not_stop_the_kernel(tmp_path, monkeypatch):
    deep = tmp_path / ("x" * 100)
    deep.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(deep))
    assert "# 2" in prose(run(tmp_path, "# {eval}`1 + 1`"))


def test_a_figure_that_a_page_no_longer_shows_is_removed(results, tmp_path):
    shutil.copytree(results / "figures", tmp_path / "figures")
    (tmp_path / "figures" / "paper_mine.svg").touch()
    (tmp_path / "paper.md").write_text("# No figures")
    execute(tmp_path / "paper.md", tmp_path)
    assert [path.name for path in (tmp_path / "figures").glob("paper*")] == ["paper_mine.svg"]


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("# T\n\n```{code-cell}\nx = 1\npage.load('mean')\n```", r"(?s)line 3:.*page.load.*Did you mean 'means'"),
        ("# T\n\n## U\n\n{eval}`nothing`", r"trial.md, in the cell at line \d:\n`nothing`: NameError"),
        ("```{code-cell}\n:tags: [worked]\npage.confirm('M', 1, 2)\n```", "gives 1.0, but the pipeline gives 2.0"),
        ("```{code-cell}\nfrom seqknow.report.page import *\nopen_page('other')\n```", "made of trial, but"),
        ("# T\n\nSee [](#gone).", r"\[\]\(#gone\) names no figure"),
    ],
)
def test_a_fault_is_named_briefly_and_leaves_no_notebook(tmp_path, markdown, message):
    with pytest.raises(InputError, match=message) as caught:
        run(tmp_path, markdown)
    assert len(str(caught.value).splitlines()) < 16
    assert not list((tmp_path / "notebooks").iterdir())
