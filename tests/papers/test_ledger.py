from fnmatch import fnmatchcase

import pandas as pd
import pytest

from seqknow.errors import InputError
from seqknow.papers.claims import Finding, findings_table
from seqknow.papers.folders import PAPERS
from seqknow.papers.ledger_notes import UNTESTED, Notes, notes_on, read_entries, reason
from seqknow.papers.published import published_tables
from seqknow.papers.show_ledger import standing
from seqknow.papers.show_rivals import ours_stand_out, tells_apart, verdict_grid
from seqknow.tables import stacked
from tests.papers.ledgers import ledger_of

# In how many of 40 replications each claim holds: for ours, a non-learner, another rival and an intervention.
HOLDS = {
    "anyone": (40, 40, 40, 40),
    "learners": (40, 0, 38, 40),
    "only_ours": (36, 3, 0, 40),
    "close": (21, 0, 40, 40),
    "perhaps_anyone": (40, 20, 0, 40),
    "mended": (2, 0, 0, 39),
    "not_mended": (2, 0, 0, 1),
    "guessed": (2, 0, 0, 40),
    "certain": (2, 0, 0, 40),
}
NOTES = """
- {ids: [certain], cause: It is arithmetic.}
- {ids: [guessed], conjecture: It may be so.}
- {ids: ["*"], where: page.html, conjecture: There are too few., tested_by: more}
"""


def runs(column, count=40):
    def run(number):
        return findings_table({name: Finding(holds=number <= holds[column]) for name, holds in HOLDS.items()})

    return stacked({number: run(number) for number in range(1, count + 1)}, "replication")


def row(name, kind="claim", basis="predicted"):
    return dict.fromkeys(["quantity", "p", "df1", "df2", "value"], "") | {
        "id": name,
        "kind": kind,
        "basis": basis,
        "paper": "toy",
    }


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    notes = tmp_path_factory.mktemp("ledger") / "notes.yaml"
    notes.write_text(NOTES)
    audit = pd.DataFrame({"printed": ["1", "2"], "computed": ["1", "3"], "consistent": [True, False]})
    audit = audit.assign(id="anyone", check="The sum", note="")
    variants = stacked({"non_learner": runs(1), "other": runs(2), "more": runs(3)}, "variant")
    single = findings_table({name: Finding(holds=1) for name in HOLDS})
    rest = variants, [str(notes)], ["non_learner", "other"], {"more": "more people"}
    return lambda rows: ledger_of(pd.DataFrame(rows), audit, single, runs(0), *rest)


@pytest.fixture(scope="module")
def tables(build):
    return build([*map(row, HOLDS), row("input", basis="assumed"), row("drawing", "figure")])


def test_the_ledger_has_the_columns_of_the_design(tables):
    columns = "id paper result kind basis published rebuilt low high share verdict rivals consistent note"
    assert list(tables["ledger"]) == columns.split()
    ledger = tables["ledger"].set_index("id")
    assert ledger.verdict[["anyone", "close", "mended", "input", "drawing"]].tolist() == [
        *("agrees", "undecided", "differs", "not tested", "not tested")
    ]
    assert ledger.consistent[["anyone", "close"]].tolist() == [False, pd.NA]
    assert ledger.note["anyone"] == "The number of replications is 40. The sum: printed 2, computed 3."


def test_rivals_lists_those_that_agree_and_no_intervention(tables):
    rivals = tables["ledger"].set_index("id").rivals
    assert rivals[["anyone", "learners", "only_ours", "mended"]].tolist() == ["non_learner;other", "other", "", ""]


def test_only_rows_that_a_non_learner_fails_count(tables):
    scores = tables["rival_scores"].set_index("variant")
    assert scores.telling.tolist() == [7, 7, 7]
    assert scores.agrees.to_dict() == {"ours": 2, "non_learner": 0, "other": 2}
    assert scores.loc["ours", ["undecided", "predicted", "predicted_agree"]].tolist() == [1, 9, 4]
    assert not ours_stand_out(tables["rival_scores"])
    assert ours_stand_out(tables["rival_scores"].query("variant != 'other'"))


def test_the_picture_has_the_rows_on_which_participants_part(tables):
    grid = verdict_grid(tables["variant_verdicts"], "toy")
    assert list(grid) == ["ours", "non_learner", "other"]
    assert set(grid.index[tells_apart(grid)]) == {"learners", "only_ours", "close", "perhaps_anyone"}


def test_an_undecided_intervention_leaves_a_conjecture_open():
    notes = Notes("page.html", conjecture="There are too few.", tested_by="more")
    tried = pd.DataFrame([{"variant": "more", "verdict": "undecided", "share": 0.5, "replications": 40}])
    assert reason(notes, tried, {"more": "more people"}).startswith("Our conjecture, which a test left open: There are")


def test_a_reason_is_a_conjecture_until_an_intervention_shows_it(tables):
    reasons = tables["claims"].set_index("id").reason
    assert reasons["mended"] == (
        "A reason that we tested: There are too few. "
        "With more people, the row agrees: it holds in 39 of 40 replications."
    )
    assert reasons["not_mended"].startswith("Our conjecture, which a test did not bear out: There are too few. With")
    assert reasons["guessed"] == "Our conjecture, which we have not tested: It may be so."
    assert reasons[["certain", "anyone", "close"]].tolist() == ["It is arithmetic.", "", ""]


def test_the_single_run_is_usual_if_most_replications_come_out_as_it_does(tables):
    is_usual = tables["claims"].set_index("id").single_is_usual
    assert is_usual[["anyone", "mended", "input"]].tolist() == [True, False, pd.NA]


def test_simulated_people_judge_no_claim(tables):
    claims = tables["claims"]
    assert standing(claims, "anyone").startswith("**Cannot be judged")
    models = claims.assign(basis="model")
    openings = [standing(models, "anyone", other).split()[0] for other in ("learners", "close", "mended")]
    assert openings == ["**Held", "**Undecided", "**Failed"]


def test_a_row_cannot_go_untested_in_silence(build):
    with pytest.raises(InputError, match="no analysis gives a finding"):
        build([row("anyone"), row("new")])


@pytest.mark.parametrize("paper", PAPERS)
def test_each_judged_row_has_a_reason_and_each_reason_and_intervention_a_row(paper, config):
    published = published_tables([f"{paper}/published.csv"])["published"]
    judged = published[(published.kind != "figure") & ~published.basis.isin(UNTESTED)]
    entries = read_entries([f"{paper}/reasons.yaml"])
    notes = [notes_on(one, entries) for one in judged.to_dict("records")]
    assert all(bool(note.cause) != bool(note.conjecture) for note in notes)

    used = {note.cause or note.conjecture for note in notes}
    for entry in entries:
        assert entry.get("follows_calibration") or (entry.get("cause") or entry["conjecture"]) in used
        assert all(any(fnmatchcase(name, pattern) for name in judged.id) for pattern in entry["ids"]), entry
    study = getattr(config, paper)
    assert set(study.interventions) <= {note.tested_by for note in notes} <= {"", *study.variant_titles}
