"""The retest correlations of a real study, from its example config."""

import numpy as np

from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of


def test_the_retest_correlations_are_those_of_the_plain_difference_scores(shared):
    config, _ = load_config([ROOT / "examples" / "oliveira2024" / "study.yaml"])
    scores = {name: score.model_copy(update={"splits": 0}) for name, score in config.study.scores.items()}
    retest = pipeline_of(config.study).run(["score_retest"], folder=shared, scores=scores, seed=1)["score_retest"]
    retest = retest.set_index(["within_levels", "later_levels", "score"])["r"].unstack()
    successive = retest.loc[[("session 1", "session 2"), ("session 2", "session 3")]]
    np.testing.assert_allclose(successive["learning"], [0.2148, 0.2254], atol=5e-5)
    np.testing.assert_allclose(successive["late_learning"], [0.2388, 0.3011], atol=5e-5)
