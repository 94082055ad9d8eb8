"""The job that sets executed notebooks as a site."""

import json
from pathlib import Path, PurePath
from typing import Any

from seqknow.report.site.build import Appendix, build_site
from seqknow.report.site.folder_swap import MANIFEST


def site(
    title: str,
    sections: dict[str, list[str]],
    settings: dict[str, Any],
    documents: list[str],
    source_files: list[str],
    inputs: list[Path],
    outputs: list[Path],
) -> list[Path]:
    """`settings` is the config in force. Returns the site's files."""
    folder = outputs[0].parent
    notebooks = [path for path in inputs if path.suffix == ".ipynb"]
    appendix = Appendix(without_private_paths(settings), documents, source_files)
    build_site(notebooks, folder, Path("results"), title, sections, appendix)
    written = [folder / name for name in json.loads((folder / MANIFEST).read_bytes())]
    return [path for path in written if path.is_file()]


def without_private_paths(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings, with each data file that lies outside the config's folder given by its name alone."""
    public = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            value = without_private_paths(value)
        elif key == "files" and isinstance(value, list):
            value = [_public_name(str(pattern)) for pattern in value]
        public[key] = value
    return public


def _public_name(pattern: str) -> str:
    path = PurePath(pattern)
    is_outside = path.anchor or pattern.startswith("~") or ".." in path.parts
    return f".../{path.name}" if is_outside else pattern
