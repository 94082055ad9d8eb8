"""The job that executes a page's notebooks."""

from pathlib import Path
from typing import Any

from seqknow.report.execute import execute_notebook
from seqknow.sources import ROOT


def execute(
    notebooks: list[str],
    scope: str,
    settings: dict[str, Any],
    origins: dict[str, list[dict[str, Any]]],
    inputs: list[Path],
    outputs: list[Path],
) -> list[Path]:
    """Returns the page's record and its figures."""
    page = {"name": outputs[0].stem, "scope": scope, "tables": inputs, "settings": settings, "origins": origins}
    return execute_notebook([ROOT / "notebooks" / name for name in notebooks], outputs[0], Path("results"), page)
