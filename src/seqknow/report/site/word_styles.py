"""The look of a Word file: APA's fonts, headings and tables, on A4."""

from pathlib import Path
from typing import Any, NamedTuple

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Emu, Inches, Mm, Pt, RGBColor
from docx.table import Table, _Cell

FONT = "Times New Roman"
PAGE_WIDTH = Mm(210)
PAGE_HEIGHT = Mm(297)
MARGIN = Inches(1)
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN
TALLEST_FIGURE = Inches(8)  # which leaves room for its title
ROOMY = 95  # letters in a table's row, past which it is set smaller
LONGEST_LINE = 36  # letters in a cell, past which it wraps
MOST_ROWS_KEPT_TOGETHER = 30


class Look(NamedTuple):
    """A paragraph style. Sizes and spaces are in points."""

    size: float = 12
    bold: bool = False
    italic: bool = False
    centred: bool = False
    before: float = 0
    after: float = 0
    line_spacing: float = 1
    keep_with_next: bool = False


PROSE = Look(before=6, after=6, line_spacing=1.5)
LOOKS = {
    "Normal": Look(),
    "Body Text": PROSE,
    "First Paragraph": PROSE,
    "Bibliography": PROSE,
    "Compact": Look(after=4),  # the items of a list
    "Block Text": Look(after=12),
    "Title": Look(size=14, bold=True, centred=True, after=18),
    "Heading 1": Look(bold=True, centred=True, before=18, after=8, keep_with_next=True),
    "Heading 2": Look(bold=True, before=14, after=8, keep_with_next=True),
    "Heading 3": Look(bold=True, italic=True, before=12, after=8, keep_with_next=True),
    "Exhibit Number": Look(bold=True, before=18, after=6, keep_with_next=True),
    "Exhibit Title": Look(italic=True, after=8, keep_with_next=True),
    "Exhibit Note": Look(size=10, before=6, after=18),
    "Figure": Look(centred=True, keep_with_next=True),
    "Table Text": Look(size=10, before=2, after=2),
    "Small Table Text": Look(size=8, before=2, after=2),
}


def restyle(source: Path, target: Path) -> None:
    """Save the file that pandoc wrote as `target`, in this look."""
    document = Document(str(source))
    for name, look in LOOKS.items():
        if name not in document.styles:
            document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        _apply(look, document.styles[name])
    references = document.styles["Bibliography"].paragraph_format
    references.left_indent = Inches(0.5)
    references.first_line_indent = Inches(-0.5)

    page = document.sections[0]
    page.page_width = PAGE_WIDTH
    page.page_height = PAGE_HEIGHT
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = MARGIN
    page.header_distance = page.footer_distance = Inches(0.5)
    header = page.header.paragraphs[0]
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    header._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))

    for figure in document.inline_shapes:
        scale = min(1, TALLEST_FIGURE / figure.height)
        figure.width = Emu(round(scale * figure.width))
        figure.height = Emu(round(scale * figure.height))
    for table in document.tables:
        _fit(table, document.styles)
        _rule(table)
    document.save(str(target))


def _apply(look: Look, style: Any) -> None:
    # A theme's font and colour, as pandoc's headings have, would win over ours.
    for inherited in style.element.xpath("w:rPr"):
        style.element.remove(inherited)
    style.font.name = FONT
    style.font.size = Pt(look.size)
    style.font.bold = look.bold
    style.font.italic = look.italic
    style.font.color.rgb = RGBColor(0, 0, 0)
    layout = style.paragraph_format
    layout.alignment = WD_ALIGN_PARAGRAPH.CENTER if look.centred else WD_ALIGN_PARAGRAPH.LEFT
    layout.space_before = Pt(look.before)
    layout.space_after = Pt(look.after)
    layout.line_spacing = look.line_spacing
    layout.keep_with_next = look.keep_with_next


def _fit(table: Table, styles: Any) -> None:
    """Share the width of the text among the columns by the letters that each needs, and keep a short table whole."""
    rows = [row.cells for row in table.rows]
    headings = _heading_rows(table)
    needs = []
    for column in zip(*rows, strict=True):
        longest_word = max(map(len, column[headings - 1].text.split()), default=0)
        longest_cell = max((len(cell.text) for cell in column[headings:]), default=0)
        needs.append(3 + max(longest_word, min(longest_cell, LONGEST_LINE)))
    widths = [TEXT_WIDTH * need // sum(needs) for need in needs]

    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Emu(width)
    style = styles["Small Table Text" if sum(needs) > ROOMY else "Table Text"]
    for cells in rows:
        for place, cell in enumerate(cells):
            if place == 0 or cell is not cells[place - 1]:  # a spanner stands in each of its columns
                cell.width = Emu(sum(widths[place : place + cell.grid_span]))
            for paragraph in cell.paragraphs:
                paragraph.style = style
                if place > 0 and paragraph.alignment == WD_ALIGN_PARAGRAPH.LEFT:
                    paragraph.paragraph_format.left_indent = Pt(4)  # away from the numbers in the column before
                paragraph.paragraph_format.keep_with_next = len(rows) <= MOST_ROWS_KEPT_TOGETHER


def _rule(table: Table) -> None:
    """APA's lines: above and below the table, below its headings, and below each spanner."""
    table.style = None
    headings = _heading_rows(table)
    last = len(table.rows) - 1
    for place, row in enumerate(table.rows):
        for cell in dict.fromkeys(row.cells):
            is_spanner = place < headings and bool(cell.text)
            sides = ["top"] if place == 0 else []
            if is_spanner or place in (headings - 1, last):
                sides.append("bottom")
            _draw_lines(cell, sides)


def _draw_lines(cell: _Cell, sides: list[str]) -> None:
    if sides:
        lines = "".join(f'<w:{side} w:val="single" w:sz="6" w:space="0" w:color="000000"/>' for side in sides)
        cell._tc.get_or_add_tcPr().append(parse_xml(f"<w:tcBorders {nsdecls('w')}>{lines}</w:tcBorders>"))


def _heading_rows(table: Table) -> int:
    return len(table._tbl.xpath("w:tr[w:trPr/w:tblHeader]"))
