"""A page as a PDF, with no LaTeX: pandoc turns the built page into Typst, and Typst sets it."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import Tag

from seqknow.files import writing
from seqknow.report.site.build import SETTINGS
from seqknow.report.site.printable import printable_article

ROOMY = 95  # letters in a table's row, past which it is set smaller and then on a turned page


def write_pdf(notebook: Path, target: Path, results: Path) -> None:
    """Set an executed notebook as an article, without its code but for the worked cells."""
    import pypandoc
    import typst

    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        article = printable_article(notebook, site, results)
        for table in article.select(".exhibit.table"):
            _fit(table)
        body = pypandoc.convert_text(
            article.decode_contents(),
            "typst-smart",  # quotation marks stay as they are
            "html",
            extra_args=["--wrap=none", "--eol=lf", f"--lua-filter={SETTINGS / 'article.lua'}"],
            verify_format=False,
        )
        source = site / "article.typ"
        source.write_text((SETTINGS / "article.typ").read_text("utf-8") + body, "utf-8")
        with writing(target) as path:
            path.write_bytes(typst.compile(str(source), root=str(site)))


def _fit(exhibit: Tag) -> None:
    """Say how much room a table needs."""
    rows = [row.find_all("td") for row in exhibit.select("tbody tr")]
    letters = 0
    for column in zip(*rows, strict=True):
        longest = max(len(cell.get_text()) for cell in column)
        letters += min(40, 2 + longest)
    exhibit["class"] = "plain-table"
    if letters > ROOMY:
        exhibit["class"] = "turned-table" if letters > 1.6 * ROOMY else "wide-table"
