"""The Word file, as python-docx reads it back."""

import pytest

from seqknow.report.site.word import write_word
from tests.report.sample import LABELS


@pytest.fixture(scope="module")
def document(results, tmp_path_factory):
    docx = pytest.importorskip("docx")
    target = tmp_path_factory.mktemp("word") / "le manuscrit.docx"
    write_word(results / "notebooks" / "paper.ipynb", target, results)
    return docx.Document(str(target))


def styled(document, style):
    return [paragraph.text.strip() for paragraph in document.paragraphs if paragraph.style.name == style]


def test_it_holds_the_article_with_labels_as_typed_and_without_its_code(document):
    words = "\n".join(paragraph.text for paragraph in document.paragraphs)
    assert styled(document, "Title") == ["Learning a grammar, one block at a time"]
    assert styled(document, "Heading 1") == ["The distance", "Interviews", "Each group", "References"]
    assert all(f"Group {label}" in styled(document, "Heading 2") for label in LABELS)
    assert "Simulated data." in words and "505.0" in words
    assert any(reference.startswith("Reber, A. S.") for reference in styled(document, "Bibliography"))
    assert "page.load" not in words and "Computed by" not in words


def test_a_caption_is_a_number_a_title_and_a_note(document):
    assert styled(document, "Exhibit Number") == ["Figure 1", "Table S1", "Table S2"]
    assert styled(document, "Exhibit Title")[1] == "The first means"
    assert styled(document, "Exhibit Note") == [
        "Note. Simulated participants.",
        "Note. Simulated participants. Times are in ms.",
        "Note. Simulated participants.",
    ]


def test_a_table_is_a_real_one_with_horizontal_lines_alone(document):
    table = document.tables[0]
    assert [cell.text for cell in table.rows[0].cells] == ["", "", "Reaction time", "Reaction time"]
    assert [cell.text for cell in table.rows[2].cells][:2] == [LABELS[0], "1"]
    lines = [[side.tag.rpartition("}")[2] for side in row._tr.xpath(".//w:tcBorders/*")] for row in table.rows]
    assert lines[0] == ["top", "top", "bottom"]
    assert lines[1] == lines[-1] == ["bottom"] * 4
    assert not any(lines[2:-1])


def test_figures_are_pictures_that_fit_the_page_and_equations_can_be_edited(document):
    (figure,) = document.inline_shapes
    (picture,) = document.part.package.image_parts
    assert 5 < figure.width.inches < 6.3
    assert picture.content_type == "image/png" and picture.image.px_width == pytest.approx(6.85 * 300, abs=2)
    equations = ["".join(equation.itertext()) for equation in document.element.xpath("//m:oMathPara")]
    assert len(equations) == 2 and "(1)" in equations[0] and "\\" not in "".join(equations)
