"""The quick search beside the exhaustive one, on data sets that its constants were not chosen on.

Whoever changes the search after seeing these results must give HELD_OUT a new value.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from seqknow.analysis.comparison.settings import ComparisonSettings
from seqknow.analysis.generation.models import fit_runs
from seqknow.analysis.generation.settings import GenerationSettings
from seqknow.design.stimuli import grammar_of
from seqknow.grammar import Grammar
from seqknow.hmm.distance import distance
from seqknow.hmm.layout import free_layout
from seqknow.hmm.runs import Runs, read_runs
from seqknow.hmm.search import Search
from seqknow.material import Material
from seqknow.seeds import derive
from tests.biased_people import MATERIALS, biased_people
from tests.hmm import material
from tests.study.samples import study, tables_of_study

SEED = 2
HELD_OUT = 5  # the seed of the simulated data sets
SHARED = Path(__file__).parents[2] / "shared"
CLOSE = 0.01  # nats a symbol
SEEDS = 6  # of the exhaustive search, for its own spread
SEARCHES = ("quick", "exhaustive")
JUDGED = ("quick with the same seed", "quick with another seed", "exhaustive with another seed")

# People with habits, who follow a rule on a share of their trials: (people, symbols each) x that share.
RULES = {
    "Second-order rule": (MATERIALS["second_order"], [(10, 100), (20, 150), (30, 200)], [0, 0.15, 0.3, 0.6]),
    "Second-order rule, many people": (MATERIALS["second_order"], [(100, 200)], [0.2]),
    "Rule on three symbols": (
        {"second_order": "121323", "noise": 0.15},
        [(15, 150), (30, 200), (80, 200)],
        [0, 0.2, 0.5],
    ),
    "ASRT": (MATERIALS["asrt"], [(10, 100), (15, 150)], [0, 0.3, 0.6]),
    "Noisy cycle": (MATERIALS["noisy_cycle"], [(10, 100)], [0, 0.4]),
}
# Walks that follow a grammar on a share of their steps, and else guess.
GRAMMARS = {
    "Cycle of 12": (grammar_of(Material(cycle="121342314324")), [(10, 100), (20, 150), (60, 200)], [0, 0.2, 0.5, 0.8]),
    "Visser's grammar": (material.VISSER, [(60, 200), (150, 200)], [0, 0.2, 0.5]),
    "Reber's grammar": (material.REBER, [(30, 200), (100, 200), (400, 200)], [0.1, 0.3, 0.6]),
}
TUNED_ON = ("Permuted", "Inclusion")  # of Stahl's groups


@dataclass(frozen=True)
class DataSet:
    name: str
    grammar: Grammar
    runs: Runs

    def searched(self, search: Any, seed: int) -> dict[str, float]:
        began = time.process_time()
        fit = fit_runs(self.runs, self.grammar, GenerationSettings(search=search), derive(SEED, self.name, seed))
        seconds = time.process_time() - began
        return {"distance": distance(self.grammar, fit.model), "log_likelihood": fit.log_likelihood, "seconds": seconds}


def data_sets() -> Iterator[DataSet]:
    for title, (source, sizes, shares) in (RULES | GRAMMARS).items():
        for (people, length), knowledge in product(sizes, shares):
            name = f"{title}, {people} x {length}, knowledge {knowledge:g}"
            seed = derive(HELD_OUT, name)
            if isinstance(source, Grammar):
                grammar = source
                sequences = material.sample(material.learner(grammar, knowledge), [length] * people, seed)
            else:
                grammar = grammar_of(Material(**source))
                generated = _people(source, people, length, knowledge, seed).query("task == 'generation'")
                sequences = [list(responses) for _, responses in generated.groupby("subject")["response"]]
            yield DataSet(name, grammar, read_runs(sequences, grammar.symbols))
    if (SHARED / "data").is_dir():
        yield from _stahl()


def _stahl() -> Iterator[DataSet]:
    rows = pd.read_csv(SHARED / "data" / "stahl2015_generation.csv.gz")
    rows = rows.query("included_participant and generation == 'Free'")
    grammar = material.NO_REVERSALS
    for levels, group in rows.groupby(["material", "PD_instruction"]):
        if levels != TUNED_ON:
            sequences = [responses.to_numpy() for _, responses in group.groupby("id")["R"]]
            yield DataSet(f"Stahl, {levels[0]}, {levels[1]}", grammar, read_runs(sequences, grammar.symbols))


def _people(rule: dict, people: int, length: int, knowledge: float, seed: int) -> pd.DataFrame:
    return biased_people(rule, seed, people, blocks=1, trials=3, generated=length, knowledge=knowledge)


def compare_distances(data: DataSet) -> dict[str, Any]:
    """Three other searches are judged against the exhaustive one. The last shows how often chance alone misses."""
    exhaustive = [data.searched("exhaustive", seed) for seed in range(1, SEEDS + 1)]
    distances = [found["distance"] for found in exhaustive]
    quick = data.searched("quick", 1)
    others = quick, data.searched("quick", 0), data.searched("exhaustive", 0)
    row: dict[str, Any] = {"data set": data.name, "exhaustive": distances[0], "range of seeds": np.ptp(distances)}
    for name, found in zip(JUDGED, others, strict=True):
        row[f"gap of {name}"] = found["distance"] - distances[0]
        row[name] = verdict(found["distance"], distances)
    row["lead in log-likelihood"] = quick["log_likelihood"] - exhaustive[0]["log_likelihood"]
    row["quick, s"] = quick["seconds"]
    row["exhaustive, s"] = exhaustive[0]["seconds"]
    return row


def verdict(found: float, exhaustive: list[float]) -> str:
    """How a distance compares with the first of those that the exhaustive search's seeds gave."""
    gap = abs(found - exhaustive[0])
    if gap <= CLOSE:
        return "close"
    return "within the range of seeds" if gap <= np.ptp(exhaustive) else "missed"


def compare_free_hmms(data: DataSet, states: int) -> dict[str, Any]:
    """By how much the BIC of the comparison's model is higher than the exhaustive search's."""
    settings = ComparisonSettings()
    layout = free_layout(data.runs.symbols, states)
    search = Search(data.runs, layout, GenerationSettings().tolerance, settings.iterations)
    seeds = [derive(SEED, data.name, states, number) for number in range(3)]
    exhaustive = search.exhaustive(settings.starts, seeds[0]).log_likelihood.max()
    another = search.exhaustive(settings.starts, seeds[1]).log_likelihood.max()
    quick = search.quick(settings.starts, seeds[2]).log_likelihood.max()
    return {
        "data set": data.name,
        "states": states,
        "BIC gap of quick": 2 * (exhaustive - quick),
        "BIC gap of another seed": 2 * (exhaustive - another),
    }


def band_coverage(search: str, studies: int, people: int, length: int, draws: int) -> dict[str, Any]:
    """How often people who have learned nothing lie within their guessing band."""
    rule = MATERIALS["second_order"]
    config = study(material=rule, generation={"search": search, "baseline": draws})
    bands = []
    inside = 0
    for number in range(studies):
        trials = _people(rule, people, length, 0, derive(SEED, "band", number))
        tables = tables_of_study(trials, config, "distances", "baseline")
        guessing = tables["baseline"]["distance"]
        bands.append((guessing.min(), guessing.max()))
        inside += guessing.min() <= tables["distances"]["distance"].item() <= guessing.max()
    low, high = np.mean(bands, axis=0)
    return {
        "search": search,
        "size": f"{people} x {length}",
        "inside": f"{inside} of {studies}",
        "expected": studies * (draws - 1) / (draws + 1),
        "mean low end": low,
        "mean high end": high,
    }


def interval_coverage(search: str, studies: int, people: int, length: int, resamples: int) -> dict[str, Any]:
    """How often an interval holds what it is for: the mean distance of studies of this size."""
    rule = MATERIALS["second_order"]
    config = study(material=rule, generation={"search": search}, bootstrap={"resamples": resamples})
    found = []
    for number in range(studies):
        trials = _people(rule, people, length, 0.25, derive(SEED, "interval", people, number))
        tables = tables_of_study(trials, config, "distance_intervals")
        found.append(tables["distances"].merge(tables["distance_intervals"], on="set"))
    intervals = pd.concat(found)
    target = intervals["distance"].mean()
    covered = (intervals["low"] <= target) & (target <= intervals["high"])
    return {
        "search": search,
        "size": f"{people} x {length}",
        "covered": f"{covered.sum()} of {studies}",
        "mean distance": target,
        "mean width": (intervals["high"] - intervals["low"]).mean(),
    }


def _printed(rows: Iterator[dict[str, Any]]) -> pd.DataFrame:
    """Print a Markdown table as its rows come."""
    table: list[dict[str, Any]] = []
    for row in rows:
        if not table:
            print(f"\n| {' | '.join(row)} |\n{'|---' * len(row)}|")
        cells = [f"{value:.4f}" if isinstance(value, float) else str(value) for value in row.values()]
        print(f"| {' | '.join(cells)} |", flush=True)
        table.append(row)
    return pd.DataFrame(table)


def report() -> None:
    sets = list(data_sets())
    sets[0].searched("quick", 0)  # compile
    table = _printed(compare_distances(data) for data in sets)
    print(f"\nOf {len(table)} data sets:")
    for name in JUDGED:
        verdicts = ", ".join(f"{outcome} {count}" for outcome, count in table[name].value_counts().items())
        print(f"- {name}: {verdicts}. The mean gap is {table[f'gap of {name}'].mean():.4f}.")
    print(f"The searches took {table['quick, s'].sum():.1f} s and {table['exhaustive, s'].sum():.1f} s.")

    _printed(band_coverage(search, studies=50, people=8, length=100, draws=9) for search in SEARCHES)
    sizes = [(search, 60, 15, 100, 50) for search in SEARCHES]
    sizes.append(("quick", 60, 30, 200, 50))  # where the exhaustive search takes too long
    _printed(interval_coverage(*size) for size in sizes)
    smaller = [data for data in sets if data.runs.observations < 4000]
    _printed(compare_free_hmms(data, states) for data, states in product(smaller[::4], ComparisonSettings().states))
