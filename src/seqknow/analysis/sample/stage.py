"""The stage that describes a study's sample and says whether its stimuli obey the grammar."""

from typing import Literal

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.generation.runs import grouped_rows
from seqknow.analysis.left_out import Outcome, need
from seqknow.analysis.sample.blocks import Blocks
from seqknow.analysis.sample.departures import departures_from, too_few, too_many
from seqknow.design.settings import Design
from seqknow.errors import InputError
from seqknow.material import Material
from seqknow.symbols import alphabet, label
from seqknow.tables import Tables
from seqknow.trials.schema import is_generation, positions, run_starts


def describe_sample(flagged: pd.DataFrame, material: Material | None, design: Design | None = None) -> Tables:
    """`sample` has a row for each group and then one for everyone, whose group is missing."""
    outcome = Outcome("sample", ["stimuli"])
    everyone = np.ones(len(flagged), bool)
    groups = grouped_rows(flagged, everyone, ["group"]) if "group" in flagged else {}
    counts: list[dict[str, object]] = []
    if len(groups) > 1:
        counts = [{"group": label(group)} | _counts(flagged.take(rows)) for (group,), rows in groups.items()]
    counts.append({"group": None} | _counts(flagged))
    outcome.tables["sample"] = pd.DataFrame(counts)
    outcome.tables["symbols"] = _symbols(flagged)
    with outcome.attempt("The check of the stimuli against the grammar"):
        need(flagged, "stimulus")
        if not material:
            raise InputError("The config has no `material`.")
        outcome.tables["stimuli"] = _obedience(flagged, material, design)
    return outcome.finished()


def _counts(trials: pd.DataFrame) -> dict[str, object]:
    generation = is_generation(trials)
    places = trials[trials.columns.intersection(["session", "block"])]
    if not generation.all():
        places = places[~generation]

    return {
        "people": trials["subject"].nunique(),
        "people_kept": trials["subject"][trials["excluded"].isna()].nunique(),
        "sessions": places["session"].nunique() if "session" in places else 1,
        "blocks": max(len(places.drop_duplicates()), 1) if len(places.columns) else 1,
        "rt_trials": int((~generation).sum()),
        "generation_trials": int(generation.sum()),
        "mean_rt": _mean_of_people(trials, "rt", "rt"),
        "accuracy": 100 * _mean_of_people(trials, "correct", "accuracy"),
    }


def _mean_of_people(trials: pd.DataFrame, column: str, measure: Literal["rt", "accuracy"]) -> float:
    if column not in trials:
        return np.nan
    rows = usable(trials, measure)
    means = trials[column][rows].astype(float).groupby(trials["subject"][rows], observed=True).mean()
    return means.mean()


def _symbols(flagged: pd.DataFrame) -> pd.DataFrame:
    """How often each symbol was shown, given in answer, and generated."""
    generation = is_generation(flagged)
    kinds = {
        "shown": ("stimulus", ~generation),
        "answered": ("response", ~generation),
        "generated": ("response", generation),
    }
    counts = []
    for kind, (column, rows) in kinds.items():
        found = flagged[column][rows].value_counts().to_dict() if column in flagged else {}
        counts += [(kind, label(symbol), found[symbol]) for symbol in alphabet(found) if found[symbol]]
    return pd.DataFrame(counts, columns=["kind", "symbol", "trials"])


def _obedience(flagged: pd.DataFrame, material: Material, design: Design | None) -> pd.DataFrame:
    """By block, the stimuli that are `unknown` to the grammar, and those that it makes `impossible` in their place.

    Of the trials that are `judged`, after each run's warm-up, there are `departures` from the likely stimuli, where
    the grammar gives `expected`. `misfits` counts the people who had far more or far fewer.
    """
    found = departures_from(material, design, flagged)
    blocks = Blocks(flagged)
    misfits = too_many(found, blocks, found.judged) | too_few(found, blocks, found.judged)
    misfit = misfits[blocks.of_trial]
    person = blocks.person[blocks.of_trial]
    departs = found.judged & found.departs
    expected = np.where(found.judged, found.expected, 0)
    run_trial = positions(run_starts(flagged)) + 1
    shown = ~is_generation(flagged) & flagged["stimulus"].notna().to_numpy()
    by = [name for name in ("session", "block") if name in flagged and flagged[name][shown].nunique() > 1]
    return pd.DataFrame(
        {
            "place": " ".join(f"{name} {label(level)}" for name, level in zip(by, levels, strict=True)),
            **dict(zip(by, map(label, levels), strict=True)),
            "trials": len(rows),
            "unknown": found.unknown[rows].sum(),
            "impossible": found.impossible[rows].sum(),
            "latest_impossible": run_trial[rows][found.impossible[rows]].max(initial=0),
            "longest_run": run_trial[rows].max(),
            "judged": found.judged[rows].sum(),
            "departures": departs[rows].sum(),
            "expected": expected[rows].sum(),
            "misfits": len(np.unique(person[rows][misfit[rows]])),
        }
        for levels, rows in grouped_rows(flagged, shown, by).items()
    )
