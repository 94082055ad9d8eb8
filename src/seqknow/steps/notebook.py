"""The step that executes a notebook."""

import json
from pathlib import Path
from typing import Any

from seqknow.report.execute import execute_notebook
from seqknow.sources import ROOT


def notebook(source: str, scope: str, settings: dict[str, Any], inputs: list[Path], outputs: list[Path]) -> list[Path]:
    """Returns the figures that it saved."""
    page = {"name": outputs[0].stem, "scope": scope, "tables": inputs, "settings": settings}
    execute_notebook(ROOT / source, outputs[0], Path("results"), page)
    figures = Path("results", "figures")
    return [figures / name for name in json.loads((figures / f".{outputs[0].stem}.json").read_bytes())]
