"""A whole config: the two papers, or one study of the user's own."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import indent
from typing import Any, Self

from pydantic import Field, model_validator

from seqknow.errors import InputError
from seqknow.papers.calibration.settings import Calibration
from seqknow.papers.cleeremans1997.settings import EmbeddingCheck, NetworkScoring, RegimenCheck
from seqknow.papers.robustness.settings import DistanceCheck, NullCheck
from seqknow.papers.visser2007.settings import Interview
from seqknow.settings import Settings, validated
from seqknow.sources import ROOT
from seqknow.study.config import Study
from seqknow.study.yaml_file import merged, read_yaml

PAPERS = ("visser2007", "cleeremans1997")


class Paper(Study):
    calibration: Calibration


class Visser(Paper):
    interview: Interview = Interview()


class Cleeremans(Paper):
    scoring: NetworkScoring = NetworkScoring()


class Robustness(Settings):
    distance: DistanceCheck = DistanceCheck()
    false_positives: NullCheck = NullCheck()
    regimen: RegimenCheck = RegimenCheck()
    embeddings: EmbeddingCheck = EmbeddingCheck()


class Config(Settings):
    seed: int = Field(0, ge=0)
    replications: int = Field(100, ge=1, le=100_000)
    batch_size: int = Field(10, ge=1)
    visser2007: Visser | None = None
    cleeremans1997: Cleeremans | None = None
    robustness: Robustness = Robustness()
    study: Study | None = None

    @property
    def studies(self) -> dict[str, Study]:
        return {name: study for name in (*PAPERS, "study") if (study := getattr(self, name))}

    @model_validator(mode="after")
    def _has_one_purpose(self) -> Self:
        if tuple(self.studies) not in (PAPERS, ("study",)):
            raise ValueError(
                "a config holds both papers, or one `study`. To change only a few of the papers' values, put them in a "
                "file with another name and pass that with --configfile"
            )
        return self


def config_files(given: Sequence[Path] = ()) -> list[Path]:
    """The files to read, each laid over the last.

    A given file with a `study` stands alone. Others change this folder's study.yaml, or else its config.yaml, or else
    the papers' own config.
    """
    if any("study" in read_yaml(path) for path in given):
        return list(given)
    return [
        next((path for path in map(Path, ("study.yaml", "config.yaml")) if path.exists()), ROOT / "config.yaml"),
        *given,
    ]


def load_config(given: Sequence[Path] = (), changes: Mapping[str, Any] | None = None) -> tuple[Config, Path]:
    """The validated config, and the folder from which its data files are found: that of the file that names them."""
    files = config_files(given)
    values: dict[str, Any] = {}
    folder = Path()
    for path in files:
        own = read_yaml(path)
        if any(isinstance(section, dict) and section.get("data") for section in own.values()):
            folder = Path(os.path.relpath(path.parent))
        values = merged(values, own)
    try:
        return validated(Config, merged(values, dict(changes or {}))), folder
    except InputError as error:
        raise InputError(f"In {' with '.join(path.name for path in files)}:\n{indent(str(error), '  ')}") from None
