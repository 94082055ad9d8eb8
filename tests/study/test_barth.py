"""The three experiments of Barth, Stahl & Haider (2019), against every F that their manuscript prints.

The data have no licence, so these tests run only where the examples' files are already in place.
"""

from functools import cache

import pandas as pd
import pytest

from seqknow.analysis.anovas.stage import run_anovas
from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of

pytestmark = pytest.mark.filterwarnings("ignore:Left out of the analysis")

ALL_THREE = "group:block:regularity"
PUBLISHED = {
    1: {
        "rt": {"block": 80.42, "regularity": 716.67, "block:regularity": 45.89},
        "errors": {"block": 8.35, "regularity": 188.88, "block:regularity": 7.36},
        "generation": {
            "PD instruction": 64.03,
            "group": 13.81,
            "group:PD instruction": 9.63,
            "Order:PD instruction": 10.89,
        },
        "inclusion": {"group": 17.74, "Order": 9.95, "group:Order": 0.52},
        "revealed": {"group": 2.00, "PD instruction": 243.88, "group:PD instruction": 5.59},
        "practice_between": {"group": 0.21},
        "practice_within": {"vR.revealed": 1.19},
    },
    2: {
        "rt": {
            "group": 8.11,
            "block": 33.35,
            "regularity": 125.46,
            "group:regularity": 121.57,
            "block:regularity": 10.68,
            ALL_THREE: 5.70,
        },
        "rt_random": {"block": 13.09},
        "rt_probabilistic": {"block": 22.09, "regularity": 182.32, "block:regularity": 15.83},
        "errors": {"block": 6.06, "regularity": 38.19, "group:regularity": 27.61, ALL_THREE: 1.84},
        "errors_random": {"block": 2.50},
        "errors_probabilistic": {"block": 4.63, "regularity": 62.50, "block:regularity": 3.23},
        "generation": {
            "PD instruction": 28.43,
            "Condition": 13.00,
            "group": 22.95,
            "Order": 3.57,
            "Condition:Order": 10.31,
            "Condition:PD instruction": 26.64,
            "group:Condition:Order:PD instruction": 5.42,
        },
        "inclusion": {"group": 14.72, "Condition": 29.57, "Condition:Order": 9.64},
        "exclusion": {"group": 8.87, "group:Condition:Order": 4.21},
    },
    3: {
        "rt_trained": {"block:regularity": 2.75, ALL_THREE: 0.87},
        "rt_pure": {"block": 12.04, "regularity": 28.48, "block:regularity": 2.47},
        "rt_mixed": {"block": 15.95, "regularity": 18.83, "block:regularity": 1.15},
        "errors_pure": {"block": 1.72, "regularity": 5.55},
        "errors_mixed": {"block": 2.96, "regularity": 12.88},
    },
}
# Those of Experiment 3 that include the random group, whose members were scored by rules that were drawn at random.
WITH_THE_RANDOM_GROUP = {
    "rt": {"block": 41.53, "regularity": 40.02, "block:regularity": 2.81, "group:regularity": 7.40, ALL_THREE: 0.92},
    "rt_random": {"regularity": 0.44, "block": 15.74},
    "errors": {"block": 3.78, "regularity": 16.14, "group:regularity": 2.66},
    "errors_random": {"regularity": 0.62},
    "generation": {
        "PD instruction": 30.61,
        "Condition": 25.01,
        "Condition:PD instruction": 6.18,
        "Order:PD instruction": 3.04,
    },
    "inclusion": {"Condition": 25.27, "Order": 2.84, "Condition:Order": 3.70},
    "exclusion": {"Condition": 3.72},
}


@cache
def experiment(number):
    config, folder = load_config([ROOT / "examples" / "barth2019" / f"experiment{number}" / "study.yaml"])
    if config.study.data.download.missing(folder):
        pytest.skip("needs the authors' files")
    return config.study, pipeline_of(config.study).run(["flagged"], folder=folder, seed=1)["flagged"]


def as_printed(flagged, study, published):
    """Our F for each published one, to two decimals."""
    ours = run_anovas(flagged, study.anovas)["univariate"].set_index(["analysis", "term"])["F"].round(2)
    return {name: {term: ours[name, term] for term in terms} for name, terms in published.items()}


@pytest.mark.parametrize("number", PUBLISHED)
def test_our_own_labels_give_the_published_anovas(number):
    study, flagged = experiment(number)
    assert as_printed(flagged, study, PUBLISHED[number]) == PUBLISHED[number]


def test_the_other_anovas_differ_only_by_the_rules_that_were_drawn_for_the_random_group():
    study, flagged = experiment(3)
    generated = flagged["SOC.correct"].astype(float).map({1: "regular", 0: "irregular"})
    theirs = flagged["SOC transition status"].astype(object).fillna(generated)
    regularity = flagged["regularity"].astype(object).mask(flagged["group"] == "rand", theirs)
    relabelled = flagged.assign(regularity=pd.Categorical(regularity))
    assert as_printed(relabelled, study, WITH_THE_RANDOM_GROUP) == WITH_THE_RANDOM_GROUP


@pytest.mark.parametrize(("number", "trained"), [(1, 5), (2, 1), (3, 2)])
def test_every_trained_group_has_its_distances(number, trained):
    study, flagged = experiment(number)
    study = study.model_copy(update={"generation": study.generation.model_copy(update={"starts": 2})})
    distances = pipeline_of(study).run(["distances"], {"flagged": flagged}, seed=1)["distances"]
    distances = distances[distances["group"] != "Random"]
    assert distances.groupby(["group", "PD instruction"], observed=True).ngroups == 2 * trained
    assert (distances["distance"] > 0).all()
