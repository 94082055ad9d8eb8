import gzip
import zipfile

import pandas as pd
import pytest

from seqknow.errors import InputError
from seqknow.trials.formats import sheet
from seqknow.trials.read import read_trials
from seqknow.trials.source_table import DataWarning
from tests.trials.programs import PROGRAMS, STUDY, assert_is_the_study, edataaid

CLEAN = "subject,trial,stimulus,response,rt,kind\nZoë,1,a,a,512.5,x y\nZoë,2,b,a,1234,z\nb,1,a,,,z\nb,2,b,b,98,z\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="trials.csv", **settings):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_trials(tmp_path / name, **settings)

    return read


@pytest.mark.filterwarnings("ignore::seqknow.trials.source_table.DataWarning")
@pytest.mark.parametrize("program", PROGRAMS)
def test_each_program_as_it_saves(program, tmp_path):
    settings = program(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    trials = read_trials(**settings)
    assert_is_the_study(trials)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert not (trials.dtypes == "object").any()
    trials.to_parquet(tmp_path / "trials.parquet")
    assert_is_the_study(read_trials(tmp_path / "trials.parquet", trial_step=settings.get("trial_step")))


def test_a_named_encoding_must_be_the_right_one(tmp_path):
    settings = edataaid(tmp_path, "utf-16")
    assert_is_the_study(read_trials(**settings))
    with pytest.raises(InputError, match="Set `encoding`: utf-16"):
        read_trials(**settings | {"encoding": "utf-8"})


@pytest.mark.parametrize("name", ["a.csv.gz", "a.csv.bz2", "a.csv.xz", "a.csv.zip"])
def test_compressed_files(name, tmp_path):
    STUDY.to_csv(tmp_path / name, index=False)
    assert_is_the_study(read_trials(tmp_path / name))


SAME = {
    "semicolons": (CLEAN.replace(",", ";").replace(".", ","), {}),
    "tabs": (CLEAN.replace(",", "\t"), {}),
    "bars": (CLEAN.replace(",", "|"), {}),
    "quoted decimal comma": (CLEAN.replace("512.5", '"512,5"'), {}),
    "thousands": (CLEAN.replace("1234", '"1,234"'), {}),
    "thousands with points": (CLEAN.replace(",", ";").replace(".", ",").replace("1234", "1.234"), {}),
    "bom": ("\ufeff" + CLEAN, {}),
    "crlf": (CLEAN.replace("\n", "\r\n"), {}),
    "cr": (CLEAN.replace("\n", "\r"), {}),
    "no last line end": (CLEAN.rstrip(), {}),
    "header case": (CLEAN.replace("subject,trial", "SUBJECT,Trial"), {}),
    "caps lock": (CLEAN.replace("b,a,", "b,A,"), {}),
    "label case": (CLEAN.replace("98,z", "98,Z"), {"letter_case": "ignore"}),
    "spaces": (CLEAN.replace(",", " , ").replace("x y", '"x y"'), {}),
    "title": ('"A study, of trials"\nsep=,\n\n' + CLEAN, {}),
    "empty rows": (CLEAN.replace("\n", "\n\n,,,,,\n \n"), {}),
    "trailing separators": (CLEAN.replace("z\n", "z,,\n"), {}),
    "repeated header": (CLEAN.replace("\nb,1", "\n" + CLEAN.split("\n")[0] + "\nb,1"), {}),
    "footer": (CLEAN + "Exported on Monday,,,,,\n", {}),
    "decomposed accents": (CLEAN.replace("ë", "e\u0308", 1), {}),
    "windows-1252": (CLEAN.encode("windows-1252"), {}),
    "utf-16": (CLEAN.encode("utf-16"), {}),
    "a named encoding": (CLEAN.encode("mac-roman"), {"encoding": "mac-roman"}),
    "an old Mac's line ends in utf-16": (("\ufeff" + CLEAN.replace("\n", "\r")).encode("utf-16-be"), {}),
    "spaces between columns": (CLEAN.replace("x y", '"x y"').replace(",,,", ",NA,NA,").replace(",", " "), {}),
    "aligned columns": (CLEAN.replace("x y", '"x y"').replace(",,,", ",NA,NA,").replace(",", "   "), {}),
    "whole numbers with a point": (CLEAN.replace(",2,", ",2.0,"), {}),
    "full-width digits": (CLEAN.replace("98", "９８"), {}),
    "missing codes": (CLEAN.replace("a,,,", "a,null,.,"), {}),
    "own missing code": (CLEAN.replace("a,,,", "a,,-99.0,"), {"missing": {"rt": -99}}),
}


@pytest.mark.parametrize("variant", SAME)
def test_variants_give_the_clean_result(variant, read):
    clean = read(CLEAN)
    assert clean["rt"].fillna(0).tolist() == [0, 98, 512.5, 1234]
    pd.testing.assert_frame_equal(read(SAME[variant][0], **SAME[variant][1]), clean)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("ë", "e").encode("utf-16-le"), "Set `encoding`"),
        (CLEAN.replace("512.5", "512,5"), "Row 2 has 7 cells"),
        (CLEAN[:-4], "Row 5 has 5 cells.*`short_rows: pad`"),
        (CLEAN.replace("x y", '"x y'), "quotation mark in row 2"),
        (CLEAN.replace("512.5", "512").replace("1234", "1.234"), "row 3, column 'rt': '1.234'.*Set `decimal`"),
        (CLEAN.replace("512.5", "512").replace("1234", '"1,234"'), "Set `decimal`"),
        (CLEAN.replace("1234", '"123,4"'), "'123,4' is not a number with '.'"),
        ("\n\n" + CLEAN.replace("98", "slow"), "row 7, column 'rt': 'slow' is not a number"),
        (CLEAN.replace("98,z", "98,Z"), "row 5, column 'kind': 'Z' differs from 'z'.*`letter_case"),
        (CLEAN.replace("kind", "rt"), "more than one column is called 'rt'"),
        (CLEAN.replace(",", ":"), "`separator`"),
        ("", "no rows of data"),
        (CLEAN.split("\n")[0], "no rows of data"),
    ],
    ids=range(13),
)
def test_doubtful_files_are_refused_with_the_cause(content, message, read):
    with pytest.raises(InputError, match=message):
        read(content)


def test_labels_in_scientific_notation(read):
    assert read("subject,block\n1.00E+00,1.2e+01\n1,12\n")[["subject", "block"]].to_numpy().tolist() == [[1, 12]] * 2


def test_the_settings_decide(read):
    assert read("subject;rt\n1;512\n1;1.234\n", decimal=",")["rt"].tolist() == [512, 1234]
    assert read("subject,rt,x\n1,512\n1,600,a\n", short_rows="pad")["x"].isna().tolist() == [True, False]
    assert read("subject rt\n1 512\n", separator=" ")["rt"].tolist() == [512]
    assert read("subject,rt\nsubject,x\n1,512\n", header_row=2).columns[-1] == "x"
    assert read("subject,x\n1,NA\n1,EU\n", not_missing="NA")["x"].tolist() == ["NA", "EU"]


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.csv.gz", "a.csv.xz", "a.csv.bz2", "a.zip", "a.csv.zst"])
def test_damaged_files(name, read):
    with pytest.raises(InputError, match=name):
        read(gzip.compress(CLEAN.encode())[:-12], name)


def test_an_archive_of_several_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.csv", CLEAN)
        archive.writestr("b.csv", CLEAN)
    with pytest.raises(InputError, match="must hold one file"):
        read_trials(tmp_path / "all.zip")


def test_two_sheets_of_trials(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        STUDY[:5].to_excel(book, sheet_name="pilot", index=False)
        STUDY.to_excel(book, sheet_name="main", index=False)
    with pytest.raises(InputError, match=r"pilot, main.*Set `sheet`"):
        read_trials(tmp_path / "a.xlsx")
    assert_is_the_study(read_trials(tmp_path / "a.xlsx", sheet="main"))


def test_empty_files_are_named(tmp_path):
    for name, text in {"a.csv": "", "b.csv": CLEAN, "c.csv": CLEAN.split("\n")[0]}.items():
        (tmp_path / name).write_text(text, "utf-8")
    with pytest.warns(DataWarning, match=r"a\.csv, .*c\.csv"):
        assert len(read_trials(tmp_path / "*.csv")) == 4


def test_the_limit_on_rows(read, monkeypatch):
    monkeypatch.setattr(sheet, "MAX_ROWS", 100)
    assert len(read("subject\n" + "1\n" * 100)) == 100
    with pytest.raises(InputError, match="limit of 100 rows"):
        read("subject\n" + "1\n" * 101)
