import inspect
from importlib import import_module

import pytest
import yaml
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import PythonLexer

from seqknow.errors import InputError
from seqknow.report.site.code_links import cell_links
from seqknow.report.site.documents import document
from seqknow.report.site.highlight import highlighted_lines, remembered_lines
from seqknow.report.site.source_pages import SourcePages
from seqknow.sources import ROOT
from tests.browser import chromium
from tests.report.sample import APPENDIX, LABELS


def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser", preserve_whitespace_tags={"div"})


def lines_at(site, address):
    file, _, anchor = address.partition("#")
    target = read(site / file).find(id=anchor) if anchor else read(site / file).select_one(".lines")
    return "".join(f"{line.text}\n" for line in target.select("div[id]"))


def test_an_exhibit_leads_to_the_very_lines_of_its_functions_and_settings(site):
    origins = read(site / "index.html").select_one("#paper_fig1 .origins")
    nearest = {link.text: link["href"] for link in origins.find_all("a", recursive=False)}
    earlier = {link.text: link["href"] for link in origins.select("details a")}
    assert (list(nearest), list(earlier)) == (["suggestion", "paper.means"], ["writing", "paper.design", "seed"])
    assert lines_at(site, nearest["suggestion"]) == inspect.getsource(import_module("seqknow.errors").suggestion)
    assert lines_at(site, earlier["writing"]) == inspect.getsource(import_module("seqknow.files").writing)
    assert yaml.safe_load(lines_at(site, nearest["paper.means"])) == {"means": APPENDIX.config["paper"]["means"]}
    assert yaml.safe_load(lines_at(site, earlier["paper.design"])) == {"design": {"groups": LABELS}}
    assert lines_at(site, earlier["seed"]) == "seed: 1\n"


def test_files_are_carried_whole_and_modules_only_if_a_link_reaches_them(site):
    for name in APPENDIX.files:
        assert lines_at(site, f"source/{name.replace('/', '.')}.html") == (ROOT / name).read_text("utf-8")
    assert (site / "source" / "seqknow.report.style.html").is_file()
    assert not (site / "source" / "seqknow.cli.main.html").exists()
    assert "source/" not in (site / "_static" / "passages.js").read_text("utf-8")
    assert not read(site / "index.html").select(".sidebar-tree a[href^=source]")


def test_a_worked_cell_is_open_and_its_names_lead_to_their_source(site):
    with chromium() as browser:
        tab = browser.new_page(offline=True, viewport={"width": 390, "height": 800})
        tab.goto((site / "index.html").as_uri())
        assert "505 here, and 505 in the pipeline" in tab.inner_text(".worked .confirmed")
        tab.locator(".worked a", has_text="number").click()
        tab.wait_for_url("**/source/seqknow.report.apa.html#number")
        assert tab.inner_text(":target").startswith("def number(")
        heading = tab.locator("nav").bounding_box()
        assert heading["height"] <= tab.locator(":target").bounding_box()["y"] < 200


def test_only_names_that_stand_for_seqknows_own_are_linked():
    imported = {}
    cell_links("import seqknow as sk\nimport numpy as np\nfrom seqknow.errors import listing as words", imported)
    code = "sk.fit_hmm(np.ones(3), words(sk.nothing))\ndef shadow(words):\n    return words\nfit.words"
    assert cell_links(code, imported) == {(1, "fit_hmm"): "seqknow.fit_hmm", (1, "words"): "seqknow.errors.listing"}
    assert cell_links("%time words()", imported) == {}
    assert SourcePages({}, []).address("source:seqknow.fit_hmm") == "seqknow.hmm.fit.html#fit_hmm"


@pytest.mark.parametrize(
    "link", ["source:seqknow.hmm.fit.fit", "source:seqknow.gone", "source:os.path", "source:../x", "config:seed.x"]
)
def test_a_link_that_leads_nowhere_is_refused(link):
    with pytest.raises(InputError, match=link):
        SourcePages({"seed": 1}, []).address(link)


LETTERS = "<>&`'\"#:{}[]-|\\ \n\x85\u2028a1é"


@given(st.text(LETTERS), st.sampled_from([".py", ".md"]))
def test_highlighting_changes_no_text(text, suffix):
    lines = highlighted_lines(text + "\n", suffix, {})
    assert BeautifulSoup("<pre>." + "\n".join(lines) + "</pre>", "html.parser").text == "." + text


@pytest.mark.parametrize("file", ["src/seqknow/report/site/code_links.py", "notebooks/ledger.md", "Snakefile"])
def test_code_has_the_colours_that_the_plain_lexer_of_pygments_gives_it(file, monkeypatch):
    path = ROOT / file
    ours = highlighted_lines(path.read_text("utf-8"), path.suffix, {})
    monkeypatch.setattr("seqknow.report.site.highlight._PythonLexer", PythonLexer)
    assert ours == highlighted_lines(path.read_text("utf-8"), path.suffix, {})


def test_remembered_lines_follow_the_code_the_kind_of_file_and_the_links(tmp_path, monkeypatch):
    monkeypatch.setattr("seqknow.user_cache.CACHE", tmp_path)
    cases = [
        ("fit(1)", ".py", {}),
        ("fit(2)", ".py", {}),
        ("fit(2)", ".md", {}),
        ("fit(2)", ".py", {(1, "fit"): "here.html"}),
        ("fit(2)", ".py", {(1, "fit"): "there.html"}),
    ]
    expected = [highlighted_lines(*case) for case in cases]
    assert [remembered_lines(*case) for case in cases] == expected

    next(tmp_path.rglob("*.json")).write_text('["cut sho')
    assert [remembered_lines(*case) for case in cases] == expected

    monkeypatch.delattr("seqknow.report.site.highlight.highlighted_lines")  # nothing is highlighted again
    assert [remembered_lines(*case) for case in cases] == expected


@given(st.dictionaries(st.text(LETTERS), st.text(LETTERS) | st.lists(st.text(LETTERS)), max_size=4))
def test_any_settings_are_shown_as_they_are_and_each_section_on_its_own_lines(labels):
    config = {"first": labels, "last": {"seed": 1}}
    source = SourcePages(config, [])
    marked_up = highlighted_lines(source.settings, ".yaml", {})
    lines = BeautifulSoup("<pre>" + "\n".join(marked_up) + "</pre>", "html.parser").text.split("\n")
    for name in config:
        section = "".join(f"{lines[number - 1]}\n" for number in source.keys[name])
        assert yaml.safe_load(section) == {name: config[name]}


def test_a_page_of_the_manual_keeps_the_links_that_can_work(site):
    written = "[a](hmm.md#limits) [b](cluster.md) [c](https://x.org) `stats/anova.py` `x.py`\n```\n[d](hmm.md)\n```"
    assert document(written, ["hmm"]) == (
        "[a](hmm.html#limits) b [c](https://x.org) [`stats/anova.py`](source:seqknow.stats.anova) `x.py`\n"
        "```\n[d](hmm.md)\n```"
    )
    assert read(site / "networks.html").h1.text.startswith("Networks")
