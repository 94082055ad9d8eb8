"""Read a built site in Chromium, from file:// as a reviewer would, and from a server on this machine."""

import html
import re
import shutil
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import url2pathname

import pytest

from tests import reader

# The first is the same engine without the browser around it, and so the quickest.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
SCHEMES = {360: "light", 390: "dark", 1280: "dark", 1440: "light"}  # by the width of the window: phones and desks
SURVEY = """() => ({
    ids: [...document.querySelectorAll("[id]")].map(element => element.id),
    links: [...document.querySelectorAll("a[href]")].map(link => link.href),
    absent: [...document.querySelectorAll("[data-absent]")].map(element => element.dataset.absent),
    blank: [...document.images].filter(image => !image.naturalWidth || !image.alt).map(image => image.src),
})"""
OVERFLOW = """() => {
    document.querySelectorAll("details").forEach(code => code.open = true);
    const content = document.querySelector("article") ?? document.body;
    const root = document.documentElement;
    return Math.max(root.scrollWidth, content.getBoundingClientRect().left + content.scrollWidth) - root.clientWidth;
}"""


@contextmanager
def chromium():
    """The Chromium on the PATH. The test is skipped without one."""
    playwright = pytest.importorskip("playwright.sync_api")
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        pytest.skip("needs chromium on the PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@contextmanager
def served(folder):
    """The address of the folder on a server of our own, on the loopback interface."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def check_site(folder, partial=False):
    """Fail on a broken link, anchor or image, a console error, an outside request, or anything that is cut off.

    The whole site of the papers is also read step by step, as a file and over HTTP.
    A `partial` site may mention pages and anchors that it lacks, which the build has unlinked.
    """
    folder = Path(folder).resolve()
    assert (folder / "index.html").is_file(), f"{folder} has no index.html"
    faults = []
    with chromium() as browser:
        tab = browser.new_page(offline=True)

        def fault(what):
            faults.append(f"{_path(tab.url).name}: {what}")

        tab.on("console", lambda message: message.type == "error" and fault(f"console error {message.text}"))
        tab.on("pageerror", lambda error: fault(f"script error {error.message}"))
        tab.on("request", lambda request: _inside(request.url, folder) or fault(f"outside request {request.url}"))
        # The source pages are many and alike. All have their links checked, and three are opened.
        source = sorted(folder.glob("source/*.html"), key=lambda path: path.stat().st_size)
        unopened = [path for path in source[:-1] if path.stem not in ("index", "settings")]
        surveys = {path: _survey_of_text(path) for path in unopened}
        for path in sorted(set(folder.rglob("*.html")) - set(unopened)):
            tab.goto(path.as_uri())
            surveys[path] = tab.evaluate(SURVEY)
            for width, scheme in SCHEMES.items():
                tab.emulate_media(color_scheme=scheme)
                for what in reader.layout_faults(tab, width):
                    fault(what)
                if (excess := tab.evaluate(OVERFLOW)) > 1:
                    fault(f"{excess:.0f} px wider than a window of {width} px ({scheme})")
        if (folder / "cleeremans1997.html").is_file() and not partial:
            with served(folder) as over_http:
                for address in (folder.as_uri(), over_http):
                    reader.read_the_papers(browser.new_page(), address)
    for path, survey in surveys.items():
        faults += [f"{path.name}: {fault}" for fault in _survey_faults(survey, surveys, folder, partial)]
    assert not faults, "\n".join(dict.fromkeys(faults))


def _survey_of_text(path):
    text = path.read_text("utf-8")
    addresses = set(re.findall(r'<a href="(?!#L\d)([^"]*)"', text))
    links = [urljoin(path.as_uri(), html.unescape(address)) for address in addresses]
    ids = [html.unescape(anchor) for anchor in re.findall(r'<\w+ id="([^"]*)"', text)]
    return {"ids": ids, "links": links, "absent": [], "blank": []}


def _survey_faults(survey, surveys, folder, partial):
    yield from (f"image that is blank or has no description {source}" for source in survey["blank"])
    yield from (f"link to what the site lacks {address}" for address in survey["absent"] if not partial)
    for link in survey["links"]:
        if link.startswith("file:"):
            anchor = unquote(urlsplit(link).fragment)
            if not (_inside(link, folder) and _path(link).is_file()):
                yield f"broken link {link}"
            elif anchor and anchor not in surveys.get(_path(link), {"ids": []})["ids"]:
                yield f"broken anchor {link}"


def _path(url):
    return Path(url2pathname(urlsplit(url).path))


def _inside(url, folder):
    return url.startswith("data:") or (url.startswith("file:") and _path(url).is_relative_to(folder))
