"""The page, on data that lack one thing or another, and on labels that look like markup."""

import html
import re

import pandas as pd
import pytest
import yaml

from tests.browser import check_site, chromium
from tests.study.build import report, seqknow
from tests.study.samples import ARCS, QUICK, design, simulated, study

pytestmark = pytest.mark.filterwarnings("ignore:Left out")
ASKED = {
    "anovas": {"rt": {"within": ["block"]}},
    "generation": QUICK,
    "bootstrap": {"resamples": 3},
    "comparison": {"states": [2], "starts": 2},
    "ngrams": {},
    "networks": {},
}


def page(trials, folder, **sections):
    """The headings, and the words."""
    words = html.unescape(report(trials, study(**sections), folder))
    assert not re.search(r"\b(nan|None|undefined)\b", words)
    return set(re.findall(r"^#+ (.*)", words, re.MULTILINE)), words


def test_random_number_generation_has_no_rts_and_no_material(tmp_path):
    trials = simulated().query("task == 'generation'")[["subject", "task", "response"]]
    headings, words = page(trials, tmp_path, **ASKED | {"anovas": {}})
    assert "Markov chains and free HMMs" in headings
    assert headings.isdisjoint(["Learning curves", "Accuracy", "Distance from the grammar", "A contest of learners"])
    for reason in ("no RTs", "no stimuli", "The config has no", "No trial was excluded"):
        assert reason in words
    assert "Simulated" not in words


def test_three_people_in_a_single_block(tmp_path):
    anovas = ASKED["anovas"] | {"wide": {"within": ["stimulus"], "contrasts": [{"factor": "stimulus"}]}}
    sections = ASKED | {"anovas": anovas, "generation": QUICK | {"baseline": 0}}
    trials = simulated(size=3, blocks=1, groups=["all"])
    headings, words = page(trials, tmp_path, material={"arcs": ARCS}, simulated=True, **sections)
    assert {"Mean RT by stimulus", "Distance from the grammar", "A contest of learners"} <= headings
    for reason in (
        "a single block",
        "**The ANOVA “Mean RT by block”.**",
        "needs 5 participants",
        "cannot be estimated",
        "Simulated data",
    ):
        assert reason in words


def test_one_person_in_a_design(tmp_path):
    options = {"size": 1, "groups": ["all"]}
    plan = design(**options)
    headings, words = page(simulated(**options), tmp_path, material={"arcs": ARCS}, design=plan, **ASKED)
    assert "Learning curves" in headings and "Analyses of variance" not in headings
    assert "a design and no data" in words


def test_responses_unrelated_to_the_stimuli_and_no_generation(tmp_path):
    trials = simulated(generation=None).drop(columns="correct")
    trials["response"] = pd.Categorical.from_codes(trials["trial"] % 2, ["f", "j"])
    headings, words = page(trials, tmp_path, material={"cycle": "ABCD"}, as_intended={"stimuli": True}, **ASKED)
    assert {"Learning curves", "Analyses of variance", "A contest of learners"} <= headings
    assert "Generation" not in headings
    assert words.partition("For the analyst")[0].count("The data have no generation trials") == 1
    assert "The responses were f and j" in words and "Not all stimuli obey the grammar" in words


LABELS = ["<b>", "{x}", "a|b", "$x$", "=1+1"]
TYPED = " ".join(LABELS)


def test_labels_appear_as_typed_and_an_older_table_is_not_linked(tmp_path):
    symbols, factor, group = dict(zip("ABCD", LABELS[1:], strict=True)), f"{TYPED}: 'it' -- *x*", f"={TYPED}"
    trials = simulated(groups=["<b>", "=1+1"], blocks=5)
    trials = trials.assign(
        subject="=" + trials["subject"].astype(str),
        stimulus=trials["stimulus"].map(symbols),
        response=trials["response"].map(symbols),
        **{factor: trials["block"].map(dict(enumerate(LABELS, start=1)))},
    )
    trials.rename(columns={"group": group}).to_csv(tmp_path / "trials.csv", index=False)
    selection = {"within": [factor], "between": [group], "where": f"`{factor}` != '<i>'"}
    config = ASKED | {
        "title": f"Title {TYPED}",
        "data": {"files": "trials.csv", "columns": {"group": group}},
        "material": {"arcs": [[source, symbols[symbol], target] for source, symbol, target in ARCS]},
        "exclude": [{"rule": "where", "when": "trial == 1", "name": f"=Rule {TYPED}", "description": f"Words {TYPED}"}],
        "labels": {"block": {"label": f"Column {TYPED}", "levels": {1: f"Level {TYPED}"}}},
        "curves": {"plain": {"where": "block >= 1"}, f"Curve {TYPED}": selection | {"title": f"Caption {TYPED}"}},
        "anovas": {
            f"=ANOVA {TYPED}": selection | {"contrasts": [{"factor": group, "by": factor}]},
            f"Lost {TYPED}": selection | {"where": "block == 1"},
        },
        "generation": QUICK | {"by": [group]},
        "ngrams": {"by": [group], "lengths": [2]},
    }
    (tmp_path / "study.yaml").write_text(yaml.safe_dump({"study": config}))
    seqknow(tmp_path, "run", "--cores", "1")

    site = tmp_path / "results" / "site"
    for name, labels in {
        "curve-curve*": LABELS,
        "curve-plain": [f"Column {TYPED}", f"Level {TYPED}"],
        "distance": ["<b>", "=1+1"],
        "hmms": LABELS,
    }.items():
        (drawing,) = site.glob(f"figures/index_{name}.svg")
        # Matplotlib notes each text in a comment, and would set the x of $x$ in an oblique font.
        shown = html.unescape("\n".join(re.findall("<!-- (.*?) -->", drawing.read_text())))
        assert all(typed in shown for typed in labels) and "Oblique" not in drawing.read_text()
    for path in site.glob("tables/*.csv"):
        cells = pd.read_csv(path, dtype=str, header=None).stack().dropna()
        assert not cells.str.startswith("=").any(), path.name
    assert "'=1+1" in (tmp_path / "results" / "tables" / "study_trial_table.csv").read_text()

    first = (site / "index.html").read_text()
    with chromium() as browser:
        tab = browser.new_page()
        tab.goto((site / "index.html").as_uri())
        words = tab.inner_text("article")
        assert f"Title {TYPED}" in tab.title() and not tab.query_selector("article b, article i")
    for kind in ("Title", "Words", "Caption", "=ANOVA", "Lost", "Column", "Level"):
        assert f"{kind} {TYPED}" in words
    assert f"{group} × {factor}" in words and f"where {factor} was not <i>" in words
    assert "The stimuli were $x$, =1+1, a|b and {x}." in words
    check_site(site)

    (tmp_path / "study.yaml").write_text(yaml.safe_dump({"study": config | {"generation": None, "networks": None}}))
    seqknow(tmp_path, "run", "--cores", "1")
    assert "study_distances.csv" in first and "study_distances.csv" not in (site / "index.html").read_text()
    assert not (site / "tables" / "study_distances.csv").exists()
    assert "expected_srn" not in (tmp_path / "results" / "tables" / "study_trial_table.csv").read_text()
