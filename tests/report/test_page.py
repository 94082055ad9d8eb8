import re
from io import BytesIO

import matplotlib as mpl
import pandas as pd
import pytest
import yaml
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.report import apa, style
from seqknow.report.markup import figure_text, inline_html, slug, text
from seqknow.report.maths import mathml
from seqknow.report.page import Page
from seqknow.report.site.build import SETTINGS
from seqknow.report.site.citations import cite
from seqknow.report.tables import table_html
from tests.report.sample import LABELS


def parse(html):
    return BeautifulSoup(html, "html.parser")


@pytest.fixture
def shown(monkeypatch):
    outputs = []
    monkeypatch.setattr("seqknow.report.page.display", lambda data, **_: outputs.append(data["text/markdown"]))
    with mpl.rc_context():
        yield outputs


def test_only_declared_tables_can_be_read(results, shown):
    page = Page("paper", "paper", ["data/paper_means.parquet"], results=results)
    assert page.load("means").equals(page.load("paper_means"))
    assert not page.has("ledger")
    with pytest.raises(InputError, match="'ledger' is not among the tables"):
        page.load("ledger")


def test_a_table_is_loaded_as_its_file_has_it_now_whatever_was_done_to_the_last_copy(tmp_path, shown):
    page = Page("paper", tables=["means.parquet"], results=tmp_path)
    pd.DataFrame({"rt": [500, 400]}).to_parquet(tmp_path / "means.parquet")
    changed = page.load("means")
    changed.loc[0, "rt"] = 0
    changed["block"] = 1
    assert page.load("means").to_dict("list") == {"rt": [500, 400]}
    pd.DataFrame({"rt": [300, 200]}).to_parquet(tmp_path / "means.parquet")
    assert page.load("means").to_dict("list") == {"rt": [300, 200]}


def test_a_papers_own_numbers_and_the_others_are_kept_apart(shown):
    page, frame = Page("paper", prefix="S"), pd.DataFrame({"x": [1]})
    for name, number in [("a", None), ("b", 1), ("c", None), ("a", None)]:
        page.table(frame, name, "Caption.", number=number)
    assert [re.search(r"Table (\w+)", output)[1] for output in shown] == ["S1", "1", "S2", "S1"]
    with pytest.raises(ValueError, match="Table 1 already"):
        page.table(frame, "d", "Caption.", number=1)


def test_captions_are_marked_after_the_notice_unless_they_opt_out(shown):
    page, frame = Page("paper"), pd.DataFrame({"x": [1]})
    page.table(frame, "a", "Caption.")
    page.notice()
    page.table(frame, "b", "Caption.")
    page.table(frame, "c", "Caption.", simulated=False)
    assert ["Simulated participants" in output for output in shown if "Caption" in output] == [False, True, False]


@settings(max_examples=200)
@given(st.text("<>{}[]()|$*_=+-\\`&#;!~'\":./ab1é", min_size=1))
def test_any_label_survives_markdown_and_tables(label):
    page = parse(inline_html(text(label)))
    assert (page.text, page.find()) == (label, None)
    table = parse(table_html(pd.DataFrame({label: [label]})))
    assert table.th.text == table.td.text == label


def test_labels_in_a_legend_appear_as_typed():
    figure, ax = style.subplots()
    for label in [*LABELS, r"\$a$"]:
        ax.plot([0], label=figure_text(label))
    ax.legend()
    with mpl.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg := BytesIO(), format="svg")
    drawn = re.findall(r"<text[^>]*>([^<]*)</text>", svg.getvalue().decode())
    assert [parse(f"<p>{label}</p>").text.lstrip("\u200b") for label in drawn[-len(LABELS) - 1 :]] == [*LABELS, r"\$a$"]


def test_names_that_differ_get_safe_files_that_differ():
    slugs = [slug(name) for name in ["a_b", "A_b", "a/b", "a b", "../a", *LABELS]]
    assert slugs[0] == "a_b"
    assert len(set(slugs)) == len(slugs)
    assert all(re.fullmatch(r"[a-z0-9_-][a-z0-9_.-]*", name) for name in slugs)


def test_cells_are_formatted_by_their_kind():
    frame = pd.DataFrame(
        {"n": [3, -4], "x": [-0.001, None], "p": [0.0001, 0.5], "ok": [True, False], "s": ["*a*", None]}
    )
    table = parse(table_html(frame.rename_axis("row"), formats={"p": apa.p_value}, markdown=["s"]))
    assert [[cell.text for cell in row("td")] for row in table.tbody("tr")] == [
        ["0", "3", "0.00", "p < .001", "yes", "a"],
        ["1", "−4", "—", "p = .500", "no", "—"],
    ]


def test_a_table_that_is_written_out_already_keeps_its_headings_and_aligns_its_numbers():
    frame = pd.DataFrame({"Effect": ["a", "b"], "*p*": ["< .001", "—"]})
    table = parse(table_html(frame, markdown_headings=True))
    assert table.select_one("th em").text == "p"
    assert [cell.text for cell in table.select("td.number")] == ["< .001", "—"]


def test_an_empty_table_keeps_its_headings():
    assert parse(table_html(pd.DataFrame({"a": []}))).text.split() == ["a"]


def test_citations_follow_apa():
    references = yaml.safe_load((SETTINGS / "references.yaml").read_text("utf-8"))
    written = cite("{cite:p}`reber1967, nissen1987` {cite:t}`obrien1985` {cite:t}`servanschreiber1991`", references)
    assert parse(written).text.splitlines()[0] == (
        "(Nissen & Bullemer, 1987; Reber, 1967) O’Brien and Kaiser (1985) Servan-Schreiber et al. (1991)"
    )
    assert re.findall(r'id="ref-(\D+)', written) == ["nissen", "obrien", "reber", "servanschreiber"]
    assert cite("No citation.", references) == "No citation."
    assert cite(f"{{cite:p}}`{','.join(references)}`", references).count('class="reference"') == len(references)


def test_maths_is_escaped_and_keeps_its_source():
    math = parse(mathml(r"\arg\max_k \log x < \text{<b>}", block=True))
    assert math.munder.mo.text == "argmax"
    assert math.mtext.text == "<b>"
    assert math.annotation.text == r"\arg\max_k \log x < \text{<b>}"


def test_a_worked_number_is_shown_beside_the_pipelines_only_if_they_agree(shown):
    page = Page("paper")
    page.confirm("*F*", -20.125 * (1 + 1e-12), -20.125)
    page.confirm("The distance", 0.101, 0.1, tolerance=0.02)
    for worked, pipeline in [(20.125, 20.12501), (float("nan"), 1), (float("nan"), float("nan")), (1e-30, 2e-30)]:
        with pytest.raises(ValueError, match="the worked cell gives"):
            page.confirm("*F*", worked, pipeline)
    assert [parse(line).text.strip() for line in shown] == [
        "*F*: −20.125 here, and −20.125 in the pipeline.",
        "The distance: 0.101 here, and 0.1 in the pipeline.",
    ]
