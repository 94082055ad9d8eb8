"""Make the links of built pages hold within their own folder, whichever pages the site has."""

import html
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

from seqknow.errors import InputError

ARTICLE = re.compile(r"<article .*</article>", re.DOTALL)
LINK = re.compile(r'<a ([^<>]*?)href="([^":]*)"([^<>]*)>(.*?)</a>', re.DOTALL)
RESULT = re.compile(r'(<(?:a|img) [^<>]*?(?:href|src)=")\.\./([^"]+)"')
ID = re.compile(r'<\w+ [^<>]*?\bid="([^"]+)"')


def settle_links(site: Path, pages: dict[str, str], results: Path) -> None:
    """Copy in each file of `results` that a page links to as ../path, and check the links between pages.

    `pages` gives each notebook's file. A link to a page that is not there becomes plain text, and one to an
    anchor that another page has left out leads to that page's top. Both are marked `data-absent`.
    """
    texts = {name: (site / file).read_text("utf-8") for name, file in pages.items()}
    anchors = {name: set(map(html.unescape, ID.findall(text))) for name, text in texts.items()}

    def carry(match: re.Match[str]) -> str:
        path = Path(unquote(html.unescape(match[2])))
        if ".." in path.parts or path.is_absolute() or not (results / path).is_file():
            raise InputError(f"A page links to {results / path}, which is not among the results.")
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(results / path, site / path)
        return f'{match[1]}{match[2]}"'

    def settle(name: str, text: str) -> str:
        def link(match: re.Match[str]) -> str:
            before, address, after, words = match.groups()
            file, _, anchor = address.partition("#")
            other = file.removesuffix(".html") or name
            if file.startswith("../"):
                return match[0]
            if other not in pages:
                return f'<span data-absent="{address}">{words}</span>'
            if anchor and unquote(html.unescape(anchor)) not in anchors[other]:
                if not file:
                    raise InputError(f"The page {name} links to #{anchor}, and has no such anchor.")
                return f'<a {before}href="{pages[other]}" data-absent="{address}"{after}>{words}</a>'
            return f'<a {before}href="{pages[other] if file else ""}{address[len(file) :]}"{after}>{words}</a>'

        return ARTICLE.sub(lambda body: RESULT.sub(carry, LINK.sub(link, body[0])), text)

    for name, text in texts.items():
        (site / pages[name]).write_text(settle(name, text), "utf-8")
