"""A new learner takes one file, which these tests add to a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from seqknow.sources import PACKAGE
from tests.workflow.project import edit

TOY = Path(__file__).with_name("toy.py")
BOTH_WAYS = """
from seqknow.analysis.learners.stage import run_contest
from seqknow.study.config import Study
from seqknow.study.prepare import prepare
from seqknow.study.simulate import simulate

runs = {"runs": 4, "trials": 20, "length": [3, 7], "rt_length": [20, 60]}
study = Study(
    material={"random": "ABCD"},
    design={"blocks_per_session": 2, "trials": 200, "groups": {"all": {"size": 4, "generation": runs}}},
    participants={"learner": "toy", "reversal_odds": 1, "fresh_odds": 1},
    learners={"contestants": ["frequency", "toy"]},
)
trials = simulate(study.material, study.design, study.participants, seed=0)["trials"]
flagged = prepare(trials, study.material, study.design, study.conditions, study.exclude)["flagged"]
trials.to_csv("trials.csv")
for name, table in run_contest(flagged, study.learners, seed=0).items():
    table.to_csv(f"{name}.csv")
"""
DIGESTS = """
from seqknow.sources import digest
print(*map(digest, ["seqknow.study.simulate", "seqknow.analysis.learners.stage"]))
print(*map(digest, ["seqknow.study.config", "seqknow.hmm.fit"]))
"""


@pytest.fixture
def learners(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "seqknow")
    return tmp_path / "seqknow" / "learners"


def run(script, folder):
    environment = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, env=environment, text=True).split()


def test_one_file_serves_the_participants_and_the_analysis(learners, tmp_path):
    shutil.copy(TOY, learners)
    run(BOTH_WAYS, tmp_path)

    trials = pd.read_csv(tmp_path / "trials.csv")
    generating = trials["task"] == "generation"
    seen = trials["response"].where(generating, trials["stimulus"])
    assert (seen == seen.shift(2))[generating].mean() > 0.85  # a guesser's share is a third

    # Where the two trials before were shown in the same run, the toy's expectation is known.
    before_last = trials.groupby(["subject", "block", "run"])["stimulus"].shift(2)
    known = before_last.notna() & ~generating
    expected = pd.read_csv(tmp_path / "learner_predictions.csv")["expected_toy"]
    np.testing.assert_allclose(expected[known], np.where(trials["stimulus"] == before_last, 0.97, 0.01)[known], 1e-6)
    # The toy's surprise is a reversal's absence, which the baseline has already.
    gains = pd.read_csv(tmp_path / "learner_gains.csv", index_col="learner")
    assert gains.loc["toy", "people"] == 4 and abs(gains.loc["toy", "gain"]) < 0.5 < gains.loc["toy", "baseline"]


@pytest.mark.parametrize(
    ("file", "old", "new"), [("toy.py", "= 97", "= 98"), ("common/network.py", "not is_generated)", "True)")]
)
def test_editing_a_learner_makes_its_results_stale_and_no_others(learners, tmp_path, file, old, new):
    shutil.copy(TOY, learners)
    before = run(DIGESTS, tmp_path)
    edit(learners / file, old, new)
    after = run(DIGESTS, tmp_path)
    assert [one != other for one, other in zip(before, after, strict=True)] == [True, True, False, False]


def test_naming_a_learner_imports_nothing_heavy():
    script = (
        "import sys; from seqknow.participants.settings import Participants; Participants(learner='srn');"
        "print('numpy' in sys.modules)"
    )
    assert run(script, PACKAGE.parent) == ["False"]
