import shutil
import subprocess

import pytest

from seqknow.report.site.pdf import write_pdf
from tests.report.sample import LABELS


def test_the_pdf_holds_the_article_without_its_code(results, tmp_path):
    for module in ("pypandoc", "typst"):
        pytest.importorskip(module)
    for name in ("one.pdf", "two.pdf"):
        write_pdf(results / "notebooks" / "paper.ipynb", tmp_path / name, results)
    assert (tmp_path / "one.pdf").read_bytes() == (tmp_path / "two.pdf").read_bytes()
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    words = subprocess.check_output(["pdftotext", "-layout", tmp_path / "one.pdf", "-"], encoding="utf-8")
    for expected in ("Simulated data.", "505.0", "Figure 1.", "Table S1.", "Reber, A. S.", *LABELS):
        assert expected in words
    assert "page.load" not in words
    assert "Computed by" not in words
    assert "The mean of the blocks is worked out here" in words
    assert "mean = means.rt.sum() / len(means)" in words
    assert "505 here, and 505 in the pipeline" in words
