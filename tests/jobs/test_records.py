import subprocess
from pathlib import Path

import pytest

from seqknow.errors import InputError
from seqknow.jobs.commit import commit
from seqknow.jobs.folder import claim
from seqknow.jobs.leftovers import set_aside
from seqknow.jobs.receipts import write_receipt
from seqknow.jobs.reference import differences
from seqknow.sources import parse


def test_a_digest_ignores_comments_docstrings_and_layout_but_not_code():
    plain = parse("def f(a, b):\n    return a - b\n").digest
    assert parse('"""Module."""\ndef f(a,\n      b):\n    """Doc."""\n    return (a-b)  # why\n').digest == plain
    assert parse("def f(a, b):\n    return b - a\n").digest != plain


def test_the_commit_of_a_checkout_of_an_archive_and_of_neither(tmp_path):
    def git(*arguments):
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        return subprocess.run(["git", *author, *arguments], cwd=tmp_path, check=True, capture_output=True, text=True)

    assert commit(tmp_path) is None
    (tmp_path / "COMMIT").write_text("abc\n")
    assert commit(tmp_path) == "abc"
    git("init")
    git("add", "COMMIT")
    git("commit", "-m", "First")
    head = git("rev-parse", "HEAD").stdout.strip()
    assert commit(tmp_path) == head
    (tmp_path / "COMMIT").write_text("edited")
    assert commit(tmp_path) == f"{head}-dirty"


def test_a_page_may_not_replace_a_users_figure_but_may_share_a_prefix_with_another_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    claim(["results/notebooks/power_visser.ipynb"])
    Path("results/figures").mkdir()
    for name in ("index_curve.svg", "power_visser_curve.svg", "power_mine.png"):
        Path("results/figures", name).touch()
    claim(["results/notebooks/power.ipynb"])
    with pytest.raises(InputError, match=r"did not write: results/figures/index_curve\.svg"):
        claim(["results/notebooks/index.ipynb"])


def test_differences_go_by_the_references_tolerance():
    reference = {"near": [1.0, 0.05], "far": [1.0, 0.05], "none": [None, 0], "lost": [2, 0], "gone": [3, 0]}
    rebuilt = {"near": (0.95, 0), "far": (1.06, 9), "none": (None, 0), "lost": (None, 0), "new": (4, 0)}
    assert [line.split(":")[0] for line in differences(rebuilt, reference)] == ["far", "lost", "gone", "new"]


def test_setting_a_table_aside_again_keeps_the_earlier_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Path("results/tables/study_means.csv")
    table.parent.mkdir(parents=True)
    for text in ("first", "second", "third"):
        table.write_text(text)
        write_receipt(table, "key")
        set_aside([], set)
    kept = {path.name: path.read_text() for path in Path("results/outdated/tables").iterdir()}
    assert kept == {"study_means.csv": "first", "study_means-2.csv": "second", "study_means-3.csv": "third"}
