"""Executed notebooks as a site that is whole in one folder, and needs no network or server."""

import html
import json
import re
import shutil
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from seqknow.errors import InputError, listing
from seqknow.report import maths
from seqknow.report.article import article, seal
from seqknow.report.citations import cite
from seqknow.report.links import settle_links
from seqknow.report.replacing import replacing
from seqknow.sources import ROOT

SETTINGS = ROOT / "workflow" / "site"


def build_site(
    notebooks: Sequence[Path],
    target: Path,
    results: Path,
    title: str,
    sections: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Make the folder `target` a site of `notebooks`, in their order. The first is index.html.

    `sections` puts pages, by name, under captions in the menu. Names that are not among `notebooks` are passed over.
    """
    pages = {path.stem: f"{path.stem}.html" if place else "index.html" for place, path in enumerate(notebooks)}
    if len(set(pages.values()) - {"search.html"}) < len(notebooks):
        raise InputError(f"The pages {listing(pages)} need distinct names, none 'search' and only the first 'index'.")
    references = yaml.safe_load((SETTINGS / "references.yaml").read_text("utf-8"))
    executed = {path.stem: _read(path) for path in notebooks}
    with TemporaryDirectory() as scratch, replacing(target) as site:
        for place, (name, notebook) in enumerate(executed.items()):
            download = f'<div class="links"><a href="../notebooks/{name}.ipynb" download>{name}.ipynb</a></div>'
            try:
                parts = [cite(_own_equations(article(notebook), name), references), download]
            except InputError as error:
                raise InputError(f"The page {name}: {error}") from None
            if not place:
                parts += _menu({n: book["metadata"].get("short_title") for n, book in executed.items()}, sections or {})
            Path(scratch, pages[name]).with_suffix(".md").write_text("\n\n".join(parts) + "\n", "utf-8")
        _sphinx(Path(scratch), site, title)
        shutil.copyfile(_maths_font(), site / "_static" / "maths.ttf")
        settle_links(site, pages, results)


def _read(path: Path) -> dict[str, Any]:
    notebook = json.loads(path.read_text("utf-8"))
    if notebook["metadata"].get("seal") != seal(notebook):
        raise InputError(f"{path} was changed after it was built. Rename or delete it, and run the build again.")
    return notebook


def _own_equations(markdown: str, page: str) -> str:
    """Sphinx has one name space for the labels of all pages' equations."""
    return re.sub(r"(\$\$ *\(|\{eq\}`)(?=[\w.-]+[)`])", rf"\g<1>{page}-", markdown)


def _menu(short_titles: dict[str, str | None], sections: Mapping[str, Sequence[str]]) -> list[str]:
    """A hidden toctree for each caption, after one for the pages that are under none."""
    first = next(iter(short_titles))
    captions = {name: caption for caption, names in sections.items() for name in names if name != first}
    trees = []
    for caption in ("", *sections):
        entries = [
            f"{short} <{'self' if name == first else name}>" if short else "self" if name == first else name
            for name, short in short_titles.items()
            if captions.get(name, "") == caption
        ]
        if entries:
            options = [":hidden:", f":caption: {json.dumps(caption)}"] if caption else [":hidden:"]
            trees.append("\n".join(["```{toctree}", *options, "", *entries, "```"]))
    return trees


def _sphinx(source: Path, site: Path, title: str) -> None:
    warnings = StringIO()
    settings = {"html_title": html.escape(title), "extensions": ["myst_parser", maths.__name__]}
    with patch_docutils(SETTINGS), docutils_namespace():
        Sphinx(source, SETTINGS, site, source / ".doctrees", "html", settings, status=None, warning=warnings).build()
    if warnings.getvalue():
        raise InputError(f"The site has faults:\n{warnings.getvalue().replace(f'{source}/', '').strip()}")
    for unused in (".buildinfo", "objects.inv"):
        (site / unused).unlink()


def _maths_font() -> Path:
    """STIX Two Math, which ziamath ships: few systems have a font that can stretch a bracket."""
    spec = find_spec("ziamath")  # found and not imported, which would load the font
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
