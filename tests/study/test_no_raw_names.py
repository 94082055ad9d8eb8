"""A report with every section shows no key of the config, no expression and no raw name until a fold is opened."""

import html
import re

import pytest
from bs4 import BeautifulSoup

from seqknow.report.site.build import build_site
from seqknow.sources import ROOT
from tests.biased_people import biased_people
from tests.study.build import report
from tests.study.samples import QUICK, study

pytestmark = pytest.mark.filterwarnings("ignore:Left out")

# Every name with `zq` in it has a label or a title, or is one that no page needs. The other names have underscores.
RAW = re.compile(r"zq|\w_\w|`|[=!<>]=|[a-z]{2}\.[a-z]{2}|[a-z]{2}\(|'\w+'|\bconfig\b", re.IGNORECASE)
MATERIAL = {"second_order": "121323", "noise": 0.15}
LABELS = {
    "zqarm": {"label": "training", "levels": {"zqb": "Spaced", "zqa": "Massed"}},
    "block": {"label": "round", "levels": {4: "Final"}},
    "zqage": "age in years",
    "regularity": {"label": "trial type", "levels": {"irregular": "Deviant", "regular": "Standard"}},
}
BY_ARM = {"between": ["zqarm"], "where": "run_trial > 2 and zqarm in ['zqa', 'zqb']"}
SECTIONS = {
    "data": {"files": "unused.csv", "columns": {"group": "zqarm"}},
    "material": MATERIAL,
    "labels": LABELS,
    "as_intended": {"rt_size": "zqage > 0"},
    "conditions": {"columns": {"second_half": "block > 2", "log_rt": "log(rt)"}},
    "exclude": [
        {"rule": "errors"},
        {"rule": "where", "when": "rt < 100 or lag(rt) > 5000"},
        {"rule": "sd", "by": ["subject", "zqarm", "second_half"], "name": "zqtrim"},
    ],
    "curves": {
        "zqrt": {"within": ["block", "regularity"], "before": "zqtrim", **BY_ARM},
        "zqlog": {"measure": "log_rt", "within": [], "between": ["zqarm"], "intervals": "between", "chance": 6},
        "zqlost": {"within": ["zqarm"]},
    },
    "anovas": {
        "zqrt": {"within": ["block", "regularity"], "contrasts": [{"factor": "regularity", "by": "zqarm"}], **BY_ARM},
        "zqhalves": {"measure": "error_rate", "within": ["second_half"]},
        "zqlost": {"within": ["zqarm"], "where": "zqarm == 'zqa'"},
        "zquncrossed": {"within": ["block", "second_half"]},
    },
    "mixed_models": {
        "zqrt": {"log": True, "within": ["regularity"], "formula": "regularity * zqarm + zqage + run_trial", **BY_ARM},
        "zqerrors": {
            "measure": "error_rate",
            "within": ["second_half"],
            "exclude": [{"rule": "where", "when": "zqage < 0"}],
        },
        "zqlost": {"between": ["zqarm"], "where": "zqarm == 'zqa'"},
    },
    "scores": {
        "learning_effect": {
            "difference": {"regularity": ["irregular", "regular"]},
            "within": ["second_half"],
            "retest": "second_half",
            "higher_group": "zqb",
            "correlate_with": ["zqage"],
            "splits": 5,
            **BY_ARM,
        },
        "zqlost": {"title": "Impossible", "difference": {"zqarm": ["zqa", "zqb"]}},
    },
    "generation": QUICK | {"by": ["zqarm"], "where": "zqage > 0"},
    "generation_accuracy": {"where": "run_trial > 1"},
    "bootstrap": {"resamples": 2, "best": 1},
    "comparison": {"states": [2], "starts": 1, "iterations": 5},
    "ngrams": {"by": ["zqarm"], "lengths": [3], "where": "not second_half"},
    "learners": {"contestants": ["ngram", "ideal_observer"], "baseline": ["zqage * block"], "where": "run_trial > 2"},
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """The page's article as it opens, and the words in each figure."""
    trials = biased_people(MATERIAL, seed=1, people=9, blocks=4, trials=120, effect=20, generated=30)
    number = trials.subject.astype(int)
    arm = (number % 2).map({0: "zqa", 1: "zqb"})  # of which the first is too small for the bootstrap
    results = tmp_path_factory.mktemp("report")
    report(trials.assign(zqarm=arm, group=arm, zqage=20 + number), study(**SECTIONS), results)
    build_site([results / "notebooks" / "index.ipynb"], results / "site", results, "A study")

    article = BeautifulSoup((results / "site" / "index.html").read_text("utf-8"), "html.parser").article
    for hidden in article.select("details:not([open]) > :not(summary), annotation, a[download]"):
        hidden.decompose()
    for fold in article.select("details:not([open])"):
        fold.replace_with(fold.summary)
    figures = {}
    for file in (results / "figures").glob("*.svg"):  # matplotlib notes each text in a comment
        figures[file.stem] = [html.unescape(words) for words in re.findall("<!-- (.*?) -->", file.read_text("utf-8"))]
    return article, figures


def raw_names_in(words):
    words = " ".join(words.split()).replace("Notes on the config", "")
    return [words[max(0, found.start() - 40) : found.end() + 40] for found in RAW.finditer(words)]


def test_every_section_is_there(shown):
    article, _ = shown
    headings = {heading.get_text().removesuffix("#") for heading in article.select("h2, h3")}
    for notebook in (ROOT / "notebooks" / "study").glob("*.md"):
        assert set(re.findall(r"^###? (.*)", notebook.read_text("utf-8").replace("'", "’"), re.MULTILINE)) <= headings


def test_the_text_has_no_raw_name(shown):
    article, _ = shown
    descriptions = " ".join(image["alt"] for image in article.select("img"))
    assert raw_names_in(f"{article.get_text(' ')} {descriptions}") == []
    assert article.select("code") == []


def test_the_figures_have_no_raw_name(shown):
    _, figures = shown
    assert len(figures) >= 8
    assert raw_names_in(" | ".join(words for texts in figures.values() for words in texts)) == []


def test_levels_come_in_the_configs_order(shown):
    article, figures = shown
    for texts in [
        *figures.values(),
        *([cell.text for cell in table.select("td")] for table in article.select("table")),
    ]:
        for first, second in ("Spaced", "Massed"), ("Deviant", "Standard"):
            if second in texts:
                assert texts.index(first) < texts.index(second), texts
    assert {"Round", "Final", "Trial type", "Deviant"} <= set(figures["index_curve-zqrt"])
