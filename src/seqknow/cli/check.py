"""`seqknow check`: validate a config and its data, and say what they hold."""

import warnings
from collections import defaultdict
from pathlib import Path
from textwrap import fill

import pandas as pd

from seqknow.analysis.left_out_reasons import by_reason
from seqknow.analysis.sample.show import obedience, rows_read, sample_in_words
from seqknow.analysis.show_exclusions import exclusion_steps, exclusions_in_words
from seqknow.analysis.trial_materials import INFERRED, sequence_in
from seqknow.calls import asked_for
from seqknow.cli.progress import left_out_lines
from seqknow.design.stimuli import grammar_of
from seqknow.errors import listing, located
from seqknow.material import split_keys
from seqknow.papers.config import config_files, load_config
from seqknow.report.labels import Labels, without_quotes
from seqknow.report.markup import plain_text
from seqknow.report.phrases import names
from seqknow.seeds import derive
from seqknow.stats.cells import DroppedSubjectsWarning
from seqknow.study.check import check_study
from seqknow.study.config import Study
from seqknow.study.cross_examination.sequences import found_sequences
from seqknow.study.pipeline import pipeline_of, switched_off, tables_of
from seqknow.symbols import label
from seqknow.tables import Tables

QUICK = ("sample", "curves", "univariate", "mixed_fits", "scores")  # a table of each stage that `check` tries


def check(configfiles: list[Path]) -> None:
    config, folder = load_config(configfiles)
    for name, study in config.studies.items():
        print(study.title)
        with warnings.catch_warnings(record=True, action="always") as raised, located(name):
            warnings.simplefilter("ignore", DroppedSubjectsWarning)  # the notes name these people with their analysis
            tables = _quick_tables(study, folder, derive(config.seed, name, 0))
        cautions = dict.fromkeys(f"Warning: {warning.message}" for warning in raised)
        for paragraph in [*_findings(study, tables), *_notes(tables), *cautions]:
            print(fill(paragraph, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False))
        sequences = _sequences(study, tables["flagged"])
        if sequences:
            print("  The sequences that were found, each from where it sorts first:")
        for line in sequences:
            print(fill(line, 100, initial_indent="    ", subsequent_indent="      "))
        reasons = by_reason(table for name, table in tables.items() if name.endswith("_left_out"))
        for line in left_out_lines("Will be left out", reasons):
            print(f"  {line}")
        print()
    print(f"{' with '.join(path.name for path in config_files(configfiles))}: ready for `seqknow run`.")


def checked(study: Study, tables: Tables) -> Tables:
    """What the rule `check` makes of a study's tables."""
    given = {"pipeline": pipeline_of(study), "switched_off": switched_off(study)}
    return check_study(**asked_for(check_study, study.sections | given | tables))


def _quick_tables(study: Study, folder: Path, seed: int) -> Tables:
    """The config is checked against the trials, and the analyses that take no time are tried."""
    pipeline = pipeline_of(study)
    tables = pipeline.run(["flagged"], folder=folder, seed=seed)
    tables |= checked(study, tables)
    wanted = [table for table in tables_of(pipeline.stages) if table in QUICK]
    without_splits = {name: score.model_copy(update={"splits": 0}) for name, score in study.scores.items()}
    return pipeline.run(wanted, tables, scores=without_splits)


def _findings(study: Study, tables: Tables) -> list[str]:
    labels = Labels()  # whoever checks a config thinks in the files' own names
    everyone = tables["sample"].iloc[-1]
    groups = tables["sample"][:-1]
    found = ["The participants are simulated."] if study.is_simulated else []
    if study.data:
        found.append(plain_text(rows_read(tables["files"], study.data.model_dump(), labels)))
        found += _about_files(tables["files"])
    found.append(plain_text(sample_in_words(everyone, tables["symbols"], labels)))
    if len(groups):
        sizes = [f"{group.group} ({group.people})" for group in groups.itertuples()]
        found.append(plain_text(f"Groups: {names(sizes)}."))
    if len(tables["stimuli"]):
        found.append(plain_text(obedience(tables["stimuli"], labels)))
    found += map(without_quotes, tables["remarks"]["remark"])
    found.append(plain_text(exclusions_in_words(exclusion_steps(tables["exclusions"]), everyone)))
    return found


def _sequences(study: Study, flagged: pd.DataFrame) -> list[str]:
    """A line for each sequence that was found from the stimuli, as the files spell it, with the people who had it."""
    if not (study.material and study.material.has_inferred):
        return []
    found = found_sequences(flagged, study.material)
    spelling = {}
    if "symbol_keys" in flagged and flagged["symbol_keys"].nunique() == 1:
        keys = split_keys(flagged["symbol_keys"].iloc[0])
        spelling = dict(zip(grammar_of(study.material).symbols, keys, strict=True))
    lines = []
    for text, subjects in found.groupby(INFERRED, observed=True)["subject"]:
        sequence = " ".join(spelling.get(symbol, symbol) for symbol in sequence_in(str(text)))
        lines.append(f"{sequence}: subject {', '.join(map(label, subjects))}")
    return sorted(lines)


def _notes(tables: Tables) -> list[str]:
    """The trials and people that the analyses leave out. Those that share a note are named together."""
    analyses_of: dict[str, list[str]] = defaultdict(list)
    for kind, key, notes, samples in (
        ("curve", "curve", "curve_notes", "curve_samples"),
        ("ANOVA", "analysis", "anova_notes", "samples"),
        ("mixed model", "analysis", "mixed_notes", None),
        ("score", "score", "score_notes", None),
    ):
        if notes not in tables:
            continue
        for row in tables[notes].to_dict("records"):
            analyses_of[without_quotes(row["note"])].append(f"the {kind} {row[key]}")
        if samples is None:  # an empty cell leaves nobody out of these
            continue
        for row in tables[samples].to_dict("records"):
            if row["dropped"]:
                analyses_of[f"Left out for an empty cell: subject {row['dropped']}."].append(f"the {kind} {row[key]}")
    return [f"In {plain_text(names(analyses))}: {note}" for note, analyses in analyses_of.items()]


def _about_files(files: pd.DataFrame) -> list[str]:
    """What the report does not say, since it names no file."""
    found = []
    unused = files["file"][files["rows_used"] == 0]
    if len(unused):
        found.append(f"These files gave no row: {listing(unused, 50)}.")
    text_files = files[files["encoding"].fillna("") != ""]
    for encoding, paths in text_files.groupby("encoding", sort=False)["file"]:
        which = "The text was" if len(paths) == len(text_files) else f"The text of {listing(paths, 5)} was"
        found.append(f"{which} read as {encoding}.")
    return found
