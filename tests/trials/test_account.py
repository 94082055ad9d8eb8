import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.settings import validated
from seqknow.study.load import load
from seqknow.trials.account import CAUSES
from seqknow.trials.read import read_with_account
from seqknow.trials.settings import DataSettings, paths

pytestmark = pytest.mark.filterwarnings("ignore::seqknow.trials.source_table.DataWarning")

HEADER = "subject,trial,kind,rt"
UNUSED = {"empty": ",,,", "repeated_header": HEADER, "note": "Exported today", "where": "1,0,rest,9"}


@given(kinds=st.lists(st.sampled_from([*UNUSED, "used", "duplicate"]), max_size=15), titles=st.integers(0, 2))
def test_every_row_is_accounted_for(kinds, titles, tmp_path_factory):
    folder = tmp_path_factory.mktemp("account")
    lines = ["A study"] * titles + [HEADER, "1,1,srt,400"]
    for place, kind in enumerate(kinds, 2):
        lines.append(UNUSED.get(kind, f"1,{place if kind == 'used' else 1},srt,400"))
    (folder / "a.csv").write_text("\n".join(lines))
    section = {"files": "a.csv", "where": "kind == 'srt'", "duplicates": "first", "repeated_subjects": 1}
    reading = read_with_account(validated(DataSettings, section | {"trial_step": 1}), folder)
    account = reading.files.iloc[0]
    assert account[list(CAUSES)].to_dict() == {cause: kinds.count(cause) for cause in CAUSES} | {"title": titles}
    assert account["rows_read"] == len(lines) - 1
    assert account["rows_used"] == len(reading.trials) == 1 + kinds.count("used")


def test_the_stage_names_each_file_and_each_persons_files(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/p1_day1.csv").write_text("subject,rt,é\n1,400,x\n1,410,x\n", "windows-1252")
    (tmp_path / "data/p1_day2.csv").write_text("subject,rt\n1,400\n", "utf-16")
    (tmp_path / "data/p2_day1.csv").write_text("subject,rt\n2,400\n")
    (tmp_path / "data/p3_day1.csv").touch()
    (tmp_path / "people.json").write_text('[{"subject": 1}, {"subject": 2}, {"subject": 3}]')
    section = {"files": "data/*", "columns_from_name": {"session": r"day(\d)"}}
    tables = load(validated(DataSettings, section | {"participants": {"files": tmp_path / "people.json"}}), tmp_path)

    assert tables["trials"]["session"].tolist() == [1, 1, 2, 1]
    described = tables["files"][["table", "file", "format", "encoding", "rows_used", "no_trials"]].fillna("")
    assert described.to_numpy().tolist() == [
        ["trials", "data/p1_day1.csv", "text", "windows-1252", 2, 0],
        ["trials", "data/p1_day2.csv", "text", "utf-16le", 1, 0],
        ["trials", "data/p2_day1.csv", "text", "utf-8", 1, 0],
        ["trials", "data/p3_day1.csv", "empty", "", 0, 0],
        ["participants", "people.json", "JSON", "utf-8", 2, 1],
    ]
    assert tables["subject_files"].query("table == 'trials'").to_numpy().tolist() == [
        [1, "trials", "data/p1_day1.csv", 2],
        [1, "trials", "data/p1_day2.csv", 1],
        [2, "trials", "data/p2_day1.csv", 1],
    ]


def test_a_pattern_skips_what_a_build_wrote(tmp_path):
    built = ["results/tables/a.csv", "out/results/site/a.csv"]
    for name in ["a.csv", "lab/results/a.csv", *built]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()

    def found(pattern):
        return [path.relative_to(tmp_path).as_posix() for path in paths(DataSettings(files=pattern), tmp_path)]

    assert found("**/*.csv") == ["a.csv", "lab/results/a.csv"]
    assert found("results/*/*.csv") == built[:1]
