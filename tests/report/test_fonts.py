"""Labels in a script that the shipped fonts lack are drawn with a font of the system's."""

import copy
import warnings
from io import BytesIO

import matplotlib as mpl
import pytest
from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from matplotlib import font_manager

from seqknow.report import style
from seqknow.report.figure_files import render
from seqknow.report.site.pdf import write_pdf
from tests.report.sample import execute, write_tables

LABEL = "实验组"


@pytest.fixture
def font(tmp_path):
    """A Chinese font, in a folder such as a user's fonts are kept in. It draws each character as a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 800))
    pen.lineTo((1000, 0))
    pen.closePath()
    glyphs = dict.fromkeys([".notdef", "triangle"], pen.glyph())
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): "triangle" for character in LABEL + "\U0010fffd"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "WenQuanYi Micro Hei", "styleName": "Regular", "psName": "Triangles"})
    builder.setupOS2()
    builder.setupPost()
    path = tmp_path / "share" / "fonts" / "triangles.ttf"
    path.parent.mkdir(parents=True)
    builder.save(path)
    return path


def test_a_figure_draws_chinese_labels(font, monkeypatch):
    monkeypatch.setattr(font_manager.fontManager, "ttflist", copy.copy(font_manager.fontManager.ttflist))
    font_manager.fontManager.addfont(font)
    with mpl.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph .* missing")
        style.use()
        figure, ax = style.subplots()
        ax.set_title(LABEL)
        svg = BytesIO()
        figure.savefig(svg, format="svg")
    assert b"LastResort" not in svg.getvalue()


def test_a_figures_pdf_embeds_the_glyphs_of_its_font_without_the_layout_tables():
    load_font = subset.load_font
    with mpl.rc_context():
        style.use()
        mpl.rcParams["pdf.compression"] = 0
        figure, ax = style.subplots()
        ax.set_title("Average")
        pdf = render(figure, "pdf")
    embedded = TTFont(BytesIO(pdf.partition(b"/Length1")[2].partition(b"stream\n")[2]))
    assert set("Average") <= set(embedded.getGlyphOrder())
    assert "GPOS" not in embedded
    assert subset.load_font is load_font


def test_a_pdf_takes_missing_characters_from_the_systems_fonts(font, tmp_path, monkeypatch):
    for module in ("pypandoc", "typst"):
        pytest.importorskip(module)
    write_tables(tmp_path)
    (tmp_path / "groups.md").write_text(f"# {LABEL} \U0010fffd", "utf-8")  # no other font has the last character
    notebook = execute(tmp_path / "groups.md", tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(font.parents[1]))
    write_pdf(notebook, tmp_path / "groups.pdf", tmp_path)
    assert b"Triangles" in (tmp_path / "groups.pdf").read_bytes()
