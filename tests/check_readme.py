"""Each figure that the README gives of the results is the full build's. `.ci/run` runs this after `make`."""

import pandas as pd

from seqknow.papers.config import load_config
from seqknow.sources import ROOT

README = " ".join((ROOT / "README.md").read_text("utf-8").split())
TABLES = ROOT / "results" / "tables"


def test_the_participants_score():
    claims = pd.read_csv(TABLES / "papers_claims.csv").query("basis == 'predicted' and verdict != 'not tested'")
    assert f"reproduce {(claims.verdict == 'agrees').sum()} of the {len(claims)} results" in README


def test_the_settings_that_give_the_1997_pattern():
    summary = pd.read_csv(TABLES / "robustness_regimen_summary.csv").set_index("measure").loc["probe"]
    assert f"holds in {summary.pattern} of {summary.settings} settings" in README
    assert ("the order of the material hardly matters" in README) == (not summary.order_matters)


def test_the_slips_in_the_printed_numbers():
    claims = pd.read_csv(TABLES / "papers_claims.csv", index_col="id")
    quadruples = claims.loc["visser.table1"]
    assert "Table 1 lacks one quadruple" in README and quadruples.rebuilt - float(quadruples.published) == 1
    assert "would need twenty sessions, and it had ten" in README
    assert "would take 20 sessions" in claims.slips["cd.schedule.every"]
    assert claims.published["cd.design.sessions"] == "10"


def test_the_number_of_hmm_fits():
    blocks = len(pd.read_csv(TABLES / "visser2007_distances.csv"))
    starts = load_config([ROOT / "config.yaml"])[0].visser2007.generation.starts
    assert f"{blocks * starts:,} HMM fits" in README


def test_the_number_of_replications():
    findings = pd.read_csv(TABLES / "visser2007_replicated_findings.csv")
    assert f"their {findings.replication.nunique()} replications" in README


def test_the_summary_figure():
    assert (ROOT / "docs" / "summary.svg").read_bytes() == (ROOT / "results/figures/index_summary.svg").read_bytes()
