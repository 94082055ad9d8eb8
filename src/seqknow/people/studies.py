"""The public data sets. Each is an example's config, and its files are kept under downloads/."""

from pathlib import Path

from seqknow.errors import located
from seqknow.people.settings import People
from seqknow.settings import validated
from seqknow.sources import ROOT
from seqknow.study.config import Study
from seqknow.study.yaml_file import read_yaml

DOWNLOADS = Path("downloads")  # beside results/, so that deleting that folder loses none of them


def public_studies(people: People) -> dict[str, Study]:
    studies = {}
    for name, config in people.studies.items():
        with located(f"examples/{config}"):
            studies[name] = validated(Study, read_yaml(ROOT / "examples" / config).get("study"))
    return studies


def data_folders(people: People) -> dict[str, Path]:
    """The folder from which each study's files are found. It stands in for that of the example."""
    return {name: DOWNLOADS / Path(config).parent for name, config in people.studies.items()}


def are_at_hand(studies: dict[str, Study], folders: dict[str, Path]) -> bool:
    """Whether these studies can all be read without a network."""
    for name, study in studies.items():
        if study.data and study.data.download and study.data.download.missing(folders[name]):
            return False
    return True
