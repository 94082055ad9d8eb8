"""The step that sets executed notebooks as a site."""

from pathlib import Path

from seqknow.report.site import build_site


def site(title: str, sections: dict[str, list[str]], inputs: list[Path], outputs: list[Path]) -> None:
    notebooks = [path for path in inputs if path.suffix == ".ipynb"]
    build_site(notebooks, outputs[0].parent, Path("results"), title, sections)
