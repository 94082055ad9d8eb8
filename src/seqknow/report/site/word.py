"""A page as a Word file in APA style: pandoc turns the built page into one, and `word_styles` gives it its look."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup, NavigableString, PageElement, Tag

from seqknow.files import writing
from seqknow.report.site.printable import printable_article

PIXELS_PER_INCH = 300
FIRST_SENTENCE_ENDS = re.compile(r"(?<=\.) (?=[A-Z\d]|$)")


def write_word(notebook: Path, target: Path, results: Path) -> None:
    """Write an executed notebook as a manuscript, whose tables and equations can be edited in Word."""
    import pypandoc

    from seqknow.report.site.word_styles import restyle

    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        article = printable_article(notebook, site, results)
        for image in article.select("img"):
            image["src"] = _as_png(str(image["src"]), site)
        for exhibit in article.select(".exhibit"):
            _caption_as_apa(exhibit)
        for equation in article.select(".equation"):
            _number_within(equation)
        for reference in article.select(".reference"):
            reference["custom-style"] = "Bibliography"
        for notice in article.select(".notice"):
            notice["custom-style"] = "Block Text"
        plain = site / "article.docx"
        # The page's one first-level heading becomes the title, and its sections become Word's first level.
        options = ["--shift-heading-level-by=-1", f"--resource-path={site}"]
        pypandoc.convert_text(_flattened(article), "docx", "html", options, outputfile=plain, verify_format=False)
        with writing(target) as path:
            restyle(plain, path)


def _as_png(figure: str, site: Path) -> str:
    """Draw a figure of the site as a PNG beside it, since older versions of Word cannot show an SVG."""
    import typst

    source = site / "figure.typ"
    source.write_text(f"#set page(width: auto, height: auto, margin: 0pt)\n#image({json.dumps(figure)})", "utf-8")
    picture = Path(figure).with_suffix(".png").as_posix()
    typst.compile(str(source), output=str(site / picture), root=str(site), format="png", ppi=PIXELS_PER_INCH)
    return picture


def _caption_as_apa(exhibit: Tag) -> None:
    """Put the number and the caption's first sentence above a figure or a table, and the rest in a note below it."""
    caption, label = exhibit.select(".figcaption p, .figcaption .label")[:2]
    number = label.extract().get_text().removesuffix(".")
    title, remarks = _after_first_sentence(caption)
    for note in exhibit.select(".table-note"):
        remarks += note.select("p")[0].contents[1:]  # without its own "Note."
        note.extract()
    caption.extract()

    for image in exhibit.select("img"):
        image.replace_with(_paragraph("Figure", [_parsed(str(image))]))
    exhibit.insert(0, _paragraph("Exhibit Title", title))
    exhibit.insert(0, _paragraph("Exhibit Number", [NavigableString(number)]))
    if any(part.get_text().strip() for part in remarks):
        exhibit.append(_paragraph("Exhibit Note", [_parsed("<em>Note.</em>"), NavigableString(" "), *remarks]))


def _after_first_sentence(caption: Tag) -> tuple[list[PageElement], list[PageElement]]:
    """A caption's title, without its full stop, and all that follows. Words in bold at its start are the title."""
    parts = list(caption.contents)
    opening = next(part for part in parts if part.get_text().strip())
    if isinstance(opening, Tag) and opening.name == "strong":
        return [NavigableString(opening.get_text().removesuffix("."))], list(opening.next_siblings)
    for place, part in enumerate(parts):
        if isinstance(part, NavigableString):
            is_last = place == len(parts) - 1
            sentences = FIRST_SENTENCE_ENDS.split(f"{part} " if is_last else part, maxsplit=1)
            if len(sentences) == 2:
                title = [*parts[:place], NavigableString(sentences[0].removesuffix("."))]
                return title, [NavigableString(sentences[1]), *parts[place + 1 :]]
    return parts, []


def _number_within(equation: Tag) -> None:
    """Make an equation's number part of it, as Word would otherwise give the number a line of its own."""
    for number in equation.select(".number"):
        latex = equation.select("annotation")[0]
        latex.string = rf"{latex.get_text()} \qquad \text{{{number.extract().get_text()}}}"


def _flattened(article: Tag) -> str:
    """The article's HTML without its sections, within which pandoc would not find the title."""
    for section in article.select("section"):
        section.unwrap()
    for anchor in article.select("span:empty"):
        anchor.decompose()
    return article.decode_contents()


def _paragraph(style: str, parts: list[PageElement]) -> Tag:
    block = _parsed(f'<div custom-style="{style}"><p></p></div>')
    block.select("p")[0].extend(parts)
    return block


def _parsed(html: str) -> Tag:
    return BeautifulSoup(html, "html.parser").select("*")[0]
