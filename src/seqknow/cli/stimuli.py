"""`seqknow stimuli`: write each participant's trial list."""

import sys
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from seqknow.design.counterbalance import full_crossing
from seqknow.design.lists import as_csv, as_json, trial_list, with_spaced_keys
from seqknow.design.settings import Design
from seqknow.design.stimuli import PlannedTrials, grammar_of, plans
from seqknow.errors import InputError, listing, suggestion
from seqknow.files import writing
from seqknow.jobs.time_left import showing_time_left
from seqknow.papers.config import load_config
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.study.balance import ngram_balance
from seqknow.tables import write_table


def stimuli(configfiles: list[Path], study: str | None, folder: Path) -> None:
    """Write the lists that are not yet in `folder`, or none if any that is there differs from its design."""
    config, _ = load_config(configfiles)
    if study is None and len(config.studies) > 1:
        raise InputError(f"Say which study the lists are for: {listing(config.studies)}.")
    name = study or next(iter(config.studies))
    if name not in config.studies:
        raise InputError(f"The config has no study {name!r}. {suggestion(name, config.studies)}")
    material, design = config.studies[name].material, config.studies[name].design
    if not (material and design):
        raise InputError(f"{name} needs a `material` and a `design` to draw lists from.")
    symbols = grammar_of(material).symbols
    people = list(plans(material, design, derive(config.seed, name, 0)))  # as in the study's simulated run
    balance = ngram_balance(people, material, design)

    try:
        changed = [name for plan in people for name in _differing(plan, design, symbols, folder)]
        if changed:
            raise InputError(
                f"Nothing was written: in {folder}, these lists differ from what the config gives, and may hold "
                f"responses: {listing(changed, 6)}. Choose another folder, or move them away."
            )
        with showing_time_left("Writing the lists", lambda line: print(line, file=sys.stderr)):
            written = _write_missing(people, design, symbols, folder)
        write_table(balance, folder / "ngram_balance.csv")
    except OSError as error:
        raise InputError(f"{error.filename or folder}: {error.strerror}.") from None

    print(f"Lists for {len(people)} participants are in {folder}, as CSV and JSON ({written} new files).")
    crossing = full_crossing(design, len(symbols))
    cells = "the orders of instructions and the key mappings" if design.test else "the Latin square"
    for group_name, group in design.groups.items():
        if group.size % crossing:
            print(f"{group_name}: {group.size} people do not fill {cells} evenly; a multiple of {crossing} would.")
    print("\nThe largest gap between an n-gram's share and its expected share, in percentage points:\n")
    print(_gaps(balance).to_string(index=False, float_format="{:.2f}".format))
    print(f"\nEvery n-gram is in {folder / 'ngram_balance.csv'}.")


def _paths(plan: PlannedTrials, folder: Path) -> list[Path]:
    return [folder / f"subject_{plan.subject:03}.{form}" for form in ("csv", "json")]


def _texts(trials: pd.DataFrame) -> list[bytes]:
    return [as_csv(trials).encode(), as_json(trials).encode()]


def _write_missing(people: list[PlannedTrials], design: Design, symbols: tuple, folder: Path) -> int:
    """Returns the number of files that were written."""
    written = 0
    for plan in counted(people):
        paths = _paths(plan, folder)
        if all(path.exists() for path in paths):
            continue
        for path, text in zip(paths, _texts(trial_list(plan, design, symbols)), strict=True):
            if not path.exists():
                with writing(path) as partial:
                    partial.write_bytes(text)
                written += 1
    return written


def _differing(plan: PlannedTrials, design: Design, symbols: tuple, folder: Path) -> Iterator[str]:
    """The names of a person's stored lists that hold anything but their trials."""
    paths = _paths(plan, folder)
    if any(path.exists() for path in paths):
        trials = trial_list(plan, design, symbols)
        for path, text, spaced in zip(paths, _texts(trials), _texts(with_spaced_keys(trials)), strict=True):
            if path.exists() and path.read_bytes() not in (text, spaced):
                yield path.name


def _gaps(balance: pd.DataFrame) -> pd.DataFrame:
    gaps = 100 * balance[["share", "least", "most"]].sub(balance["expected"], axis=0).abs()
    table = balance.assign(**{"over the group": gaps["share"], "in one list": gaps.max(axis=1)})
    cells = table.groupby(["group", "sequence", "length"], sort=False, as_index=False)
    return cells[["over the group", "in one list"]].max()
