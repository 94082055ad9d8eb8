"""The stage that bootstraps each distance over people, and the one that sets the interval against guessing."""

import numpy as np
import pandas as pd

from seqknow.analysis.bootstrap.resampling import Resampler
from seqknow.analysis.bootstrap.settings import REQUIRES, BootstrapSettings
from seqknow.analysis.generation.baseline import with_guessing
from seqknow.analysis.generation.data_sets import check_data_sets, check_starts
from seqknow.analysis.generation.models import fit_runs, starts_seed
from seqknow.analysis.generation.pooling import pools
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.analysis.left_out import Outcome
from seqknow.errors import faults_of, listing
from seqknow.material import Material
from seqknow.parallel import in_threads
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.symbols import cell_name, label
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
    subjects = pd.factorize(flagged["subject"])[0]
    estimates = distances.set_index("set")["distance"]
    resamples = []
    intervals = []
    too_small = []
    for number, (levels, pool) in enumerate(counted(pools(flagged, material, generation).items()), start=1):
        data = pool.pooled
        owners = subjects[data.rows[data.starts]]
        if len(np.unique(owners)) < FEWEST_PEOPLE:
            too_small.append(cell_name(dict(zip(generation.by, levels, strict=True))) or "all generation")
            continue
        runs = data.to_fit(pool.grammar.symbols, generation.cue)
        best = fit_runs(runs, pool.grammar, generation, starts_seed(seed, levels), threads).best(bootstrap.best)
        resampler = Resampler(runs, owners, best, estimates[number], pool.grammar, generation)
        seeds = [derive(seed, "bootstrap", *map(label, levels), draw) for draw in range(bootstrap.resamples)]
        resampled = np.array(list(in_threads(resampler.distance, seeds, threads)))
        resamples += [(number, draw, value) for draw, value in enumerate(resampled, start=1)]
        intervals.append({"set": number, **interval(estimates[number], resampled, bootstrap.confidence)})
    if too_small:
        reason = f"Resampling needs {FEWEST_PEOPLE} participants or more, and there are fewer in: {listing(too_small)}."
        outcome.leave_out(REQUIRES.title, reason)
    outcome.tables["resamples"] = pd.DataFrame(resamples, columns=["set", "resample", "distance"])
    outcome.tables["distance_intervals"] = pd.DataFrame(intervals)
    return outcome.finished()


def check_bootstrap(flagged: pd.DataFrame, generation: GenerationSettings, bootstrap: BootstrapSettings) -> list[str]:
    if check_data_sets(flagged, None, generation):  # the check of the fits reports these
        return []
    starts = bootstrap.resamples * min(bootstrap.best, generation.starts)
    return faults_of("bootstrap", check_starts, flagged, generation, starts, "resamples x best")


def judge_distances(distances: pd.DataFrame, distance_intervals: pd.DataFrame, baseline: pd.DataFrame) -> Tables:
    """`against_guessing`: the `verdict` on each data set that has an interval and fits to guessing.

    It is `nearer` to the grammar than guessing, or `further`, if its distance lies beyond all those fits and its
    interval lies clear of the interval of their mean. Otherwise it is `undecided`. The second interval is narrow with
    many fits, and keeps a few from deciding by luck.
    """
    if distance_intervals.empty or baseline.empty:
        return {"against_guessing": pd.DataFrame()}
    table = with_guessing(distances[["set", "runs", "symbols", "distance"]], baseline)
    table = table.merge(distance_intervals[["set", "low", "high"]], on="set")
    nearer = (table["high"] < table["guessing_low"]) & (table["distance"] < table["guessing_least"])
    further = (table["low"] > table["guessing_high"]) & (table["distance"] > table["guessing_most"])
    verdict = np.select([nearer, further], ["nearer", "further"], "undecided")
    return {"against_guessing": table.assign(verdict=verdict)}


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
