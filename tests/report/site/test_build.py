import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_markdown_cell, new_notebook

from seqknow.errors import InputError
from seqknow.report.executed_notebook import seal
from seqknow.report.site.build import Appendix, build_site
from tests.browser import check_site, chromium
from tests.report.sample import APPENDIX, LABELS, contents


def read(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def build(results, **pages):
    (results / "notebooks").mkdir(exist_ok=True)
    for name, markdown in pages.items():
        notebook = new_notebook(cells=[new_markdown_cell(markdown)])
        notebook.metadata.seal = seal(notebook)
        nbformat.write(notebook, results / "notebooks" / f"{name}.ipynb")
    build_site(
        [results / "notebooks" / f"{name}.ipynb" for name in pages],
        results / "site",
        results,
        "Title",
        None,
        Appendix({"seed": 1}),
    )
    return results / "site"


def test_a_browser_finds_no_fault(site):
    check_site(site)


def test_the_browser_check_finds_each_kind_of_fault(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "beside.css").touch()
    (tmp_path / "site" / "index.html").write_text(
        '<link rel="stylesheet" href="../beside.css"><a href="gone.html">a</a> <a href="#lost">b</a>'
        '<span data-absent="other.html">c</span><img src="none.svg" alt="d"><div style="width: 500px">e</div>'
        '<script>console.error("ouch"); nothing()</script>'
    )
    with pytest.raises(AssertionError) as caught:
        check_site(tmp_path / "site")
    for fault in ("outside request", "broken link", "broken anchor", "lacks", "blank", "wider", "ouch", "script error"):
        assert fault in str(caught.value)


def test_the_code_of_a_figure_opens_from_a_file(site):
    with chromium() as browser:
        tab = browser.new_page(offline=True)
        tab.goto((site / "index.html").as_uri())
        code = tab.locator("pre", has_text="letter_panels")
        assert not code.is_visible()
        tab.click("#paper_fig1 .to-code")
        assert code.is_visible()


def test_labels_appear_as_typed(site):
    page = read(site / "index.html")
    assert page.select_one(".sidebar-brand-text").text == "A <b> title"
    assert [row.td.text for row in page.select("#means tbody tr")] == LABELS
    assert [h.text for h in page.select("#each-group h3")] == [f"Group {label}#" for label in LABELS]
    assert [p.text for p in page.select("#each-group section > p")][:-1] == [f"{label} was slow." for label in LABELS]
    assert page.select_one("#their-length pre").text.strip() == "counted <b>words</b>"


def test_the_site_carries_what_it_links_to(site, results):
    for name in ("ledger.csv", "tables/paper_means.csv", "figures/paper_fig1.pdf", "notebooks/paper.ipynb"):
        assert (site / name).read_bytes() == (results / name).read_bytes()


def test_a_rebuild_elsewhere_gives_the_same_bytes(site, results, tmp_path):
    moved = shutil.copytree(results, tmp_path / "moved")
    notebooks = [moved / "notebooks" / f"{name}.ipynb" for name in ("paper", "ledger")]
    build_site(notebooks, moved / "site", moved, "A <b> title", {"Checks": ["ledger"]}, APPENDIX)
    assert contents(moved / "site") == contents(site)


def test_a_notebook_that_was_edited_after_its_build_is_refused(results, tmp_path):
    edited = (results / "notebooks" / "paper.ipynb").read_text("utf-8").replace("505.0", "404.0")
    (tmp_path / "paper.ipynb").write_text(edited, "utf-8")
    with pytest.raises(InputError, match="changed after it was built"):
        build_site([tmp_path / "paper.ipynb"], tmp_path / "site", results, "Title")


def test_links_to_what_a_partial_site_lacks_do_not_break(tmp_path):
    site = build(tmp_path, one="# One\n\n[away](three.html#x) [lost](two.html#x)", two="# Two\n\n[back](one.html#one)")
    assert read(site / "index.html").select_one("article span[data-absent]").text == "away"
    assert read(site / "index.html").select_one("article a[data-absent]")["href"] == "two.html"
    assert read(site / "two.html").select_one("article p a")["href"] == "index.html#one"


def test_a_new_site_drops_old_pages_and_keeps_other_peoples_files(tmp_path):
    site = build(tmp_path, index="# One", old="# Old")
    (site / "_static" / "mine.txt").write_text("mine")
    (site / "empty").mkdir()
    build(tmp_path, index="# One")
    assert not (site / "old.html").exists()
    assert not (site / "notebooks" / "old.ipynb").exists()
    assert (site / "_static" / "mine.txt").read_text() == "mine"
    assert (site / "empty").is_dir()

    (site / "old.html").write_text("mine")
    with pytest.raises(InputError, match=r"old\.html was not written by a build"):
        build(tmp_path, index="# One", old="# Old")
    assert (site / "old.html").read_text() == "mine"


def test_a_build_that_was_killed_between_its_renames_loses_nothing(tmp_path):
    site = build(tmp_path, index="# One")
    (site / "mine.txt").write_text("mine")
    site.rename(tmp_path / ".site.replaced")
    (tmp_path / ".site.building").mkdir()
    assert (build(tmp_path, index="# One") / "mine.txt").read_text() == "mine"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notebooks", "site"]


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("[here](#nowhere)", "links to #nowhere"),
        ("[data](../tables/gone.csv)", "gone.csv, which is not among the results"),
        ("[code](source:seqknow.errors.gone)", "The page index: source:seqknow.errors.gone names no"),
        ("[setting](config:sed)", "Did you mean 'seed'"),
        ("{cite:p}`elman1999`", "Did you mean 'elman199"),
        ("{eq}`gone`", "equation not found"),
        (r"$\nonsense$", "unknown command"),
    ],
)
def test_a_faulty_page_is_named_and_leaves_the_old_site(tmp_path, markdown, message):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "before.html").write_text("before")
    with pytest.raises(InputError, match=message):
        build(tmp_path, index=f"# One\n\n{markdown}")
    assert contents(tmp_path / "site") == {"before.html": b"before"}
    assert not (tmp_path / ".site.building").exists()
