"""`mixed_model`, with its tables built, against mixedlm-rs and lme4 on the model of Oliveira et al. (2024).

It needs their trials in ../shared/data. lme4 is timed if Rscript is on the PATH, and takes minutes.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import mixedlm_rs
import numpy as np
import pandas as pd

from benchmarks.timing import Comparison, timed
from seqknow.stats.mixed.design import cells_of
from seqknow.stats.mixed.formula import parse_formula
from seqknow.stats.mixed.linear import mixed_model
from tests.stats.mixed import oliveira

DATA = Path(__file__).parents[2] / "shared" / "data"
WORK = "Mixed model, 113,750 trials, 30 fixed and 8 correlated random effects"
BUDGET = 0.2  # seconds
REPEATS = 5
LME4 = """
trials <- read.csv(commandArgs(TRUE)[1])
loadNamespace("lme4")
time <- system.time(fit <- lme4::lmer(as.formula(commandArgs(TRUE)[2]), trials, REML = FALSE))
cat("\n", time[["user.self"]] + time[["sys.self"]], format(c(logLik(fit)), digits = 12))
"""


def run() -> Iterator[Comparison]:
    if not DATA.is_dir():
        return
    trials = oliveira.coded_trials(DATA)
    seconds, log_likelihood = timed(lambda: _ours(trials), REPEATS)
    yield Comparison(WORK, seconds, "0.2 s budget", BUDGET, "", 1)

    theirs, expected = timed(lambda: _mixedlm_rs(trials), REPEATS)
    yield Comparison(WORK, seconds, "mixedlm-rs", theirs, _agreement(log_likelihood, expected), 2)
    if shutil.which("Rscript"):
        theirs, expected = _lme4(trials)
        yield Comparison(WORK, seconds, "lme4", theirs, _agreement(log_likelihood, expected), 500)

    more = pd.concat([trials] * 10, ignore_index=True)
    whole, _ = timed(lambda: _ours(more), REPEATS)
    one_pass, _ = timed(lambda: cells_of(more, parse_formula(oliveira.FORMULA)), REPEATS)
    yield Comparison("The same, with ten times the trials", whole, "our one pass over them", one_pass, "")


def _ours(trials: pd.DataFrame) -> float:
    model = mixed_model(trials, oliveira.FORMULA, reml=False)
    if model.tests["p"].hasnans or model.fixed["p"].hasnans or not model.converged:
        raise AssertionError("The fit is incomplete.")
    return model.log_likelihood


def _mixedlm_rs(trials: pd.DataFrame) -> float:
    model = mixedlm_rs.mixedlm(
        f"log_rt ~ {oliveira.FIXED}", trials, groups="Participant", re_formula=f"~ {oliveira.SLOPES}"
    )
    return model.fit(reml=False).llf


def _lme4(trials: pd.DataFrame) -> tuple[float, float]:
    """The CPU time of one fit, and its log-likelihood."""
    with tempfile.TemporaryDirectory() as folder:
        trials.to_csv(Path(folder, "trials.csv"), index=False)
        Path(folder, "fit.R").write_text(LME4)
        command = ["Rscript", "fit.R", "trials.csv", oliveira.FORMULA]
        output = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    seconds, log_likelihood = output.split()[-2:]
    return float(seconds), float(log_likelihood)


def _agreement(ours: float, theirs: float) -> str:
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=0.01)
    return f"Log-likelihood {ours - theirs:+.1e}"
