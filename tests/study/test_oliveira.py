"""The example config of Oliveira et al. (2024), against their published model and the plain retest correlations."""

import numpy as np
import pytest

from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of
from tests.stats.mixed.oliveira import published_t


@pytest.fixture(scope="module")
def tables(shared, tmp_path_factory):
    changes = tmp_path_factory.mktemp("oliveira") / "changes.yaml"
    changes.write_text("study: {data: {download: null, files: data/oliveira2024_srt.csv.gz}}")
    study = load_config([ROOT / "examples" / "oliveira2024" / "study.yaml", changes])[0].study
    return pipeline_of(study).run(
        ["score_retest", "mixed_fixed"],
        scores={name: score.model_copy(update={"splits": 0}) for name, score in study.scores.items()},
        mixed_models={"table6": study.mixed_models["table6"]},
        folder=shared,
        seed=1,
    )


def test_the_retest_correlations(tables):
    retest = tables["score_retest"].set_index(["within_levels", "later_levels", "score"])["r"].unstack()
    successive = retest.loc[[("session 1", "session 2"), ("session 2", "session 3")]]
    np.testing.assert_allclose(successive["learning"], [0.2148, 0.2254], atol=5e-5)
    np.testing.assert_allclose(successive["late_learning"], [0.2388, 0.3011], atol=5e-5)


def test_the_t_values_of_table_6(tables, shared):
    assert sorted(tables["mixed_fixed"]["t"]) == pytest.approx(
        sorted(published_t(shared / "data")), rel=0.005, abs=0.05
    )
