"""A whole config: the papers, or one study of the user's own."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from textwrap import indent
from typing import Any, Self

from pydantic import Field, create_model, model_validator

from seqknow.errors import InputError
from seqknow.files import path_from
from seqknow.papers.folders import PAPERS, SHIPPED_CONFIG, modules_of
from seqknow.papers.null_studies.settings import NullCheck
from seqknow.papers.paper import Paper
from seqknow.papers.recovery.settings import RecoveryCheck
from seqknow.people.settings import People
from seqknow.settings import Settings, validated
from seqknow.sources import ROOT
from seqknow.study.config import Study
from seqknow.study.yaml_file import merged, read_yaml


def _section_of(paper: str) -> type[Paper]:
    """The class `Section` of the paper's `paper.py`, if it has one."""
    for module in modules_of(paper, "paper.py"):
        return import_module(f"seqknow.{module}").Section
    return Paper


_SECTIONS = {paper: _section_of(paper) for paper in PAPERS}
_ROBUSTNESS: dict[str, Any] = {"false_positives": NullCheck, "recovery": RecoveryCheck}
for _section in _SECTIONS.values():
    _ROBUSTNESS |= _section.robustness_sections
_PAPER_FIELDS: dict[str, Any] = {paper: (section | None, None) for paper, section in _SECTIONS.items()}

Robustness: Any = create_model("Robustness", __base__=Settings, **_ROBUSTNESS)
_Papers: Any = create_model("Papers", __base__=Settings, **_PAPER_FIELDS)


class Config(_Papers):
    """The top level. It has a section for each of `PAPERS` too."""

    seed: int = Field(0, ge=0)
    replications: int = Field(100, ge=1, le=100_000)
    rival_replications: int = Field(40, ge=1, le=100_000)
    batch_size: int = Field(10, ge=1)
    robustness: Robustness | None = None
    people: People | None = None
    study: Study | None = None

    @property
    def studies(self) -> dict[str, Study]:
        return {name: getattr(self, name) for name in (*PAPERS, "study") if getattr(self, name)}

    @model_validator(mode="before")
    @classmethod
    def _with_shipped_defaults(cls, values: Any) -> Any:
        """`robustness`, `people` and the papers' `criteria` have their defaults in the shipped config.yaml alone."""
        if not isinstance(values, dict):
            return values
        papers = [paper for paper in PAPERS if isinstance(values.get(paper), dict)]
        defaults = {paper: {"criteria": SHIPPED_CONFIG[paper].get("criteria", {})} for paper in papers}
        if papers or "robustness" in values:
            defaults["robustness"] = SHIPPED_CONFIG["robustness"]
        if papers or "people" in values:
            defaults["people"] = SHIPPED_CONFIG["people"]
        return merged(defaults, values)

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
    return [config_in(Path()) or ROOT / "config.yaml", *given]


def config_in(folder: Path) -> Path | None:
    """A folder's own config, if it has one."""
    for name in ("study.yaml", "config.yaml"):
        if (folder / name).exists():
            return folder / name
    return None


def load_config(given: Sequence[Path] = (), changes: Mapping[str, Any] | None = None) -> tuple[Config, Path]:
    """The validated config, and the folder from which its data files are found: that of the file that names them."""
    files = config_files(given)
    values: dict[str, Any] = {}
    folder = Path()
    for path in files:
        file_values = read_yaml(path)
        if any(isinstance(section, dict) and section.get("data") for section in file_values.values()):
            folder = path_from(Path(), path.parent)
        values = merged(values, file_values)
    try:
        return validated(Config, merged(values, dict(changes or {}))), folder
    except InputError as error:
        raise InputError(f"In {' with '.join(path.name for path in files)}:\n{indent(str(error), '  ')}") from None
