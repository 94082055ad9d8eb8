import re
from fnmatch import fnmatchcase

import pandas as pd
import pytest
import yaml

from seqknow.design.settings import Group
from seqknow.papers.claims import claims_in, find, find_in_replications
from seqknow.papers.folders import all_claims, study_claims
from seqknow.papers.published import published_tables
from seqknow.sources import PACKAGE, ROOT
from seqknow.study.pipeline import pipeline_of
from seqknow.tables import stacked

PUBLISHED = published_tables(["cleeremans1997/published.csv"])["published"]
TESTED = PUBLISHED.query("kind != 'figure' and basis not in ['assumed', 'cited', 'unrecoverable']")
KEPT = ("univariate", "contrasts", "network_scores", "advantages", "final_advantages")
CLAIMS = study_claims("cleeremans1997")
OF_EMBEDDINGS = {"cd.cited.ss1991.srn", "cd.cited.c1993.srn", "cd.aarn.c1993"}
NOTEBOOKS = {"cleeremans1997": "cleeremans1997/paper.md", "robustness_embeddings": "cleeremans1997/embeddings.md"}


def findings(paper, tables):
    kept = {name: tables[name] for name in KEPT}
    return find(CLAIMS, paper.sections, **kept)["findings"].set_index("id")


def changed(tables, name, where, **values):
    table = tables[name].copy()
    table.loc[table.eval(where), list(values)] = list(values.values())
    return tables | {name: table}


@pytest.fixture(scope="module")
def ideal(run):
    """A run in which every claim holds, whatever the participants' parameters."""
    tables = changed(run, "univariate", "df1 > 0", p=0.5)
    tables = changed(tables, "contrasts", "level in ['1', '2']", difference=40.0, p=0.01)
    tables = changed(tables, "contrasts", "level in ['3', '4']", difference=1.0, p=0.5)
    tables = changed(tables, "final_advantages", "n > 0", advantage=21.0, se=10.0)  # t(5) = 2.02 is one-sided .05
    tables = changed(tables, *networks("srn", "Incremental"), advantage=0.5, half_width=0.3)
    return changed(tables, "advantages", "source == 'participants'", z=9.0)


def test_every_tested_result_has_a_finding(paper, run):
    found = findings(paper, run)
    assert set(found.index) == set(TESTED["id"]) - OF_EMBEDDINGS
    for row in TESTED.query("id in @found.index").itertuples():
        needed = {"value": ["value"], "claim": ["holds"], "test": ["value", "p", "holds"]}[row.kind]
        assert found.loc[row.id, needed].notna().all(), row.id


def test_the_anova_has_the_printed_degrees_of_freedom(paper, run):
    tests = TESTED.query("kind == 'test'").set_index("id")[["df1", "df2"]].astype(float)
    assert len(tests) == 2
    pd.testing.assert_frame_equal(findings(paper, run).loc[tests.index, ["df1", "df2"]], tests)


def networks(architecture, group, length=1, measure="averaged"):
    cell = f"architecture == '{architecture}' and group == '{group}' and embedding_length == {length}"
    return "network_scores", f"measure == '{measure}' and {cell}"


@pytest.mark.parametrize(
    ("place", "values", "failing"),
    [
        (networks("srn", "Flat", 3), {"advantage": 0.3, "half_width": 0.2}, "srn.flat conclusion"),
        (networks("srn", "Flat"), {"advantage": 9.0}, "srn.flat srn.regimen conclusion"),
        (networks("srn", "Incremental"), {"advantage": 2.0, "half_width": 2.1}, "srn.incremental"),
        (networks("srn", "Incremental"), {"se": 5.0}, "srn.regimen"),
        (networks("aarn", "Flat"), {"advantage": 0.1}, "aarn.both"),
        (("advantages", "source == 'aarn' and session > 8"), {"z": 10.0}, "aarn.weaker"),
        (("final_advantages", "group == 'Flat'"), {"advantage": 20.0}, "human.both conclusion"),
        (("final_advantages", "group == 'Incremental'"), {"advantage": -90.0}, "human.both"),
        (("univariate", "term == 'group'"), {"p": 0.04}, "human.condition"),
        (("univariate", "term == 'session'"), {"p": float("nan")}, "human.session"),
        (("univariate", "term == 'group:tail'"), {"p": 0.04}, "human.equal"),
        (("univariate", "term == 'group:embedding_length:tail'"), {"p": 0.04}, "human.equal"),
        (("contrasts", "level == '1'"), {"p": 0.06}, "human.contrast.l1"),
        (("contrasts", "level == '2'"), {"difference": -90.0}, "human.contrast.l2 human.tail human.tail_x_length"),
        (("contrasts", "level == '4'"), {"p": 0.04}, "human.contrast.l3plus"),
    ],
)
def test_a_claim_fails_when_its_evidence_does(paper, ideal, place, values, failing):
    found = findings(paper, changed(ideal, *place, **values))
    assert set(found.index[found["holds"] == 0]) == {f"cd.{name}" for name in failing.split()}


@pytest.mark.parametrize(
    ("cell", "values", "failing"),
    [
        (("srn", "Flat", 3), {"advantage": 1.1}, "srn.flat conclusion"),
        (("srn", "Incremental", 1), {"advantage": 0.9, "se": 0.1}, "srn.incremental"),
        (("srn", "Incremental", 1), {"se": 5.0}, "srn.regimen"),
        (("aarn", "Flat", 1), {"advantage": 0.9}, "aarn.both"),
    ],
)
def test_the_probe_gives_the_second_outcome_and_never_the_verdict(paper, ideal, cell, values, failing):
    found = findings(paper, changed(ideal, *networks(*cell, measure="probe"), **values))
    assert set(found.index[found["second_holds"] == 0]) == {f"cd.{name}" for name in failing.split()}
    assert not (found["holds"] == 0).any()


def test_exact_findings_follow_the_design(paper, run):
    def found(loop):
        groups = paper.design.groups | {"Incremental": Group(size=6, schedule={"loop": loop})}
        return findings(paper.model_copy(update={"design": paper.design.model_copy(update={"groups": groups})}), run)

    shipped = findings(paper, run)
    assert list(shipped.loc[["cd.design.trials", "cd.schedule.every"], "value"]) == [30_000, 2]
    assert list(shipped.loc[["cd.schedule.converge", "cd.lengths.reversal"], "holds"]) == [1, 1]
    as_printed = found([0.22] * 4 + [0.33] * 4 + [0.44] * 2)
    assert as_printed.loc["cd.schedule.every", "value"] == 4
    assert as_printed.loc["cd.schedule.converge", "holds"] == 0
    steady = found([0.55] * 10)
    assert steady.loc["cd.lengths.reversal", "holds"] == 0
    assert pd.isna(steady.loc["cd.schedule.every", "value"])


def test_each_replication_is_judged_on_its_own(paper, run, ideal):
    tables = {f"replicated_{name}": stacked({1: run[name], 2: ideal[name]}, "replication") for name in KEPT}
    found = find_in_replications(CLAIMS, paper.sections, **tables)["replicated_findings"]
    for number, single in ((1, run), (2, ideal)):
        rows = found[found["replication"] == number].drop(columns="replication").set_index("id")
        pd.testing.assert_frame_equal(rows, findings(paper, single))


def test_the_ledger_can_place_every_result():
    folder = PACKAGE / "papers" / "cleeremans1997"
    entries = yaml.safe_load((folder / "ledger.yaml").read_bytes())
    entries += yaml.safe_load((folder / "reasons.yaml").read_bytes())
    for pattern in (pattern for entry in entries for pattern in entry["ids"]):
        assert any(fnmatchcase(name, pattern) for name in PUBLISHED["id"]), pattern
    for row in PUBLISHED.itertuples():
        matching = [entry for entry in entries if any(fnmatchcase(row.id, pattern) for pattern in entry["ids"])]
        said = {key: value for entry in reversed(matching) for key, value in entry.items()}
        page, anchor = said["where"].split(".html#")
        source = (ROOT / "notebooks" / NOTEBOOKS[page]).read_text("utf-8")
        assert re.search(rf'^\({anchor}\)=$| "{anchor}", number=', source, re.MULTILINE), row.id


def test_each_claim_has_a_function_of_its_own_that_says_how_it_is_measured():
    functions = {marked.ids: marked.function for marked in claims_in(all_claims("cleeremans1997"))}
    for name in TESTED.query("kind == 'claim'")["id"]:
        assert functions[(name,)].__doc__, name


def test_the_criterion_reaches_the_claims_and_no_stage_that_trains_networks(paper, run):
    strict = paper.model_copy(update={"scoring": paper.scoring.model_copy(update={"criterion": 50})})
    assert pipeline_of(strict, KEPT) == pipeline_of(paper, KEPT)
    assert findings(paper, run).loc["cd.aarn.both", "second_holds"] == 1
    assert findings(strict, run).loc["cd.aarn.both", "second_holds"] == 0
