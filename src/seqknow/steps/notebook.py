"""The step that executes a notebook."""

from pathlib import Path
from typing import Any

from seqknow.report.execute import execute_notebook
from seqknow.sources import ROOT


def notebook(source: str, scope: str, settings: dict[str, Any], inputs: list[Path], outputs: list[Path]) -> list[Path]:
    """Returns the page's record and its figures."""
    page = {"name": outputs[0].stem, "scope": scope, "tables": inputs, "settings": settings}
    return execute_notebook([ROOT / source], outputs[0], Path("results"), page)
