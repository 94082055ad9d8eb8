"""The report's sentences on the sample, on the rows that were read, and on the stimuli."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from seqknow.analysis.sample.departures import NOISY, most_departures
from seqknow.analysis.show_exclusions import TRIALS
from seqknow.report import apa
from seqknow.report.labels import Labels
from seqknow.report.markup import text
from seqknow.report.phrases import names, percent, plural
from seqknow.trials.account import CAUSES

SYMBOLS = {"shown": "The stimuli were", "answered": "The responses were", "generated": "The generated symbols were"}
FILES = {"trials": "file", "generation": "generation file", "participants": "participant file"}


def sample_in_words(everyone: pd.Series, symbols: pd.DataFrame, labels: Labels) -> str:
    trials = []
    for task in "rt", "generation":
        if everyone[f"{task}_trials"]:
            trials.append(plural(everyone[f"{task}_trials"], TRIALS[task].removesuffix("s")))
    people = plural(everyone["people"], "participant")
    blocks = plural(everyone["blocks"], "block")
    sessions = f" over {everyone['sessions']} sessions" if everyone["sessions"] > 1 else ""
    sentences = [f"The data hold {apa.listing(trials)} from {people}, in {blocks}{sessions}."]

    shown = list(symbols["symbol"][symbols["kind"] == "shown"])
    for kind, found in symbols.groupby("kind", sort=False)["symbol"]:
        if kind == "shown" or list(found) != shown:
            column = "stimulus" if kind == "shown" else "response"
            listed = names(labels.level(column, symbol) for symbol in labels.order(column, found))
            sentences.append(f"{SYMBOLS[kind]} {listed}.")
    return " ".join(sentences)


def rows_read(files: pd.DataFrame, data: Mapping[str, Any], labels: Labels) -> str:
    """What became of every row of every file, since the exclusions count only those that were used.

    A file's name may identify a person, so none is given.
    """
    sentences = []
    for table, account in files.groupby("table", sort=False):
        read = account["rows_read"].sum()
        used = account["rows_used"].sum()
        source = plural(len(account), FILES[table])
        if used == read:
            sentences.append(f"We read {plural(read, 'row')} from {source}, and used them all.")
            continue
        sentences.append(f"We read {plural(read, 'row')} from {source}, and used {apa.count(used)}.")
        where = (data if table == "trials" else data[table])["where"]
        causes = []
        for cause, description in CAUSES.items():
            count = account[cause].sum()
            if count:
                wording = description
                if cause == "where":
                    wording = f"left out because we read only the rows where {labels.condition(where)}"
                causes.append(f"{apa.count(count)} {'was' if count == 1 else 'were'} {text(wording)}")
        sentences.append(f"Of the others, {'; '.join(causes)}.")
        unused_files = (account["rows_used"] == 0).sum()
        if unused_files:
            sentences.append(f"No row was used of {plural(unused_files, FILES[table])}.")
    return " ".join(sentences)


def obedience(stimuli: pd.DataFrame, labels: Labels) -> str:
    """Whether the stimuli obey the grammar. Under a noisy rule nearly any can come, so their rate has to fit too."""
    stimuli = stimuli.assign(place=_places(stimuli, labels))
    total, unknown, impossible = stimuli[["trials", "unknown", "impossible"]].sum()
    judged, departures, expected = stimuli[["judged", "departures", "expected"]].sum()
    is_noisy = expected >= NOISY * max(judged, 1)
    misfits = stimuli["place"][stimuli["misfits"] > 0]

    sentences = []
    if unknown or impossible:
        faults = {"are none of its symbols": unknown, "cannot follow the stimuli before them": impossible}
        counts = [f"{apa.count(count)} ({percent(count, total)}) {fault}" for fault, count in faults.items() if count]
        sentences.append(f"Not all stimuli obey the grammar: of {apa.count(total)}, {apa.listing(counts)}.")
        sentences.append(_where_impossible(stimuli))
    elif misfits.empty and departures <= judged * most_departures(expected / max(judged, 1)):
        sentences.append(f"All {apa.count(total)} stimuli obey the grammar.")
    if is_noisy or not sentences:
        sentences.append(
            f"On {percent(departures, judged)} of the trials the stimulus was an unlikely one, where the grammar "
            f"gives about {apa.percent(expected / max(judged, 1), digits=0)}."
        )
        if len(misfits):
            where = names(misfits) if len(misfits) < len(stimuli) else "every block"
            most = plural(stimuli["misfits"].max(), "participant")
            sentences.append(f"In {where}, that share is far from the grammar's for up to {most}.")
    return " ".join(sentences)


def _places(stimuli: pd.DataFrame, labels: Labels) -> list[str]:
    """Each row's session and block, as far as the study has several."""
    by = list(stimuli.columns.intersection(["session", "block"]))
    places = []
    for levels in stimuli[by].to_numpy(object):
        parts = [f"{labels.column(name)} {labels.level(name, level)}" for name, level in zip(by, levels, strict=True)]
        places.append(" ".join(parts))
    return places


def _where_impossible(stimuli: pd.DataFrame) -> str:
    places = stimuli["place"][stimuli["unknown"] + stimuli["impossible"] > 0]
    latest = stimuli["latest_impossible"].max()
    if not stimuli["unknown"].any() and latest <= stimuli["longest_run"].max() / 3:
        return f"They are all among the first {latest} trials of a run, as they would be if runs open in random order."
    if len(places) < len(stimuli):
        return f"They are all in {names(places)}, as they would be if the order there was random."
    late = stimuli["latest_impossible"] > stimuli["longest_run"] / 3
    if not stimuli["unknown"].any() and late.mean() <= 0.5:
        return (
            f"They are in {names(stimuli['place'][late])} and among the first trials of a run, as they would be if "
            "the order there was random."
        )
    return "They occur in every block: check the material, and the order of the trials."
