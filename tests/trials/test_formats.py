import json

import pandas as pd
import pyarrow as pa
import pytest

from seqknow.errors import InputError
from seqknow.trials.read import read_trials
from tests.trials.programs import STUDY, assert_is_the_study

RECORDS = json.loads(STUDY.to_json(orient="records"))


@pytest.fixture
def read(tmp_path):
    def read(content, name="trials.txt", **settings):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_trials(tmp_path / name, **settings)

    return read


def by_person(subject):
    trials = [
        {key: value for key, value in row.items() if key != "subject"} for row in RECORDS[24 * subject - 24 :][:24]
    ]
    return json.dumps({"subject": subject, "trials": trials})


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS, indent=2),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps(RECORDS[:24]) + json.dumps(RECORDS[24:]),
        json.dumps([RECORDS[:24], RECORDS[24:]]),
        by_person(1) + "\n" + by_person(2),
        STUDY.to_json(),
        STUDY.to_json(orient="table"),
    ],
    ids=["indented", "lines", "pasted", "nested", "by person", "by column", "with a schema"],
)
def test_json(text, read):
    assert_is_the_study(read(text))


@pytest.mark.parametrize("text", ['[{"subject": 1}, {"sub', "[1, 2]", '{"a": [1], "b": [1, 2]}', "[" * 100_000])
def test_json_that_is_no_table(text, read):
    with pytest.raises(InputError, match="JSON"):
        read(text, "trials.json")


def test_spss_gives_values_and_not_their_labels(tmp_path):
    import pyreadstat

    saved = STUDY.assign(rt=STUDY["rt"].fillna(9999), correct=STUDY["correct"].astype(int))
    labels = {"correct": {0: "falsch", 1: "richtig"}}
    pyreadstat.write_sav(saved, tmp_path / "a.sav", variable_value_labels=labels, missing_ranges={"rt": [9999]})
    assert_is_the_study(read_trials(tmp_path / "a.sav"))


def test_a_workspace_of_r_with_several_frames(tmp_path):
    import rdata

    frame = STUDY.assign(note="gültig").astype({"note": object})
    frame.columns = frame.columns.astype(object)
    rdata.write_rda(tmp_path / "a.RData", {"pilot": frame[:5], "main": frame})
    with pytest.raises(InputError, match=r"pilot, main.*Set `sheet`"):
        read_trials(tmp_path / "a.RData")
    trials = read_trials(tmp_path / "a.RData", sheet="main")
    assert_is_the_study(trials)
    assert set(trials["note"]) == {"gültig"}


@pytest.mark.parametrize("name", ["a.rds", "a.sav"])
def test_damaged_files_of_r_and_spss(name, read):
    with pytest.raises(InputError, match="not a readable"):
        read(b"\0\1" * 200, name)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.psydat", b"\x80\x04\0", "PsychoPy"),
        ("a.csv", b"MATLAB 5.0 MAT-file\0\0", "MATLAB"),
        ("a.csv", b"PK\3\4\0\0", "ending .xlsx"),
        ("a.bin", bytes(range(256)), "binary file.*Export the trials as CSV"),
    ],
)
def test_other_formats_are_named(name, content, message, read):
    with pytest.raises(InputError, match=message):
        read(content, name)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("decimal", ".,")
def test_files_without_a_header(separator, decimal, read):
    text = STUDY.to_csv(index=False, header=False, sep=separator, decimal=decimal, na_rep="NA")
    assert_is_the_study(read(text, columns={name: place for place, name in enumerate(STUDY, 1)}))


def test_a_list_of_letters_without_a_header(read):
    assert read("A\nB\nC\nA\n", subject_from_name=True, columns={"response": 1})["response"].tolist() == list("ABCA")


def test_a_workbook_without_a_header(tmp_path):
    STUDY.to_excel(tmp_path / "a.xlsx", header=False, index=False)
    assert_is_the_study(read_trials(tmp_path / "a.xlsx", {name: place for place, name in enumerate(STUDY, 1)}))


def test_the_row_names_of_write_table(read):
    assert_is_the_study(read(STUDY.to_csv(sep=" ", index_label=False, na_rep="NA", quoting=2)))


def test_data_above_the_header_are_not_taken_for_a_title(read):
    text = "1,1,400\n1,2,410\nsubject,trial,rt\n1,3,420\n"
    with pytest.raises(InputError, match=r"Row 1 looks like data.*`header_row: 3`"):
        read(text)
    assert len(read(text, header_row=3)) == 1


@pytest.mark.parametrize("second", ["subject,trial,time\n2,1,9", "subject,trial,x,rt\n2,1,9,400"])
def test_a_later_header_with_other_columns(second, read):
    with pytest.raises(InputError, match="Row 3 is a second header"):
        read(f"subject,trial,rt\n1,1,400\n{second}\n")


def test_a_cell_of_several_lines_can_be_confirmed(read):
    text = 'subject,note,rt\n1,"a, b,\nc",400\n'
    with pytest.raises(InputError, match="`quotes: true`"):
        read(text)
    assert read(text, quotes=True)["rt"].tolist() == [400]


@pytest.mark.parametrize("frame", [pd.DataFrame(RECORDS), pa.Table.from_pylist(RECORDS)], ids=["pandas", "another"])
def test_a_frame_of_any_library_is_not_taken_for_file_names(frame):
    with pytest.raises(InputError, match=r"names of files.*`\.to_pandas\(\)`"):
        read_trials(frame)
