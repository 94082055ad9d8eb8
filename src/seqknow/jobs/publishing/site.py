"""The step that sets executed notebooks as a site."""

import json
from pathlib import Path

from seqknow.report.replacing import MANIFEST
from seqknow.report.site import build_site


def site(title: str, sections: dict[str, list[str]], inputs: list[Path], outputs: list[Path]) -> list[Path]:
    """Returns the site's files."""
    folder = outputs[0].parent
    notebooks = [path for path in inputs if path.suffix == ".ipynb"]
    build_site(notebooks, folder, Path("results"), title, sections)
    return [path for name in json.loads((folder / MANIFEST).read_bytes()) if (path := folder / name).is_file()]
