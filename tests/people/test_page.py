"""Every analysis and the page, on simulated people in the place of Barth's first experiment."""

import nbformat
import pandas as pd

from seqknow.analysis.learners.contest import compare_learners
from seqknow.people.chains import compare_with_chains
from seqknow.people.habits import estimate_habits
from seqknow.people.knowledge import correlate_distance, correlate_regular
from seqknow.people.learners import compare_gains
from seqknow.people.prediction import predict_rt
from seqknow.people.verdicts import judge
from seqknow.report.execute import execute_notebook
from seqknow.report.site.article import article
from seqknow.sources import ROOT
from seqknow.tables import write_table
from tests.people.simulated import MODELS, PREDICTION, SECOND_ORDER, SHIPPED, flagged_people


def test_the_page_follows_the_results_and_its_worked_cell_agrees(tmp_path):
    people = flagged_people(SECOND_ORDER, 0, people=12, effect=60, knowledge=0.7)
    flagged = people["flagged"].assign(run=people["flagged"].block, **{"PD instruction": "Inclusion"})
    sample = people | {"sample": "barth1", "where": None, "generated": None}
    models = MODELS.model_copy(update={"iterations": 20})
    late = SHIPPED.late
    found = [
        predict_rt(**sample, late=late, models=models, prediction=PREDICTION, seed=0),
        compare_with_chains(**sample, models=models, folds=2, seed=0),
        correlate_distance(**sample, told=None, late=late, distance=SHIPPED.distance, seed=0),
        correlate_regular(**sample, told=None, late=late),
        compare_gains(flagged, compare_learners(flagged).by_person, "barth1", None),
        estimate_habits(**sample),
    ]
    estimates = pd.concat([tables["estimates"] for tables in found])
    samples = {"barth1": SHIPPED.samples["barth1"]}
    tables = judge(estimates, samples, SHIPPED.least, SHIPPED.ranked, reversal_odds=0.25, fresh_odds=2.5)

    files = {f"people_{name}": table for name, table in tables.items()} | {"barth1_flagged": flagged}
    paths = [tmp_path / "data" / f"{name}.parquet" for name in files]
    for path, table in zip(paths, files.values(), strict=True):
        write_table(table, path)
    settings = SHIPPED.model_copy(update={"prediction": PREDICTION, "changes": ["We dropped a sample."]})
    page = {"name": "people", "scope": "people", "tables": paths, "settings": settings.model_dump(mode="json")}
    target = tmp_path / "notebooks" / "people.ipynb"
    execute_notebook([ROOT / "notebooks" / "people.md"], target, tmp_path, page)

    written = article(nbformat.read(target, 4))
    assert "first-order Markov chain? **Yes in the one sample.**" in written
    assert "who had no training? **No sample can say.**" in written
    assert "- We dropped a sample" in written
    assert 'class="confirmed"' in written
    assert "barth1_flagged.csv" not in written
