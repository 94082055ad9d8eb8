"""A page as a PDF, with no LaTeX: pandoc turns the built page into Typst, and Typst sets it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup, Tag

from seqknow.errors import InputError
from seqknow.files import writing
from seqknow.report.site.build import SETTINGS, build_site

SCREEN_ONLY = "[hidden], details.code, .links, .origins, .headerlink, .toctree-wrapper, .backrefs"
SCREEN_ONLY += ", #for-the-analyst, .for-analyst"
ROOMY = 95  # letters in a table's row, past which it is set smaller and then on a turned page


def write_pdf(notebook: Path, target: Path, results: Path) -> None:
    """Set an executed notebook as an article, without its code but for the worked cells."""
    try:
        import pypandoc
        import typst
    except ImportError:
        raise InputError("A PDF needs two more packages. Install them: pip install 'seqknow[pdf]'") from None
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        build_site([notebook], site, results, notebook.stem)
        body = pypandoc.convert_text(
            _printable((site / "index.html").read_text("utf-8")),
            "typst-smart",  # quotation marks stay as they are
            "html",
            extra_args=["--wrap=none", f"--lua-filter={SETTINGS / 'article.lua'}"],
            verify_format=False,
        )
        source = site / "article.typ"
        source.write_text((SETTINGS / "article.typ").read_text("utf-8") + body, "utf-8")
        with writing(target) as path:
            path.write_bytes(typst.compile(str(source), root=str(site)))


def _printable(page: str) -> str:
    """The article alone, in the plain HTML that pandoc reads well."""
    soup = BeautifulSoup(page, "html.parser")
    article = soup.article
    assert article is not None
    for element in article.select(SCREEN_ONLY):
        element.decompose()
    for link in article.select("a:not([href^=http])"):
        link.unwrap()
    for element in article.select("figure, figcaption, aside"):
        element["class"] = element.get("class") or element.name
        element.name = "div"
    for image in article.select("img"):  # at the size that it was drawn for, which its own file states
        del image["width"], image["height"]
    for table in article.select(".exhibit.table"):
        _fit(table)
    for element in article.select("[id]"):
        del element["id"]
    return article.decode_contents()


def _fit(exhibit: Tag) -> None:
    """Say how a table's columns are aligned, and how much room it needs."""
    rows = [row.find_all("td") for row in exhibit.select("tbody tr")]
    letters = 0
    for column in zip(*rows, strict=True):
        longest = max(len(cell.get_text()) for cell in column)
        letters += min(40, 2 + longest)
    exhibit["class"] = "plain-table"
    if letters > ROOMY:
        exhibit["class"] = "turned-table" if letters > 1.6 * ROOMY else "wide-table"
    for cell in exhibit.select("th, td"):
        kinds = cell.get_attribute_list("class")
        if "number" in kinds:
            cell["align"] = "right"
        else:
            cell["align"] = "center" if "spanner" in kinds else "left"
