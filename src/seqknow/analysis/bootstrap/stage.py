"""The stage that bootstraps each distance over people."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from seqknow.analysis.bootstrap.settings import REQUIRES, BootstrapSettings
from seqknow.analysis.generation.data_sets import data_sets, runs_and_cues
from seqknow.analysis.generation.models import fit_runs, starts_seed
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.left_out import Outcome
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError, listing
from seqknow.grammar import Grammar
from seqknow.hmm.distance import distance
from seqknow.hmm.model import HMM
from seqknow.material import Material
from seqknow.seeds import derive
from seqknow.symbols import label
from seqknow.tables import Tables

FEWEST_PEOPLE = 5  # four people give only 35 different resamples


def bootstrap_distances(
    flagged: pd.DataFrame,
    distances: pd.DataFrame,
    material: Material,
    generation: GenerationSettings,
    bootstrap: BootstrapSettings,
    seed: int,
    threads: int = 1,
    require_all: bool = True,
) -> Tables:
    """`resamples` has each resample's distance, and `distance_intervals` what they say about each data set."""
    outcome = Outcome("bootstrap", ["resamples", "distance_intervals"], require_all)
    if distances.empty:
        return outcome.finished()
    grammar, subjects = grammar_of(material), pd.factorize(flagged["subject"])[0]
    resampled, few = {}, []
    for number, (levels, data) in enumerate(data_sets(flagged, len(grammar.symbols), generation).items(), start=1):
        owners = subjects[data.rows[data.starts]]
        if len(set(owners)) < FEWEST_PEOPLE:
            few.append(" ".join(map(label, levels)) or "all generation")
            continue
        runs, cues = runs_and_cues(data, grammar.symbols, generation)
        best = fit_runs(runs, cues, grammar, generation, starts_seed(seed, levels), threads).best(bootstrap.best)
        people = [np.flatnonzero(owners == person) for person in np.unique(owners)]
        seeds = [derive(seed, "bootstrap", *map(label, levels), draw) for draw in range(bootstrap.resamples)]
        with ThreadPoolExecutor(threads) as pool:
            draws = [pool.submit(_refit, runs, cues, people, best, grammar, generation, own) for own in seeds]
            resampled[number] = np.array([draw.result() for draw in draws])
    if few:
        reason = f"Resampling needs {FEWEST_PEOPLE} participants or more, and there are fewer in: {listing(few)}."
        outcome.leave_out(REQUIRES.title, reason)
    estimates = distances.set_index("set")["distance"]
    outcome.tables["resamples"] = pd.DataFrame(
        [(number, draw, value) for number, values in resampled.items() for draw, value in enumerate(values, start=1)],
        columns=["set", "resample", "distance"],
    )
    outcome.tables["distance_intervals"] = pd.DataFrame(
        {"set": number} | interval(estimates[number], values, bootstrap.confidence)
        for number, values in resampled.items()
    )
    return outcome.finished()


def _refit(
    runs: list,
    cues: list | None,
    people: list[np.ndarray],
    best: list[HMM],
    grammar: Grammar,
    generation: GenerationSettings,
    seed: int,
) -> float:
    """The distance of one resample of `people`, each of whom brings all of their runs."""
    drawn = np.random.default_rng(seed).integers(len(people), size=len(people))
    chosen = np.concatenate([people[person] for person in drawn]).tolist()
    own_runs, own_cues = [runs[run] for run in chosen], cues and [cues[run] for run in chosen]
    try:
        return distance(grammar, fit_runs(own_runs, own_cues, grammar, generation, seed, start_from=best).model)
    except InputError:  # none of these people has two symbols in a row
        return np.nan


def interval(estimate: float, resampled: np.ndarray, confidence: float) -> dict[str, float]:
    """The estimate, plus or minus the range about the resamples' median that holds the share `confidence` of them.

    A fit to fewer distinct people overfits more and lies further from the grammar, so the resamples lie above the
    estimate, by `shift`, and their percentiles may miss it altogether. This interval is for the distance in samples of
    this size, as the guessing baseline is.
    """
    levels = [(1 - confidence) / 2, 0.5, (1 + confidence) / 2]
    low, median, high = np.nanquantile(resampled, levels, method="inverted_cdf").tolist()
    reach = float(np.nanquantile(np.abs(resampled - median), confidence, method="inverted_cdf"))
    own = {"low": max(estimate - reach, 0), "high": estimate + reach, "shift": median - estimate}
    return own | {"percentile_low": low, "percentile_high": high}
