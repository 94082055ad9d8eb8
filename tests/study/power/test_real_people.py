"""Power from two real pilots, against that of resampling their people with pandas and SciPy alone.

Barth's data have no licence, so those tests run only where the example's files are already in place.
"""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.papers.config import load_config
from seqknow.sources import ROOT
from seqknow.study.pipeline import pipeline_of
from seqknow.study.power.real_sets import REAL_SETS
from tests.study.power.planned import pilot_tables, study_of
from tests.study.test_barth import experiment

pytestmark = pytest.mark.xdist_group("barth")

RESAMPLES = 10_000


@cache
def oliveira(shared):
    """Their trials as the file has them, and as seqknow reads them. The file has no stimuli."""
    files = {"files": "oliveira2024_srt.csv.gz", "download": None}
    study = load_config([ROOT / "examples" / "oliveira2024" / "study.yaml"], {"study": {"data": files}})[0].study
    flagged = pipeline_of(study).run(["flagged"], folder=shared / "data")["flagged"]
    rows = pd.read_csv(shared / "data" / files["files"])
    trials = pd.DataFrame({"subject": rows.Participant, "irregular": rows.Probability == 1, "rt": rows.RT})
    return trials.assign(block=5 * (rows.Session - 1) + rows.Epoch), study, flagged


def barth():
    """Experiment 1 by the authors' own columns for what is regular and what is an error, and as seqknow reads it."""
    study, flagged = experiment(1)
    rows = flagged[flagged["task"] == "rt"]
    rows = rows[
        (rows["Trial.Nr"] > 1) & (rows["error"] == 0) & (rows["vR.error"] == 0) & (rows.rt > 50) & (rows.rt < 1000)
    ]
    irregular = rows["Transition status"] == "irregular"
    return (
        pd.DataFrame({"subject": rows.subject, "block": rows.block, "irregular": irregular, "rt": rows.rt}),
        study,
        flagged,
    )


def scores_of(trials, cells):
    means = trials.groupby(["subject", *cells, "irregular"], observed=True).rt.mean().unstack()
    return (means[True] - means[False]).groupby("subject", observed=True).mean().to_numpy()


def resampled_power(scores, effect, size, test):
    """The scores are shifted, so that their mean is `effect` times theirs. A second group's is half of that."""
    first, second = np.random.default_rng(size).choice(scores - scores.mean(), (2, size, RESAMPLES))
    first = first + effect * scores.mean()
    if test == "learning":
        return (stats.ttest_1samp(first, 0).pvalue < 0.05).mean()
    return (stats.ttest_ind(first, second + effect * scores.mean() / 2).pvalue < 0.05).mean()


# At its full length and size, each pilot's learning effect has over 30% power with four people. So for that test the
# task is cut short, or the effect is shrunk on both sides.
@pytest.mark.parametrize(
    ("pilot", "test", "blocks", "effect", "sizes"),
    [
        ("barth", "learning", 1, 1, [6, 10, 16, 24, 36]),
        ("barth", "learning", 8, 0.25, [7, 12, 18, 28, 40]),
        ("barth", "group", 8, 1, [4, 6, 10, 15, 21]),
        ("oliveira", "learning", 1, 1, [10, 18, 28, 42, 60]),
        ("oliveira", "learning", 15, 0.2, [6, 10, 15, 22, 32]),
        ("oliveira", "group", 5, 1, [7, 12, 20, 30, 42]),
        ("oliveira", "group", 15, 0.5, [6, 11, 17, 25, 36]),
    ],
)
def test_power_is_within_8_points_of_resampling_the_people(pilot, test, blocks, effect, sizes, request):
    trials, study, flagged = barth() if pilot == "barth" else oliveira(request.getfixturevalue("shared"))
    scores = scores_of(trials[trials.block <= blocks], ["block"] if pilot == "barth" else [])
    real = np.array([resampled_power(scores, effect, size, test) for size in sizes])
    assert real[0] <= 0.3 and real[-1] >= 0.9

    grid = {"sizes": sizes, "blocks": [blocks], "effects": [effect], "replications": 1000}
    power = {"grid": grid, "growth": None, "instruction": None, "other_measure": None}
    if test == "learning":
        power["comparison"] = None
    planned = study_of(study.model_dump(exclude_unset=True) | {"power": power})
    cells = pilot_tables(planned, flagged)["power"].query("test == @test and blocks == @blocks and not low_end")
    simulated = cells.query("effect == @effect")["power"].to_numpy()
    print(f"Resampled: {real.round(2)}. The simulation differs by up to {np.abs(simulated - real).max():.3f}.")
    assert np.abs(simulated - real).max() < 0.08


@pytest.mark.parametrize(
    ("sample", "number", "groups"),
    list(
        zip(
            REAL_SETS,
            [1, 2, 3, None],
            ["group == group", "group == 'Probabilistic'", "group != 'rand'", None],
            strict=True,
        )
    ),
    ids=[sample.name for sample in REAL_SETS],
)
def test_the_default_spread_is_that_of_the_real_sets(sample, number, groups, request):
    if number:
        rows = experiment(number)[1].query(f"task == 'rt' and excluded.isna() and regularity.notna() and {groups}")
        trials = rows[["subject", "rt"]].assign(irregular=rows["regularity"] == "irregular")
    else:
        trials = oliveira(request.getfixturevalue("shared"))[0]
    scores = scores_of(trials, [])
    errors = trials.groupby(["subject", "irregular"], observed=True).rt.sem()
    noise = (errors**2).groupby("subject", observed=True).sum().mean()
    assert (len(scores), round(scores.mean(), 1), round(np.sqrt(scores.var(ddof=1) - noise), 1)) == sample[1:]
