import pytest
import yaml

from seqknow.cli.proposal.draft import settings_of
from seqknow.cli.proposal.propose import propose
from seqknow.settings import validated
from seqknow.trials.read import read_data
from seqknow.trials.settings import DataSettings
from tests.trials.programs import PROGRAMS, STUDY, assert_is_the_study, edataaid

pytestmark = pytest.mark.filterwarnings("ignore::seqknow.trials.source_table.DataWarning")


def read_as_proposed(paths, answers=None, **given):
    proposal = propose(paths, **given)
    assert proposal.problem is None
    section = yaml.safe_load(proposal.as_yaml())["data"]
    assert section == settings_of(proposal.section)
    if answers:
        assert {key for key, value in section["columns"].items() if value == "???"} == answers.keys()
        section["columns"] |= answers
    return read_data(validated(DataSettings, section)), section


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_program_is_read_without_an_edit(program, tmp_path):
    program(tmp_path)
    assert_is_the_study(read_as_proposed(sorted(tmp_path.iterdir()))[0])


def test_a_given_encoding_is_kept(tmp_path):
    assert_is_the_study(read_as_proposed([edataaid(tmp_path, "utf-16")["files"]], encoding="utf-16")[0])


def test_three_tables_and_awkward_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for subject, rows in STUDY.rename(columns={"stimulus": "on: #1, 'x' {y}", "rt": "RT (ms)"}).groupby("subject"):
        rows.to_csv(f"srt {subject}.csv", index=False)
    STUDY[["subject", "trial", "response"]][:12].to_csv("test.csv", index=False)
    (tmp_path / "participants.csv").write_text("id,age\n1,20\n2,30\n")
    trials, section = read_as_proposed(["*.csv"])
    assert section["files"] == "srt *.csv"
    assert trials["task"].value_counts().to_dict() == {"rt": 48, "generation": 12}
    assert trials["stimulus"].dropna().tolist() == STUDY["stimulus"].tolist()
    assert set(trials["age"]) == {20, 30}


def test_tasks_in_one_file(tmp_path):
    STUDY.assign(phase=STUDY["block"].map({1: "training", 2: "free generation"})).to_csv(tmp_path / "a.csv")
    trials, _ = read_as_proposed([tmp_path / "a.csv"])
    assert (trials["task"] == "generation").equals(STUDY["block"] == 2)


def test_a_condition_is_not_taken_for_a_filter(tmp_path):
    STUDY.assign(trial_type=["regular"] * 45 + ["irregular"] * 3).to_csv(tmp_path / "a.csv", index=False)
    assert "where" not in propose([tmp_path / "a.csv"]).section


def test_what_is_left_to_mend_is_said(tmp_path):
    for name in "ab":
        STUDY.assign(note=1).to_csv(tmp_path / f"{name}.csv", index=False)
    proposal = propose([tmp_path / "*.csv"])
    assert proposal.unmapped == ["note"]
    assert "# TO MEND: There are two rows for subject 1" in proposal.as_yaml()


def test_the_real_studies(shared):
    trials, section = read_as_proposed([shared / "data/stahl2015_*.csv.gz"])
    design = {"subject": "id", "block": "block", "trial": "trial", "response": "R"}
    assert section["columns"] == design | {"stimulus": "S", "rt": "SRI", "error": "error"}
    assert section["generation"]["columns"] == design
    assert len(trials) == 190 * (6 * 144 + 240)
    trials, section = read_as_proposed([shared / "data/nussenbaum_graph_learning.csv.gz"], {"stimulus": "planet"})
    assert section["columns"]["response"] == "key_press"
    assert trials["block"].value_counts().to_dict() == {"learnblock1": 46_800, "learnblock2": 46_712}


def test_a_generation_phase_without_stimuli_is_not_filtered_out(tmp_path):
    phase = STUDY["block"].map({1: "training", 2: "generation"})
    STUDY.assign(phase=phase, stimulus=STUDY["stimulus"].where(phase == "training")).to_csv(tmp_path / "a.csv")
    trials, _ = read_as_proposed([tmp_path / "a.csv"])
    assert (trials["task"] == "generation").equals(STUDY["block"] == 2)


def test_a_psychopy_block_loop_that_runs_once_through_its_conditions(tmp_path):
    loops = {"blocks.thisRepN": 0, "blocks.thisN": STUDY["block"]}
    STUDY.drop(columns="block").assign(**loops).to_csv(tmp_path / "a.csv", index=False)
    assert_is_the_study(read_as_proposed([tmp_path / "a.csv"])[0])
