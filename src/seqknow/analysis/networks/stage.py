"""The stage that trains networks on each person's own stimuli, and asks how much of the RTs they explain."""

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.left_out import Outcome, need
from seqknow.analysis.networks.regression import explained
from seqknow.analysis.networks.settings import REQUIRES, NetworkAnalysis
from seqknow.errors import InputError
from seqknow.learners.common import run as learners
from seqknow.learners.common.interface import watched
from seqknow.learners.common.settings import LearnerSettings
from seqknow.seeds import derive
from seqknow.stats.intervals import mean_interval, one_sample_t
from seqknow.symbols import label
from seqknow.tables import Tables
from seqknow.trials.schema import changes, is_generation, run_starts

BASELINES = ("frequency", "transition_frequency")  # the learners that only count


def explain_rt(
    flagged: pd.DataFrame,
    networks: NetworkAnalysis,
    seed: int,
    threads: int = 1,
    require_all: bool = True,
    confounds: str = "control",
) -> Tables:
    """`expectations` has a row a trial, `explained_by_person` one a person and model, and `explained` one a model."""
    outcome = Outcome("networks", ["expectations", "explained_by_person", "explained"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        predictions = predict(flagged, networks, seed, threads)
        outcome.tables["expectations"] = predictions
        with outcome.attempt("The variance in RT that the networks explain"):
            need(flagged, "rt")
            people = explained(flagged, usable(flagged, "rt"), predictions, "frequency", confounds)
            if people.empty:
                raise InputError("No participant has enough RTs that follow another stimulus.")
            outcome.tables |= {"explained_by_person": people, "explained": _summary(people)}
    return outcome.finished()


def predict(flagged: pd.DataFrame, networks: NetworkAnalysis, seed: int, threads: int = 1) -> pd.DataFrame:
    """What each model expected of each stimulus. Excluded trials were seen too, so the models learn from them."""
    rows = np.flatnonzero(~is_generation(flagged))
    codes, symbols = pd.factorize(flagged["stimulus"].take(rows), sort=True)
    firsts = np.flatnonzero(changes(flagged[["subject"]].take(rows), ["subject"]))
    stimuli = np.split(codes, firsts[1:])
    starts = np.split(run_starts(flagged)[rows], firsts[1:])
    people = [watched(len(symbols), *person) for person in zip(stimuli, starts, strict=True)]
    seeds = [derive(seed, "network", label(subject)) for subject in flagged["subject"].array[rows[firsts]]]
    columns = {}
    for name in [*BASELINES, *networks.architectures]:
        settings = LearnerSettings(learner=name, network=networks.settings)
        columns[name] = np.concatenate(learners.predict(people, settings, seeds, threads))
    return pd.DataFrame(columns, rows).reindex(range(len(flagged)))


def _summary(people: pd.DataFrame) -> pd.DataFrame:
    """Each model's means over people, and the t test of its slopes."""
    rows = []
    for model, of_model in people.groupby("model", sort=False):
        row = {"model": model, "people": len(of_model), "trials": of_model["trials"].sum()}
        for share in ("r_squared", "beyond_frequency"):
            interval = mean_interval(of_model[share])
            row |= {share: interval.mean, f"{share}_low": interval.low, f"{share}_high": interval.high}
        test = one_sample_t(of_model["slope"])
        rows.append(row | {"slope": test.mean, "t": test.t, "df": test.df, "p": test.p})
    return pd.DataFrame(rows)
