"""Every public function and shared stage at three sizes, on a design and a grammar that nothing was tuned to."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import seqknow as sk
from benchmarks.timing import timed
from seqknow.analysis.anovas.stage import run_anovas
from seqknow.analysis.curves.stage import learning_curves
from seqknow.analysis.generation.stage import fit_generation, measure_distances
from seqknow.analysis.ngrams.stage import correlate_ngrams
from seqknow.design.stimuli import grammar_of
from seqknow.settings import validated
from seqknow.study.config import Study
from seqknow.study.prepare import prepare
from seqknow.study.simulate import simulate
from seqknow.tables import write_table

PEOPLE = (2, 16, 160)  # of 10,000 trials each


def study_of(people: int) -> Any:
    runs = {"runs": 10, "trials": 100, "length": [5, 15], "rt_length": [25, 50]}
    factors = {"within": ["session", "regularity"], "where": "run_trial > 2"}
    values = {
        "material": {"second_order": "121342314324", "noise": 0.15},
        "design": {
            "sessions": 4,
            "blocks_per_session": 5,
            "trials": 400,
            "groups": {"all": {"size": people, "generation": runs}},
        },
        "exclude": [{"rule": rule} for rule in ("after_generation", "errors", "after_error", "sd")],
        "curves": {"rt": factors},
        "anovas": {"rt": factors},
        "generation": {"by": ["session"], "starts": 32},
        "ngrams": {"lengths": [2, 3, 4], "by": ["session"]},
    }
    return validated(Study, values)


def work_of(people: int, folder: Path) -> dict[str, Callable[[], object]]:
    study = study_of(people)
    trials = simulate(study.material, study.design, study.participants, 0)["trials"]
    flagged = prepare(trials, study.material, study.design, study.conditions, study.exclude)["flagged"]
    fitted = fit_generation(flagged, study.material, study.generation, 0)
    grammar = grammar_of(study.material)
    stimuli = trials["stimulus"].to_numpy().reshape(people, -1)
    write_table(trials, folder / "trials.csv")
    return {
        "Simulating": lambda: simulate(study.material, study.design, study.participants, 0),
        "Conditions and exclusions": lambda: prepare(
            trials, study.material, study.design, study.conditions, study.exclude
        ),
        "Learning curves": lambda: learning_curves(flagged, study.curves),
        "ANOVA, from trials": lambda: run_anovas(flagged, study.anovas),
        "HMM fits to generation, 4 × 32 starts": lambda: fit_generation(flagged, study.material, study.generation, 0),
        "Distances": lambda: measure_distances(fitted["fits"], fitted["models"], study.material),
        "Viterbi and n-gram tables": lambda: correlate_ngrams(
            flagged, fitted["models"], study.material, study.generation, study.ngrams
        ),
        "`fit_hmm`, free emissions, 20 iterations": lambda: sk.fit_hmm(stimuli, states=6, starts=8, max_iter=20),
        "`train_networks`": lambda: sk.train_networks(stimuli, grammar.symbols),
        "`read_trials`, CSV": lambda: sk.read_trials(folder / "trials.csv"),
        "Writing the trials as CSV": lambda: write_table(flagged, folder / "flagged.csv"),
    }


def run() -> Iterator[tuple[str, list[float]]]:
    with TemporaryDirectory() as folder:
        sizes = [{name: timed(work, 2)[0] for name, work in work_of(n, Path(folder)).items()} for n in PEOPLE]
    for name in sizes[0]:
        yield name, [seconds[name] for seconds in sizes]
