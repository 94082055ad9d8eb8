"""The stage that trains networks on each person's own stimuli, and asks how much of the RTs they explain."""

from typing import Any

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.left_out import Outcome, need
from seqknow.analysis.networks.regression import explained, running_frequencies
from seqknow.analysis.networks.settings import REQUIRES, NetworkAnalysis
from seqknow.errors import InputError
from seqknow.networks.train import train_networks
from seqknow.seeds import derive
from seqknow.stats.intervals import mean_interval, one_sample_t
from seqknow.symbols import MISSING, label
from seqknow.tables import Tables
from seqknow.trials.schema import changes, is_generation, run_starts


def explain_rt(
    flagged: pd.DataFrame, networks: NetworkAnalysis, seed: int, threads: int = 1, require_all: bool = True
) -> Tables:
    """`expectations` has a row a trial, `explained_by_person` one a person and model, and `explained` one a model."""
    outcome = Outcome("networks", ["expectations", "explained_by_person", "explained"], require_all)
    with outcome.attempt(REQUIRES.title):
        need(flagged, *REQUIRES.data)
        outcome.tables["expectations"] = predictions = predict(flagged, networks, seed, threads)
        with outcome.attempt("The variance in RT that the networks explain"):
            need(flagged, "rt")
            people = explained(flagged, usable(flagged, "rt"), predictions, "frequency")
            if people.empty:
                raise InputError("No participant has enough RTs that follow another stimulus.")
            outcome.tables |= {"explained_by_person": people, "explained": _summary(people)}
    return outcome.finished()


def predict(flagged: pd.DataFrame, networks: NetworkAnalysis, seed: int, threads: int = 1) -> pd.DataFrame:
    """What each model expected of each stimulus. Excluded trials were seen too, so the models learn from them."""
    rows = np.flatnonzero(~is_generation(flagged))
    codes, symbols = pd.factorize(flagged["stimulus"].take(rows), sort=True)
    starts, firsts = run_starts(flagged)[rows], changes(flagged[["subject"]].take(rows), ["subject"])
    columns = running_frequencies(codes, starts, np.cumsum(firsts), len(symbols))

    # A gap goes before each run, so that no network learns a transition that nobody saw.
    places = np.arange(len(rows)) + np.cumsum(starts)
    spaced = np.full(places[-1] + 1, MISSING, np.int16)
    spaced[places] = codes
    sequences = np.split(spaced, places[firsts][1:] - 1)
    seeds = [derive(seed, "network", label(subject)) for subject in flagged["subject"].array[rows[firsts]]]
    for architecture in networks.architectures:
        settings: dict[str, Any] = networks.settings.model_dump() | {"architecture": architecture}
        trained = train_networks(
            sequences, range(len(symbols)), seed=seeds, keep="strengths", threads=threads, **settings
        )
        strengths = np.concatenate([np.append(np.nan, trained.strengths(person)) for person in range(len(seeds))])
        columns[architecture] = np.where(starts, np.nan, strengths[places])
    return pd.DataFrame(columns, rows).reindex(range(len(flagged)))


def _summary(people: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for model, own in people.groupby("model", sort=False):
        row = {"model": model, "people": len(own), "trials": own["trials"].sum()}
        for name in ("r_squared", "beyond_frequency"):
            row |= zip([name, f"{name}_low", f"{name}_high"], mean_interval(own[name]), strict=True)
        test = one_sample_t(own["slope"])
        rows.append(row | {"slope": test.mean, "t": test.t, "df": test.df, "p": test.p})
    return pd.DataFrame(rows)
