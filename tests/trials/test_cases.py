"""The made-up files in cases/ that are read without `seqknow init`."""

from pathlib import Path

import pytest

from seqknow.errors import InputError
from seqknow.settings import validated
from seqknow.study.yaml_file import read_yaml
from seqknow.trials.read import read_data, read_trials
from seqknow.trials.settings import DataSettings
from seqknow.trials.source_table import DataWarning

CASES = Path(__file__).parent / "cases"


def read_case(name, **changes):
    section = read_yaml(CASES / name / "study.yaml")["study"]["data"]
    return read_data(validated(DataSettings, section | changes), CASES / name)


def test_duplicates_do_not_discard_a_person():
    with pytest.raises(InputError, match=r"visit1\.csv.*visit3\.csv.*`repeated_subjects: \[41\]`"):
        read_case("duplicates-drop-a-person")
    with pytest.warns(DataWarning):
        assert len(read_case("duplicates-drop-a-person", repeated_subjects=[41])) == 32


def test_blocks_that_restart_under_running_trial_numbers():
    with pytest.raises(InputError, match=r"block 1 begin again at .*row 98.*`session`"):
        read_trials(CASES / "restart-visit/data.csv")
    trials = read_trials(CASES / "restart-visit/data.csv", {"session": "visit"})
    assert trials.groupby(["session", "block"]).ngroups == 4


def test_a_later_header_in_another_order():
    assert read_case("header-changes-midfile").query("subject == 42")["rt"].mean() == 492.875


def test_the_space_bar_is_a_key():
    assert read_case("space-bar")["correct"].all()


def test_false_is_jspsychs_timeout():
    trials = read_case("jspsych-srt")
    assert trials["response"].isna().equals(trials["rt"].isna())
    assert trials["response"].isna().sum() == 6


def test_an_undefined_correct_is_derived_or_asked_for():
    files = CASES / "opensesame-undefined/data/*"
    columns = {"subject": "subject_nr", "stimulus": "position"}
    with pytest.raises(InputError, match=r"`keys: \{d: 1, f: 2, j: 3, k: 4\}`"):
        read_trials(files, columns)
    assert (~read_trials(files, columns, keys={"d": 1, "f": 2, "j": 3, "k": 4})["correct"]).sum() == 54


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ("eprime-raw-log/data/*", "E-Prime's raw log.*E-DataAid.*Export"),
        ("binary-blamed-on-encoding/data/*", "an E-Prime data file.*E-DataAid.*Export"),
        ("mat/*", "a MATLAB file.*writetable"),
        ("cells/error_cell.xlsx", "row 3, column 'correct': '#REF!' is a spreadsheet's error"),
        ("cells/quote_key.csv", "quotation mark in row 2.*`quotes: false`"),
    ],
)
def test_stops(files, message):
    with pytest.raises(InputError, match=message) as raised:
        read_trials(CASES / files)
    assert "encoding" not in str(raised.value).partition(": ")[2]


def test_quotation_marks_as_keys():
    assert read_trials(CASES / "cells/quote_key.csv", quotes=False)["response"].tolist() == list('"ab"c')
