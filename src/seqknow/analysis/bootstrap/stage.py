"""The stage that bootstraps each distance over people."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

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
    grammar = grammar_of(material)
    subjects = pd.factorize(flagged["subject"])[0]
    estimates = distances.set_index("set")["distance"]
    resamples = []
    intervals = []
    too_small = []
    for number, (levels, data) in enumerate(data_sets(flagged, len(grammar.symbols), generation).items(), start=1):
        owners = subjects[data.rows[data.starts]]
        people = [np.flatnonzero(owners == person) for person in np.unique(owners)]
        if len(people) < FEWEST_PEOPLE:
            too_small.append(" ".join(map(label, levels)) or "all generation")
            continue
        runs, cues = runs_and_cues(data, grammar.symbols, generation)
        best = fit_runs(runs, cues, grammar, generation, starts_seed(seed, levels), threads).best(bootstrap.best)
        refit = partial(_refit, runs, cues, people, best, grammar, generation)
        seeds = [derive(seed, "bootstrap", *map(label, levels), draw) for draw in range(bootstrap.resamples)]
        with ThreadPoolExecutor(threads) as pool:
            resampled = np.array(list(pool.map(refit, seeds)))
        resamples += [(number, draw, value) for draw, value in enumerate(resampled, start=1)]
        intervals.append({"set": number, **interval(estimates[number], resampled, bootstrap.confidence)})
    if too_small:
        reason = f"Resampling needs {FEWEST_PEOPLE} participants or more, and there are fewer in: {listing(too_small)}."
        outcome.leave_out(REQUIRES.title, reason)
    outcome.tables["resamples"] = pd.DataFrame(resamples, columns=["set", "resample", "distance"])
    outcome.tables["distance_intervals"] = pd.DataFrame(intervals)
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
    """The distance of one resample. `people` has the numbers of each person's runs, and a person brings them all."""
    drawn = np.random.default_rng(seed).integers(len(people), size=len(people))
    chosen = np.concatenate([people[person] for person in drawn]).tolist()
    chosen_runs = [runs[run] for run in chosen]
    chosen_cues = [cues[run] for run in chosen] if cues else None
    try:
        fit = fit_runs(chosen_runs, chosen_cues, grammar, generation, seed, start_from=best)
        return distance(grammar, fit.model)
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
    return {
        "low": max(estimate - reach, 0),
        "high": estimate + reach,
        "shift": median - estimate,
        "percentile_low": low,
        "percentile_high": high,
    }
