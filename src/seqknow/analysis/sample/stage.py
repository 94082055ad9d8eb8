"""The stage that describes a study's sample and says whether its stimuli obey the grammar."""

from typing import Literal

import numpy as np
import pandas as pd

from seqknow.analysis.exclusions import usable
from seqknow.analysis.generation.runs import grouped_rows
from seqknow.analysis.left_out import Outcome, need
from seqknow.analysis.trial_labels import seen_codes
from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.material import Material
from seqknow.symbols import MISSING, alphabet, label
from seqknow.tables import Tables
from seqknow.trials.schema import is_generation, positions, run_starts


def describe_sample(flagged: pd.DataFrame, material: Material | None) -> Tables:
    """`sample` has a row for each group and then one for everyone, whose group is missing."""
    outcome = Outcome("sample", ["stimuli"])
    everyone = np.ones(len(flagged), bool)
    groups = grouped_rows(flagged, everyone, ["group"]) if "group" in flagged else {}
    rows = [{"group": label(group)} | _counts(flagged.take(own)) for (group,), own in groups.items() if len(groups) > 1]
    outcome.tables["sample"] = pd.DataFrame([*rows, {"group": None} | _counts(flagged)])
    outcome.tables["symbols"] = _symbols(flagged)
    with outcome.attempt("The check of the stimuli against the grammar"):
        need(flagged, "stimulus")
        if not material:
            raise InputError("The config has no section `material`.")
        outcome.tables["stimuli"] = _obedience(flagged, material)
    return outcome.finished()


def _counts(trials: pd.DataFrame) -> dict[str, object]:
    generation = is_generation(trials)
    places = trials[trials.columns.intersection(["session", "block"])]
    places = places if generation.all() else places[~generation]

    def mean(column: str, measure: Literal["rt", "accuracy"]) -> float:
        rows = usable(trials, measure) if column in trials else None
        if rows is None or not rows.any():
            return np.nan
        return trials[column][rows].astype(float).groupby(trials["subject"][rows], observed=True).mean().mean()

    return {
        "people": trials["subject"].nunique(),
        "people_kept": trials["subject"][trials["excluded"].isna()].nunique(),
        "sessions": places["session"].nunique() if "session" in places else 1,
        "blocks": max(len(places.drop_duplicates()), 1) if len(places.columns) else 1,
        "rt_trials": int((~generation).sum()),
        "generation_trials": int(generation.sum()),
        "mean_rt": mean("rt", "rt"),
        "accuracy": 100 * mean("correct", "accuracy"),
    }


def _symbols(flagged: pd.DataFrame) -> pd.DataFrame:
    """How often each symbol was shown, given in answer, and generated."""
    generation = is_generation(flagged)
    kinds = {"shown": ("stimulus", ~generation), "answered": ("response", ~generation)}
    kinds["generated"] = ("response", generation)
    counts = []
    for kind, (column, rows) in kinds.items():
        found = flagged[column][rows].value_counts().to_dict() if column in flagged else {}
        counts += [(kind, label(symbol), found[symbol]) for symbol in alphabet(found) if found[symbol]]
    return pd.DataFrame(counts, columns=["kind", "symbol", "trials"])


def _obedience(flagged: pd.DataFrame, material: Material) -> pd.DataFrame:
    """By block, the stimuli that are `unknown` to the grammar, and those that it makes `impossible` in their place."""
    grammar = grammar_of(material)
    codes = seen_codes(flagged, len(grammar.symbols))
    starts = run_starts(flagged)
    impossible, run_trial = grammar.predict(codes, starts)[0] == 0, positions(starts) + 1
    shown = ~is_generation(flagged) & flagged["stimulus"].notna().to_numpy()
    by = [name for name in ("session", "block") if name in flagged and flagged[name][shown].nunique() > 1]
    return pd.DataFrame(
        {
            "place": " ".join(f"{name} {label(level)}" for name, level in zip(by, levels, strict=True)),
            "trials": len(rows),
            "unknown": (codes[rows] == MISSING).sum(),
            "impossible": impossible[rows].sum(),
            "latest_impossible": run_trial[rows][impossible[rows]].max(initial=0),
            "longest_run": run_trial[rows].max(),
        }
        for levels, rows in grouped_rows(flagged, shown, by).items()
    )
