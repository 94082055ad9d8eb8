"""The job that sets executed notebooks as a site."""

import json
from pathlib import Path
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
    appendix = Appendix(without_file_names(without_idle_keys(settings)), documents, source_files)
    build_site(notebooks, folder, Path("results"), title, sections, appendix)
    written = [folder / name for name in json.loads((folder / MANIFEST).read_bytes())]
    return [path for path in written if path.is_file()]


def without_idle_keys(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings, less `simulated` in each study that has no data files.

    That key says whether the files came from a simulator. Where there are none, its default of false would read as if
    the study's simulated participants were real.
    """
    shown = dict(settings)
    for name, section in settings.items():
        if isinstance(section, dict) and not section.get("data"):
            shown[name] = {key: value for key, value in section.items() if key != "simulated"}
    return shown


def without_file_names(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings, less the names, folders and addresses of data files, which may identify or give access."""
    public = {}
    for key, value in settings.items():
        is_files = key == "files" and isinstance(value, list)
        is_download = key == "download" and isinstance(value, dict)
        if is_files or is_download:
            value = "not shown"
        elif isinstance(value, dict):
            value = without_file_names(value)
        public[key] = value
    return public
