"""What a new reader does with a site. Each step takes a tab and the site's address, and asserts what is seen."""

from urllib.parse import urlsplit

DESK = {"width": 1280, "height": 800}
WINDOWS = (390, 1280, 1440)  # a phone and two desks
LAYOUT_FAULTS = """async () => {
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    const all = selector => [...document.querySelectorAll(selector)].filter(element => element.checkVisibility());
    const name = element => element.closest("[id]:not(tr, p)").id;
    const edge = document.querySelector("article")?.getBoundingClientRect().right + 4;
    const isCut = element => element.getBoundingClientRect().right > edge;
    const saysSo = holder => holder?.checkVisibility() && /Scroll sideways/.test(holder.innerText);
    const labelHeight = image => 12 * image.clientWidth / image.getAttribute("width");  // 12 px at full size
    const below = math => math.closest(".equation").nextElementSibling;
    return [
        ...all("article td").filter(isCut).map(cell => `a column of ${name(cell)} is cut off`),
        ...all(".exhibit img").filter(image => labelHeight(image) < 9).map(image => `${name(image)} is too small`),
        ...all(".exhibit img").filter(image => isCut(image) && !saysSo(image.closest("figure")))
            .map(image => `${name(image)} is cut off with no sign`),
        ...all(".equation math").filter(math => isCut(math) && !saysSo(below(math)))
            .map(math => `${name(math)} is cut off with no sign`),
    ];
}"""
TEXT_IN_VIEW = """() => [...document.querySelectorAll("article :is(h1, h2, h3, h4, p, tr)")]
    .filter(element => element.getBoundingClientRect().bottom > 0 && element.getBoundingClientRect().top < innerHeight)
    .map(element => element.innerText).join(" ")"""


def layout_faults(tab, width):
    tab.set_viewport_size({"width": width, "height": 800})
    return [f"{fault} at {width} px" for fault in dict.fromkeys(tab.evaluate(LAYOUT_FAULTS))]


def read_at_each_width(tab, site, page):
    tab.goto(f"{site}/{page}")
    assert [fault for width in WINDOWS for fault in layout_faults(tab, width)] == [], page


def shown_rows(tab):
    return tab.eval_on_selector_all(".filterable tbody tr:not([hidden])", "rows => rows.map(row => row.id)")


def follow(tab, link):
    with tab.expect_navigation():
        link.click()


def filter_follow_a_link_and_go_back(tab, site):
    tab.goto(f"{site}/ledger.html")
    every_row = shown_rows(tab)
    verdict = tab.get_by_role("combobox", name="verdict")
    words = tab.get_by_placeholder("Search this table")
    verdict.select_option("differs")
    words.fill("of the")
    filtered = shown_rows(tab)
    address = tab.url
    assert 0 < len(filtered) < len(every_row)

    def check():
        assert (shown_rows(tab), verdict.input_value(), words.input_value()) == (filtered, "differs", "of the")

    follow(tab, tab.locator(".filterable tbody tr:not([hidden]) a").first)
    tab.go_back()
    check()
    tab.reload()
    check()
    tab.goto(f"{site}/search.html")
    tab.goto(address)
    check()


def choose_each_paper(tab, site, prefixes):
    """`prefixes` has the beginning of the ids of each paper's rows, by the paper's year."""
    tab.goto(f"{site}/ledger.html")
    every_row = shown_rows(tab)
    menu = tab.get_by_role("combobox", name="paper")
    for year, prefix in prefixes.items():
        menu.select_option(menu.locator("option", has_text=year).get_attribute("value"))
        assert shown_rows(tab) == [row for row in every_row if row.startswith(prefix)] != []


def follow_a_row(tab, site, row, words):
    tab.set_viewport_size(DESK)
    tab.goto(f"{site}/ledger.html")
    follow(tab, tab.locator(f'[id="{row}"] a').first)
    assert words in tab.evaluate(TEXT_IN_VIEW), f"{row} leads to {tab.url}, where {words!r} is not in view"


def search(tab, site, query):
    """Follow the first result, which must bring the query into view. Returns the pages among the results."""
    tab.set_viewport_size(DESK)
    tab.goto(f"{site}/search.html")
    with tab.expect_navigation():
        tab.fill(".sidebar-search", query)
        tab.press(".sidebar-search", "Enter")
    results = tab.locator("#search-results a")
    addresses = results.evaluate_all("links => links.map(link => link.href)")
    assert addresses and all(urlsplit(address).fragment for address in addresses), query
    follow(tab, results.first)
    assert query in tab.inner_text(":target") and query in tab.evaluate(TEXT_IN_VIEW), f"{query}: {tab.url}"
    return {urlsplit(address).path.rpartition("/")[2] for address in addresses}


def read_the_papers(tab, site):
    """The steps for the whole site of the two papers."""
    filter_follow_a_link_and_go_back(tab, site)
    choose_each_paper(tab, site, {"2007": "visser.", "1997": "cd."})
    follow_a_row(tab, site, "visser.cited.srn_weights", "270 weights")
    follow_a_row(tab, site, "visser.interview.dab", "DAB")
    follow_a_row(tab, site, "visser.bic.markov", "2,050 to 2,300")
    search(tab, site, "Viterbi")
    assert "provenance.html" not in search(tab, site, "Figure 5")
    assert tab.inner_text("figure:target .label") == "Figure 5."
    for page in ("cleeremans1997.html", "ledger.html"):
        read_at_each_width(tab, site, page)
