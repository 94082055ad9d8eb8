"""The index of a site's search. Sphinx's own knows only pages, and a reader wants the passage."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from seqknow.report.site.links import ARTICLE

INDEX = Path("_static", "passages.js")  # a script, since a page that is opened as a file may fetch no data
HEADINGS = ("h1", "h2", "h3", "h4")
# Code, the TeX behind an equation, and the links around a heading or an exhibit.
NOT_PROSE = re.compile(
    r'<pre>.*?</pre>|<annotation.*?</annotation>|<a class="headerlink".*?</a>|<div class="(?:links|origins)">.*?</div>',
    re.DOTALL,
)


def index_passages(site: Path, files: Mapping[str, str], short_titles: Mapping[str, str]) -> None:
    """Give each paragraph and row of the pages an anchor, and list them all. Both mappings are by the page's name."""
    passages: list[dict[str, object]] = []
    for name, file in files.items():
        before, article, after = re.split(f"({ARTICLE.pattern})", (site / file).read_text("utf-8"), flags=re.DOTALL)
        article = _with_anchors(article)
        (site / file).write_text(before + article + after, "utf-8")
        passages += _passages(article, file, short_titles[name])
    (site / INDEX).write_text(f"const PASSAGES = {json.dumps(passages, ensure_ascii=False)};\n", "utf-8")


def _with_anchors(article: str) -> str:
    numbers = count(1)
    without_anchor = r'<(?:p|tr)(?: class="[^"]*")?(?=>)'
    return re.sub(without_anchor, lambda tag: f'{tag[0]} id="passage-{next(numbers)}"', article)


def _passages(article: str, file: str, short_title: str) -> Iterator[dict[str, object]]:
    """Each heading, paragraph, caption and row, with the names of the page and the section or exhibit that hold it."""
    spaced = re.sub(r"<(?:td|th|br)\b", r" \g<0>", NOT_PROSE.sub("", article))
    page = BeautifulSoup(spaced, "html.parser")
    title = short_title or (_words(page.h1) if page.h1 else file)
    section = ""
    for element in page.find_all([*HEADINGS, "p", "figcaption", "tr"]):
        if element.find_parent(["tr", "figcaption"]):
            continue
        if element.name in HEADINGS and element.name != "h1":
            section = _words(element)
        exhibit = element.find_parent("figure")
        label = exhibit.find(class_="label") if exhibit else None
        part = _words(label).removesuffix(".") if label else section
        anchored = element if element.has_attr("id") else element.find_parent(id=True)
        yield {
            "address": f"{file}#{anchored['id']}" if anchored else file,
            "place": f"{title}: {part}" if part else title,
            "text": _words(element),
            "is_title": element.name in (*HEADINGS, "figcaption"),
        }


def _words(element: Tag) -> str:
    return " ".join(element.get_text().split())
