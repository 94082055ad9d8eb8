"""Executed notebooks as a site that is whole in one folder, and needs no network or server."""

import html
import json
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import docutils_namespace, patch_docutils

from seqknow.errors import InputError, listing, located
from seqknow.report import maths
from seqknow.report.executed_notebook import Notebook, read_sealed
from seqknow.report.site.article import article
from seqknow.report.site.citations import cite
from seqknow.report.site.documents import document
from seqknow.report.site.folder_swap import replacing
from seqknow.report.site.links import settle_links
from seqknow.report.site.search import index_passages
from seqknow.report.site.source_pages import FOLDER, SETTINGS_PAGE, SourcePages
from seqknow.sources import ROOT

SETTINGS = ROOT / "workflow" / "site"


@dataclass(frozen=True)
class Appendix:
    """What a site carries besides its notebooks' pages, and besides the modules that they link to."""

    config: Mapping[str, Any]  # the settings in force
    documents: Sequence[str] = ()  # pages of the manual, such as "methods" for docs/methods.md
    files: Sequence[str] = ()  # notebooks, rules and configs to show as source, by their paths in the project


def build_site(
    notebooks: Sequence[Path],
    target: Path,
    results: Path,
    title: str,
    sections: Mapping[str, Sequence[str]] | None = None,
    appendix: Appendix | None = None,
) -> None:
    """Make the folder `target` a site of `notebooks`, in their order. The first is index.html.

    `sections` puts pages, by name, under captions in the menu. Names that are not among the pages are passed over.
    Without an `appendix` the site has no source, and links to the source or the config become plain words.
    """
    documents = appendix.documents if appendix else ()
    names = [*(path.stem for path in notebooks), *documents]
    pages = {name: f"{name}.html" for name in names}
    pages[names[0]] = "index.html"
    if len(set(pages.values()) - {"search.html"}) < len(names):
        raise InputError(f"The pages {listing(names)} need distinct names, none 'search' and only the first 'index'.")

    references = yaml.safe_load((SETTINGS / "references.yaml").read_text("utf-8"))
    texts = {}
    short_titles = dict.fromkeys(names, "")
    for path in notebooks:
        notebook = read_sealed(path)
        short_titles[path.stem] = notebook["metadata"].get("short_title", "")
        with located(f"The page {path.stem}"):
            body = cite(_with_equations_apart(article(notebook), path.stem), references)
        texts[path.stem] = f"{body}\n\n{_foot(path.stem, notebook, appendix)}"
    for name in documents:
        texts[name] = document((ROOT / "docs" / f"{name}.md").read_text("utf-8"), documents)
    texts[names[0]] += _menu(short_titles, sections or {})

    source = SourcePages(appendix.config, appendix.files) if appendix else None
    with TemporaryDirectory() as scratch, replacing(target) as site:
        for name, text in texts.items():
            Path(scratch, pages[name]).with_suffix(".md").write_text(text + "\n", "utf-8")
        _sphinx(Path(scratch), site, title)
        shutil.copyfile(_maths_font(), site / "_static" / "maths.ttf")
        settle_links(site, pages, results, source)
        index_passages(site, pages, short_titles)
        if source:
            source.write(site, title)


def _with_equations_apart(markdown: str, page: str) -> str:
    """Sphinx has one name space for the labels of all pages' equations, so each gets its page's name."""
    return re.sub(r"(\$\$ *\(|\{eq\}`)(?=[\w.-]+[)`])", rf"\g<1>{page}-", markdown)


def _foot(name: str, notebook: Notebook, appendix: Appendix | None) -> str:
    links = [f'<a href="../notebooks/{name}.ipynb" download>{name}.ipynb</a>']
    if appendix:
        for source in notebook["metadata"].get("sources", ()):
            if f"notebooks/{source}.md" in appendix.files:
                links.append(f'<a href="source:notebooks/{source}.md">{source}.md</a>')
        links.append(f'<a href="{FOLDER}/{SETTINGS_PAGE}">Settings</a>')
        links.append(f'<a href="{FOLDER}/index.html">Source</a>')
    return f'<div class="links">{" ".join(links)}</div>'


def _menu(short_titles: dict[str, str], sections: Mapping[str, Sequence[str]]) -> str:
    """A hidden toctree for each caption, after one for the front page and the pages that are under none."""
    caption_of = {name: caption for caption, names in sections.items() for name in names}
    entries: dict[str, list[str]] = {caption: [] for caption in ("", *sections)}
    for place, (name, short_title) in enumerate(short_titles.items()):
        caption = "" if place == 0 else caption_of.get(name, "")
        page = "self" if place == 0 else name
        entries[caption].append(f"{short_title} <{page}>" if short_title else page)
    menu = ""
    for caption, pages in entries.items():
        if pages:
            options = f":hidden:\n:caption: {json.dumps(caption)}" if caption else ":hidden:"
            menu += "\n".join(["\n\n```{toctree}", options, "", *pages, "```"])
    return menu


def _sphinx(source: Path, site: Path, title: str) -> None:
    warnings = StringIO()
    settings = {"html_title": html.escape(title), "extensions": ["myst_parser", maths.__name__]}
    with patch_docutils(SETTINGS), docutils_namespace():
        sphinx = Sphinx(source, SETTINGS, site, source / ".doctrees", "html", settings, status=None, warning=warnings)
        assert isinstance(sphinx.builder, StandaloneHTMLBuilder)
        sphinx.builder.search = False  # the site has a search of its own
        sphinx.build()
    if warnings.getvalue():
        raise InputError(f"The site has faults:\n{warnings.getvalue().replace(f'{source}/', '').strip()}")
    for unused in (".buildinfo", "objects.inv"):
        (site / unused).unlink()


def _maths_font() -> Path:
    """STIX Two Math, which ziamath ships: few systems have a font that can stretch a bracket."""
    spec = find_spec("ziamath")  # found and not imported, which would load the font
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
