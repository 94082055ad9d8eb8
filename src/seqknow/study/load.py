"""The stage that reads a study's own files in place of simulating it."""

from pathlib import Path

from seqknow.tables import Tables
from seqknow.trials.read import read_data
from seqknow.trials.settings import DataSettings


def load(data: DataSettings, folder: Path) -> Tables:
    return {"trials": read_data(data, folder)}
