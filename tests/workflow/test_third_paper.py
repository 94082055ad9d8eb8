"""docs/architecture.md says how to add a paper. This does as it says."""

import re

import pandas as pd

from seqknow.sources import ROOT
from tests.workflow.project import SMALL

# "Write `path`:" or "Add to the end of `path`:", and the block below it.
STEP = re.compile(r"(Write|Add to the end of)\s`([^`]+)`:\n\n(`{3,})\w+\n(.*?)^\3$", re.DOTALL | re.MULTILINE)


def test_a_folder_a_section_and_a_notebook_give_a_page_and_ledger_rows(papers):
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    steps = STEP.findall(manual[manual.index("## Adding a paper") : manual.index("## Adding an analysis")])
    folder = "src/seqknow/papers/toy2026"
    written = [path for _, path, _, _ in steps]
    assert written == ["config.yaml", f"{folder}/published.csv", f"{folder}/claims.py", "notebooks/toy2026/paper.md"]
    for verb, path, _, text in steps:
        (papers.source / path).parent.mkdir(exist_ok=True)
        with (papers.source / path).open("x" if verb == "Write" else "a", encoding="utf-8") as file:
            file.write(text)

    ran = papers.run("--configfile", SMALL, "toy2026", "results/ledger.csv", "results/notebooks/ledger.ipynb")
    assert not any("_replicate" in job for job in ran if not job.startswith("toy2026"))
    page = (papers.results / "sites" / "toy2026" / "index.html").read_text("utf-8")
    assert "A toy paper, rebuilt" in page and "figures/toy2026_fig1.svg" in page
    ledger = pd.read_csv(papers.results / "ledger.csv", index_col="id")
    assert len(ledger) == 203
    assert ledger.verdict[["toy.trials", "toy.fig1"]].tolist() == ["agrees", "not tested"]
    assert ledger.verdict["toy.transfer"] != "not tested"
    assert ledger.note["toy.transfer"].startswith("Mean RT is significantly higher in the random block")
    assert {"report_toy2026_page", "site"} <= papers.pending("--configfile", SMALL)
