"""The index of a site's search. Sphinx's own knows only pages, and a reader wants the passage."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from lxml.html import HtmlElement, fragment_fromstring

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
    page = fragment_fromstring(spaced)
    title = short_title or _words(page.find(".//h1")) or file
    labels = {exhibit: _words(exhibit.find(".//*[@class='label']")) for exhibit in page.iter("figure")}
    section = ""
    for element in page.iter(*HEADINGS, "p", "figcaption", "tr"):
        if _nearest_around(element, "tr", "figcaption") is not None:
            continue
        if element.tag in HEADINGS and element.tag != "h1":
            section = _words(element)
        label = labels.get(_nearest_around(element, "figure"), "")
        part = label.removesuffix(".") or section
        anchors = element.xpath("ancestor-or-self::*/@id")  # the nearest comes last
        yield {
            "address": f"{file}#{anchors[-1]}" if anchors else file,
            "place": f"{title}: {part}" if part else title,
            "text": _words(element),
            "is_title": element.tag in (*HEADINGS, "figcaption"),
        }


def _nearest_around(element: HtmlElement, *tags: str) -> HtmlElement | None:
    return next(element.iterancestors(*tags), None)


def _words(element: HtmlElement | None) -> str:
    return "" if element is None else " ".join(element.text_content().split())
