"""The papers, and what their folders hold. The Snakefile loads this, so it reads modules without importing them."""

import csv
from pathlib import Path

from seqknow.errors import InputError
from seqknow.sources import ROOT, functions_of, parameters_of
from seqknow.study.config import Study
from seqknow.study.pipeline import stages_of, tables_of
from seqknow.study.yaml_file import read_yaml

FOLDER = Path(__file__).parent
SHIPPED_CONFIG = read_yaml(ROOT / "config.yaml")
# A paper is a section of the shipped config that has a folder here.
PAPERS = tuple(name for name in SHIPPED_CONFIG if (FOLDER / name / "published.csv").is_file())
for _name in PAPERS:
    if "_" in _name:
        raise InputError(f"A paper cannot be called {_name!r}: in a table's file, `_` ends the paper's name.")


def files_of(paper: str, *patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted((FOLDER / paper).glob(pattern))]


def modules_of(paper: str, *patterns: str) -> list[str]:
    """The modules of a paper's folder that match, by names such as `papers.visser2007.claims.rt`."""
    paths = [path for path in files_of(paper, *patterns) if path.stem != "__init__"]
    return [".".join(path.relative_to(FOLDER.parent).with_suffix("").parts) for path in paths]


def study_claims(paper: str) -> list[str]:
    """The modules with the claims about the paper's own study."""
    return modules_of(paper, "claims.py", "claims/*.py")


def all_claims(paper: str) -> list[str]:
    """Those, and any module `..._claims.py`, whose claims rest on other tables and have a rule of their own."""
    return [*study_claims(paper), *modules_of(paper, "*_claims.py")]


def public_functions(modules: list[str]) -> list[str]:
    return [f"{module}.{name}" for module in modules for name in functions_of(module) if not name.startswith("_")]


def tables_read_by(functions: list[str], study: Study) -> list[str]:
    """Those of the study's tables after which a parameter of any of the functions is named."""
    parameters = {name for function in functions for name in parameters_of(function)}
    return [table for table in tables_of(stages_of(study)) if table in parameters]


def figures_of(paper: str) -> list[str]:
    """The names of the paper's figures, such as `fig1`: the last part of the id of each published row of that kind."""
    with (FOLDER / paper / "published.csv").open(encoding="utf-8", newline="") as file:
        return [row["id"].rpartition(".")[2] for row in csv.DictReader(file) if row["kind"] == "figure"]
