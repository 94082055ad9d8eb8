"""Each figure that the README gives of the results is the full build's. `.ci/run` runs this after `make`."""

import pandas as pd

from seqknow.papers.cleeremans1997.advantage import at_length_1
from seqknow.papers.cleeremans1997.learning import PAPERS_MEASURE
from seqknow.papers.config import load_config
from seqknow.sources import ROOT

README = " ".join((ROOT / "README.md").read_text("utf-8").split())
TABLES = ROOT / "results" / "tables"


def test_the_number_of_verdicts():
    claims = pd.read_csv(TABLES / "papers_claims.csv")
    assert f"print {len(claims)} results. We give {(claims.verdict != 'not tested').sum()} of them" in README


def test_the_participants_scores():
    scores = pd.read_csv(TABLES / "papers_rival_scores.csv", index_col=["paper", "variant"])
    ours = scores.loc["visser2007", "ours"]
    rivals = scores.loc["visser2007"].drop(["ours", "non_learner"]).agrees
    assert f"nothing fails {ours.telling} of those" in README
    assert f"reproduce {ours.agrees} of these, and three rivals {rivals.min()} to {rivals.max()}." in README
    assert len(rivals) == 3 and rivals.max() >= ours.agrees

    ours = scores.loc["cleeremans1997", "ours"]
    assert f"For 1997 ours reproduce {ours.agrees} of {ours.telling}, all of which follow" in README
    claims = pd.read_csv(TABLES / "papers_claims.csv")
    assert claims.query("paper == 'cleeremans1997' and telling and verdict == 'agrees'").follows_calibration.all()


def test_the_1997_networks():
    claims = pd.read_csv(TABLES / "papers_claims.csv", index_col="id")
    assert set(claims.verdict[["cd.srn.flat", "cd.srn.incremental", "cd.aarn.both"]]) == {"agrees"}
    summary = pd.read_csv(TABLES / "robustness_regimen_summary.csv").iloc[0]
    assert f"appears in {summary.pattern} of {summary.settings} settings" in README
    assert f"confirms {summary.pattern_by_both} of those" in README
    assert ("it need not start with them" in README) == (not summary.order_matters)


def test_the_srn_after_flat_training():
    scores = pd.read_csv(TABLES / "cleeremans1997_network_scores.csv")
    flat = at_length_1(scores, "architecture", "group", measure=PAPERS_MEASURE).loc["srn", "Flat"]
    assert "ours favours the unlikely stimulus" in README
    assert flat.advantage + flat.half_width < 0


def test_non_learners_with_habits_beat_the_chain():
    beats_chain = pd.read_csv(TABLES / "robustness_habits_summary.csv", index_col="outcome").loc["beats_chain"]
    assert "people who learn nothing give that result" in README
    assert beats_chain.appears_in == "non-learners" and beats_chain.by_habit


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
    assert (ROOT / "docs" / "summary.svg").read_bytes() == (ROOT / "results/figures/index_overview.svg").read_bytes()
