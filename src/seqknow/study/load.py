"""The stage that reads a study's own files in place of simulating it."""

from pathlib import Path

from seqknow.tables import Tables
from seqknow.trials.read import read_with_account
from seqknow.trials.settings import DataSettings


def load(data: DataSettings, folder: Path) -> Tables:
    """The trials, what became of each file's rows, and each subject's files. `trials.read.Reading` has the columns."""
    reading = read_with_account(data, folder)
    return {"trials": reading.trials, "files": reading.files, "subject_files": reading.subject_files}
