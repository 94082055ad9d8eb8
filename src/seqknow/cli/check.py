"""`seqknow check`: validate a config and its data, and say what they hold."""

import warnings
from pathlib import Path
from textwrap import fill

from seqknow.analysis.sample.show import obedience, sample_in_words
from seqknow.analysis.show import left_out
from seqknow.analysis.show_exclusions import exclusion_steps, exclusions_in_words
from seqknow.errors import located
from seqknow.papers.config import config_files, load_config
from seqknow.report.markup import plain_text
from seqknow.report.phrases import names
from seqknow.seeds import derive
from seqknow.study.check import check_study
from seqknow.study.config import Study
from seqknow.study.pipeline import pipeline_of, switched_off


def check(configfiles: list[Path]) -> None:
    config, folder = load_config(configfiles)
    for name, study in config.studies.items():
        print(study.title)
        with warnings.catch_warnings(record=True, action="always") as raised, located(name):
            lines = _findings(study, folder, derive(config.seed, name, 0))
        for line in [*lines, *dict.fromkeys(f"Warning: {warning.message}" for warning in raised)]:
            print(fill(line, 100, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False))
        print()
    print(f"{' with '.join(path.name for path in config_files(configfiles))}: ready for `seqknow run`.")


def _findings(study: Study, folder: Path, seed: int) -> list[str]:
    """The config is checked against the trials, and the analyses that take no time are tried."""
    pipeline = pipeline_of(study)
    tables = pipeline.run(["flagged"], folder=folder, seed=seed)
    tables |= check_study(tables["flagged"], study.material, pipeline, switched_off(study))
    tables = pipeline.run(["sample", "curves", "univariate"] if study.anovas else ["sample", "curves"], tables)

    everyone = tables["sample"].iloc[-1]
    groups = tables["sample"][:-1]
    found = ["The participants are simulated."] if study.is_simulated else []
    found.append(sample_in_words(everyone, tables["symbols"]))
    if len(groups):
        found.append(f"Groups: {names(groups['group'] + ' (' + groups['people'].astype(str) + ')')}.")
    if len(tables["stimuli"]):
        found.append(obedience(tables["stimuli"]))
    found.append(exclusions_in_words(exclusion_steps(tables["exclusions"]), everyone))
    found = [plain_text(sentence) for sentence in found]

    reasons = left_out(table for name, table in tables.items() if name.endswith("_left_out"))
    return found + [f"Will be left out: {what}. {reason}" for what, reason in reasons.items()]
