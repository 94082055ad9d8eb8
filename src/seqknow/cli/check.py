"""`seqknow check`: validate a config and its data, and say what they hold."""

import warnings
from pathlib import Path
from textwrap import fill

import pandas as pd

from seqknow.errors import located
from seqknow.papers.config import config_files, load_config
from seqknow.report.markup import plain_text
from seqknow.report.study import words
from seqknow.seeds import derive
from seqknow.study.anovas import run_anovas
from seqknow.study.config import Study
from seqknow.study.curves import learning_curves
from seqknow.study.load import load
from seqknow.study.parts.anovas import possible_anovas
from seqknow.study.parts.curves import possible_curves
from seqknow.study.parts.sample import describe_sample
from seqknow.study.prepare import prepare
from seqknow.study.simulate import simulate


def check(configfiles: list[Path]) -> None:
    config, folder = load_config(configfiles)
    for name, study in config.studies.items():
        print(study.title)
        with warnings.catch_warnings(record=True, action="always") as raised, located(name):
            lines = _findings(study, _trials(study, folder, derive(config.seed, name, 0)), strict=name != "study")
        for line in [*lines, *dict.fromkeys(f"Warning: {warning.message}" for warning in raised)]:
            print(fill(line, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False))
        print()
    print(f"{' with '.join(path.name for path in config_files(configfiles))}: ready for `seqknow run`.")


def _trials(study: Study, folder: Path, seed: int) -> pd.DataFrame:
    if study.data:
        return load(study.data, folder)["trials"]
    assert study.material and study.design
    return simulate(study.material, study.design, study.participants, seed)["trials"]


def _findings(study: Study, trials: pd.DataFrame, strict: bool) -> list[str]:
    """A paper needs every one of its analyses, where the report on a `study` leaves out what the data do not allow."""
    prepared = prepare(trials, study.material, study.design, study.conditions, study.exclude)
    flagged = prepared["flagged"]
    tables = describe_sample(flagged, study)
    everyone = tables["sample"].iloc[-1]
    found = ["The participants are simulated."] * study.is_simulated + [words.sample(everyone, tables["symbols"])]
    if len(groups := tables["sample"][:-1]):
        found.append(f"Groups: {words.names(groups['group'] + ' (' + groups['people'].astype(str) + ')')}.")
    if len(tables["stimuli"]):
        found.append(words.obedience(tables["stimuli"]))
    found.append(words.exclusions(words.exclusion_steps(prepared["exclusions"]), everyone))
    found = list(map(plain_text, found))
    if strict:
        learning_curves(flagged, study.curves)
        run_anovas(flagged, study.anovas)
        return found
    tables |= possible_curves(flagged, study.curves) | possible_anovas(flagged, study.anovas)
    reasons = words.left_out(table for name, table in tables.items() if name.endswith("_left_out"))
    return found + [f"Will be left out: {what}. {reason}" for what, reason in reasons.items()]
