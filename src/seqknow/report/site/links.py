"""Make the links of built pages hold within their own folder, whichever pages the site has."""

import html
import re
import shutil
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from seqknow.errors import InputError, located
from seqknow.report.site.source_pages import FOLDER, SourcePages

ARTICLE = re.compile(r"<article .*</article>", re.DOTALL)
LINK = re.compile(r'<a (?P<before>[^<>]*?)href="(?P<address>[^"]*)"(?P<after>[^<>]*)>(?P<words>.*?)</a>', re.DOTALL)
RESULT = re.compile(r'(?P<tag><(?:a|img) [^<>]*?(?:href|src)=")\.\./(?P<path>[^"]+)"')
ID = re.compile(r'<\w+ [^<>]*?\bid="([^"]+)"')


def settle_links(site: Path, pages: dict[str, str], results: Path, source: SourcePages | None) -> None:
    """Check the links of `pages`, which gives each page's file, and lead them to their targets.

    A file of `results` that a page links to as ../path is copied in. A link to a page that is not there becomes plain
    text, and one to an anchor that another page has left out leads to that page's top. Both are marked `data-absent`.
    """
    texts = {name: (site / file).read_text("utf-8") for name, file in pages.items()}
    anchors = {name: {html.unescape(anchor) for anchor in ID.findall(text)} for name, text in texts.items()}

    def settled(link: re.Match[str], page: str) -> str:
        address = link["address"]
        if address.startswith(("source:", "config:")):
            if source is None:
                return link["words"]
            return _leading_to(link, html.escape(f"{FOLDER}/{source.address(_unescaped(address))}"))
        if ":" in address or address.startswith(("../", f"{FOLDER}/")):
            return link[0]
        path, mark, anchor = address.partition("#")
        file = path.partition("?")[0]  # a query sets the filters of a table
        target = file.removesuffix(".html") or page
        if target not in pages:
            return f'<span data-absent="{address}">{link["words"]}</span>'
        if anchor and _unescaped(anchor) not in anchors[target]:
            if not file:
                raise InputError(f"it links to #{anchor}, and has no such anchor.")
            return _leading_to(link, pages[target], f' data-absent="{address}"')
        return _leading_to(link, pages[target] + path.removeprefix(file) + mark + anchor) if file else link[0]

    for name, text in texts.items():
        found = ARTICLE.search(text)
        assert found is not None
        with located(f"The page {name}"):
            body = LINK.sub(partial(settled, page=name), found[0])
            body = RESULT.sub(partial(_carried, site=site, results=results), body)
        (site / pages[name]).write_text(text[: found.start()] + body + text[found.end() :], "utf-8")


def _leading_to(link: re.Match[str], address: str, more: str = "") -> str:
    return f'<a {link["before"]}href="{address}"{more}{link["after"]}>{link["words"]}</a>'


def _carried(link: re.Match[str], site: Path, results: Path) -> str:
    path = Path(_unescaped(link["path"]))
    if ".." in path.parts or path.is_absolute() or not (results / path).is_file():
        raise InputError(f"it links to {results / path}, which is not among the results.")
    (site / path).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(results / path, site / path)
    return f'{link["tag"]}{link["path"]}"'


def _unescaped(address: str) -> str:
    return unquote(html.unescape(address))
