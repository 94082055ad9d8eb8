"""docs/tutorial.md, followed as it stands: its commands are run, and its sections are put into the config."""

import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest
import yaml

from seqknow.sources import ROOT
from tests.study.build import seqknow

EXAMPLE = ROOT / "examples" / "asrt"
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", TUTORIAL, re.MULTILINE | re.DOTALL)


def run(command, folder):
    program, *arguments = command.split()
    if program == "python":
        return subprocess.check_output([sys.executable, *arguments], cwd=folder, text=True)
    assert program == "seqknow"
    return seqknow(folder, *arguments, *(["--cores", "1"] if arguments[0] == "run" else []))


def add_to_config(sections, file):
    config = yaml.safe_load(file.read_text("utf-8"))
    assert "add the line `group: grp` to `columns`" in TUTORIAL
    config["study"]["data"]["participants"]["columns"]["group"] = "grp"
    config["study"] |= sections
    file.write_text(yaml.safe_dump(config, sort_keys=False), "utf-8")


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    pytest.importorskip("docx")
    folder = tmp_path_factory.mktemp("tutorial")
    shutil.copy(EXAMPLE / "make_data.py", folder)
    printed = ""
    for language, block in BLOCKS:
        if language == "sh":
            printed = " ".join(run(block, folder).split())
        elif language == "yaml":
            add_to_config(yaml.safe_load(block), folder / "study.yaml")
        else:
            assert [line for line in block.splitlines() if line not in printed] == []
    return folder


def test_it_ends_in_a_word_file_with_its_labels_in_real_tables(followed):
    from docx import Document

    assert (followed / "results" / "site" / "index.html").exists()
    document = Document(str(followed / "results" / "word" / "index.docx"))
    headings = [paragraph.text for paragraph in document.paragraphs if paragraph.style.name == "Heading 1"]
    assert {"Learning curves", "Mixed models", "Scores for each person", "A contest of learners"} <= set(headings)
    assert {"What is left out", "For the analyst"}.isdisjoint(headings)
    assert [row.cells[0].text for row in document.tables[0].rows[2:]] == ["Wake", "Sleep", "All"]

    cells = [cell.text for table in document.tables for row in table.rows for cell in row.cells]
    words = " ".join([*(paragraph.text for paragraph in document.paragraphs), *cells])
    assert "Epoch × triplet frequency" in cells and "Simulated data." in words
    assert re.findall(r"\w+_\w+|\b(?:slp|wk|grp)\b|==|`", words) == []


def test_it_finds_what_the_script_put_in(followed):
    """Everyone learns, and only those who stay awake lose some of it."""
    scores = pd.read_csv(followed / "results" / "tables" / "study_scores.csv")
    learning = scores.query("score == 'learning'").groupby(["group", "session"]).value.mean()
    assert learning["slp", 2] == pytest.approx(27, abs=8)
    assert learning["wk", 2] == pytest.approx(0.4 * 27, abs=8)
    with_age = pd.read_csv(followed / "results" / "tables" / "study_score_correlations.csv").query("other == 'age_yrs'")
    assert with_age.p.iloc[0] < 0.05  # by chance, as the tutorial says


def test_a_new_label_reruns_no_analysis(followed, tmp_path):
    (tmp_path / "label.yaml").write_text("study: {labels: {epoch: part}}")
    configs = ["--configfile", "study.yaml", "--configfile", str(tmp_path / "label.yaml")]
    planned = seqknow(followed, "run", "site", "--dry-run", "--cores", "1", *configs)
    assert re.findall(r"\] (\w+)", planned) == ["check", "index_page", "site"]


def test_the_finished_config_is_the_tutorials():
    finished = yaml.safe_load((EXAMPLE / "study.yaml").read_text("utf-8"))["study"]
    del finished["data"]
    assert finished == yaml.safe_load("\n".join(block for language, block in BLOCKS if language == "yaml"))
