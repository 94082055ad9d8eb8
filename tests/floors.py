"""Prints, as requirements, the lowest versions that pyproject.toml allows for the package and its extra `pdf`."""

import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"

project = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]
for requirement in [*project["dependencies"], *project["optional-dependencies"]["pdf"]]:
    print(requirement.replace(">=", "=="))
