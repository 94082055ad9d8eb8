"""A page without what only a screen can use, as the PDF and the Word file begin."""

from pathlib import Path

from bs4 import BeautifulSoup, Tag

from seqknow.report.site.build import build_site

SCREEN_ONLY = "[hidden], details.code, .links, .origins, .headerlink, .toctree-wrapper, .backrefs"
FOR_THE_ANALYST = "#for-the-analyst, .for-analyst"


def printable_article(notebook: Path, site: Path, results: Path) -> Tag:
    """An executed notebook's article, in the plain HTML that pandoc reads well. Its figures are written to `site`."""
    build_site([notebook], site, results, notebook.stem)
    article = BeautifulSoup((site / "index.html").read_text("utf-8"), "html.parser").article
    assert article is not None
    for element in article.select(f"{SCREEN_ONLY}, {FOR_THE_ANALYST}"):
        element.decompose()
    for link in article.select("a:not([href^=http])"):
        link.unwrap()
    for element in article.select("figure, figcaption, aside"):
        element["class"] = element.get("class") or element.name
        element.name = "div"
    for image in article.select("img"):  # at the size that it was drawn for, which its own file states
        del image["width"], image["height"]
    for element in article.select("[id]"):
        del element["id"]
    for cell in article.select(".exhibit th, .exhibit td"):
        kinds = cell.get_attribute_list("class")
        if "number" in kinds:
            cell["align"] = "right"
        else:
            cell["align"] = "center" if "spanner" in kinds else "left"
    return article
