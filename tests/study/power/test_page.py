"""The page of a pilot. tests/workflow builds one without a pilot."""

import nbformat

from seqknow.report.execute import execute_notebook
from seqknow.report.site.article import article
from seqknow.sources import ROOT
from seqknow.study.power.work import page_settings
from seqknow.tables import write_table
from tests.study.power.test_pilot import pilot, run


def page_of(tables, folder):
    names = [name for name in tables if name.startswith("power")]
    paths = [folder / "data" / f"study_{name}.parquet" for name in names]
    for name, path in zip(names, paths, strict=True):
        write_table(tables[name], path)
    settings = page_settings(tables["study"], "grid") | {"published": {}}
    page = {"name": "power_study", "scope": "study", "tables": paths, "settings": settings}
    target = folder / "notebooks" / "power_study.ipynb"
    execute_notebook([ROOT / "notebooks" / "power.md"], target, folder, page)
    return article(nbformat.read(target, 4))


def test_a_pilot_with_only_a_condition_column_gets_an_answer(tmp_path):
    trials = pilot(growth=8, true_sd=20).replace({"condition": {"hard": "<b>hard</b>"}}).drop(columns="correct")
    every_test = {"comparison": {}, "growth": {}, "other_measure": {}}
    written = page_of(run(trials, every_test, {"replications": 40}, exclude=[]), tmp_path)
    assert written.count("At the low end of the pilot’s interval") == 4
    assert "The pilot has 60 people" in written and 'class="confirmed"' in written
    assert "<b>hard</b>" not in written


def test_a_pilot_of_three_people_gets_a_reason(tmp_path):
    written = page_of(run(pilot(people=3)), tmp_path)
    assert "Fewer than 4 of the pilot" in written and "How many people?" not in written
