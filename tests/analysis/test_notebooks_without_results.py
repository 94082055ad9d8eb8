"""jupytext runs every cell of a notebook, also those that the build leaves off the page."""

import jupytext
import pandas as pd
import pytest

from seqknow.report.page import Page
from seqknow.sources import ROOT
from seqknow.tables import write_table
from tests.study.samples import study

SECTIONS = ["50_generation", "52_generation_accuracy", "54_distance", "56_comparison", "60_ngrams", "70_learners"]
TABLES = ["generation_accuracy", "distances", "distance_intervals", "comparison", "correlations", "learner_gains"]
SECTIONS += ["41_mixed_models", "42_scores"]
TABLES += ["mixed_fits", "scores"]
OFF = {"generation_accuracy": None, "bootstrap": None, "comparison": None}
LEFT_OUT = {"material": {"cycle": "ABC"}, "generation": {}, "ngrams": {}, "networks": {}}


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize(("sections", "empty_tables"), [(OFF, []), (LEFT_OUT, TABLES)], ids=["off", "left out"])
def test_a_section_runs_and_shows_nothing(section, sections, empty_tables, tmp_path, monkeypatch, capsys):
    files = [f"study_{name}.parquet" for name in empty_tables]
    for file in files:
        write_table(pd.DataFrame(), tmp_path / file)
    page = Page("index", "study", files, study(**sections).model_dump(mode="json"), tmp_path)
    monkeypatch.setattr("seqknow.report.page.open_page", lambda notebook: page)
    cells = jupytext.read(ROOT / "notebooks" / "study" / f"{section}.md").cells
    exec("\n".join(cell.source for cell in cells if cell.cell_type == "code"), {})
    assert capsys.readouterr().out == ""
