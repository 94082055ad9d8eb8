"""The sample site in a browser, as a file and over HTTP."""

import pytest

from tests import reader
from tests.browser import chromium, served


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    with browser.new_context(viewport=reader.DESK) as context:
        yield context.new_page()


@pytest.fixture(scope="module", params=["file", "http"])
def address(request, site):
    with served(site) as over_http:
        yield site.as_uri() if request.param == "file" else over_http


def test_filters_survive_back_and_reload(tab, address):
    reader.filter_follow_a_link_and_go_back(tab, address)


def test_a_column_that_is_not_shown_has_a_menu(tab, address):
    reader.choose_each_paper(tab, address, {"2007": "row.", "1997": "other."})
    assert "1997" not in tab.inner_text("table")


def test_a_link_can_set_a_filter_and_a_link_to_a_row_lifts_it(tab, address):
    tab.goto(f"{address}/index.html")
    reader.follow(tab, tab.get_by_text("what differs"))
    assert len(reader.shown_rows(tab)) == 20
    tab.get_by_text("the third row").click()
    tab.locator('[id="row.3"]').wait_for()
    assert len(reader.shown_rows(tab)) == 200
    tab.go_back()
    tab.locator('[id="row.3"]').wait_for(state="hidden")

    tab.goto(f"{address}/ledger.html?claims.verdict=unknown&claims.search=BLOCK+130")
    assert reader.shown_rows(tab) == ["row.130"]


def test_the_search_leads_to_the_passage(tab, address):
    assert reader.search(tab, address, "interviewed") == {"index.html"}
    assert reader.search(tab, address, "block 130") == {"ledger.html"}
    reader.search(tab, address, "Figure 1")
    assert tab.url.endswith("#paper_fig1")


def test_a_query_is_text_and_code_is_not_searched(tab, address):
    for query, is_found in [
        ("<b>", True),
        ("a|b", True),
        ("(.*", False),
        ("letter_panels", False),
        ("Figure 12", False),
    ]:
        tab.goto(f"{address}/search.html?q={query}")
        assert query in tab.inner_text("#search-summary") and not tab.query_selector("article b")
        assert (tab.locator("#search-results li").count() > 0) == is_found, query


def test_nothing_is_cut_off_and_a_stacked_row_names_its_values(tab, address):
    reader.read_at_each_width(tab, address, "ledger.html")
    reader.read_at_each_width(tab, address, "index.html")
    assert not reader.layout_faults(tab, 390)
    assert "Block 4: Slope 1.50" in " ".join(tab.inner_text("#wide tbody tr").split())
    assert not reader.layout_faults(tab, 1440)
    assert tab.locator("#wide thead").is_visible()


def test_the_layout_check_finds_each_fault_where_the_script_is_missing(tab, site):
    with served(site) as over_http:
        tab.route("**/fit.js*", lambda route: route.abort())
        tab.goto(f"{over_http}/index.html")
        faults = " ".join(reader.layout_faults(tab, 300))
    for fault in ("a column of wide", "paper_fig1 is too small", "distance is cut off"):
        assert fault in faults
