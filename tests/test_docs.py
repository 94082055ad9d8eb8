"""The manual's examples run, its configs are valid and its links lead somewhere."""

import doctest
import math
import re

import pytest
import yaml

from seqknow.papers.config import Config, load_config
from seqknow.participants.settings import Participants
from seqknow.report.site.citations import CITATION
from seqknow.sources import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def load_example(text, folder):
    values = yaml.safe_load(text)
    if not values.keys() <= Config.model_fields.keys():  # some sections of a study
        values = {"study": {"data": {"files": "trials.csv"}, "material": {"cycle": "1234"}} | values}
    (folder / "example.yaml").write_text(yaml.safe_dump(values, sort_keys=False))
    return load_config([folder / "example.yaml"])[0]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(page):
    options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.testfile(str(page), module_relative=False, optionflags=options, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize(
    ("page", "text"),
    # The new paper of architecture.md needs its folder, which tests/workflow/test_third_paper.py gives it.
    # The tutorial's sections need each other, and tests/study/test_tutorial.py puts them together.
    [(page, text) for page in PAGES for text in blocks(page, "yaml") if page.stem not in ("architecture", "tutorial")],
    ids=lambda value: getattr(value, "name", ""),
)
def test_config_examples(page, text, tmp_path):
    assert load_example(text, tmp_path).studies


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"(`+).*?\1", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", name).lower().replace(" ", "-") for name in headings]


def test_every_reference_is_cited():
    references = yaml.safe_load((ROOT / "workflow" / "site" / "references.yaml").read_text("utf-8"))
    pages = "\n".join(
        path.read_text("utf-8") for path in [*ROOT.glob("notebooks/**/*.md"), *ROOT.glob("src/**/show*.py")]
    )
    cited = {key.strip() for _, keys in CITATION.findall(pages) for key in keys.split(",")}
    assert cited == set(references)


def test_every_participant_setting_is_documented():
    text = (ROOT / "docs" / "methods.md").read_text("utf-8")
    assert [name for name in Participants.model_fields if f"`{name}`" not in text] == []


def test_the_readmes_timings_are_those_of_the_page_on_performance():
    readme = " ".join((ROOT / "README.md").read_text("utf-8").split())
    lines = (ROOT / "docs" / "performance.md").read_text("utf-8").splitlines()
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines if line.startswith("|")]

    def row(*cells):
        return next(row for row in rows if set(cells) <= set(row))

    def seconds(work):
        return float(row(work)[1].removesuffix(" s"))

    def first_time(command):
        return seconds(f"A first `{command}`, which compiles the kernels")

    assert f"`make` takes under {math.ceil(first_time('make') / 60)} minutes" in readme
    assert f"({first_time('make papers'):.0f} seconds)" in readme
    assert f"a study of 30 people takes {seconds('A study of 30 people'):.0f} s" in readme
    assert f"3,000 people under {math.ceil(seconds('3,000 people') / 60)} minutes" in readme
    assert f"verdicts ({round(seconds('`make ledger`') / 60)} minutes)" in readme
    assert f"HMM fits take {seconds('HMM, 24 blocks × 300 starts, to 1e-6'):.1f} s" in readme
    for peer in ("dynamax", "hmmlearn"):
        assert f"{row(peer)[4]} times as fast as {peer}" in readme
    srn, aarn = (row(f"64 {name}s × 30,000 trials")[4] for name in ("SRN", "AARN"))
    assert f"SRN trains {srn} times, and the AARN {aarn} times, as fast as tuned JAX" in readme
